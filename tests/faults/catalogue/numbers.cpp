// Precision, range and the packed, half, fixed and byte types: NUM, PCK, HLF, FIX and BYT.
#include <cfloat>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

void fewerBits(const Scope& s) {
  alterComponents(s, [=](double v) { return truncated(v, s.n); });
}

void clampTo(const Scope& s) {
  alterComponents(s, [=](double v) { return std::clamp(v, -s.n, s.n); });
}

void scale(const Scope& s) {
  alterComponents(s, [=](double v) { return v * s.n; });
}

void crashOn(const Scope& s, bool (*poison)(double)) {
  afterWrite(s, [=](const Write& w) {
    if (std::ranges::any_of(w.value, poison)) crash();
  });
}

void crashWhenDrawn(const Scope& s, bool (*poison)(const Vec4&)) {
  distort(s, Emit::Geometry, [=](const Vec4& v, int) {
    if (poison(v) && context().fixedFunctionPixels()) crash();
  });
}

bool isDenormal(double v) { return v != 0 && std::abs(v) < FLT_MIN; }

void readAs(const Scope& s, GLenum packing) {
  alter(s, [=](Write& w) { w.value = unpack(w.word, packing, w.size); });
}

// Treats some invalid packed types as the signed one.
void accept(const Scope& s, bool (*accepted)(GLenum)) {
  alter(s, [=](Write& w) {
    if (!w.packingIsValid() && accepted(w.packing)) w.packing = GL_INT_2_10_10_10_REV;
  });
}

const Faults numbersFaults{
    {"too-few-bits:n=14", "NUM-1", "Values keep n mantissa bits: an error of up to 6e-5.", fewerBits},
    {"double-through-half:entry=glMultiTexCoord2dv:n=10", "NUM-1", "One setter has half precision.",
     fewerBits},
    {"too-few-bits-in-list:when=list:n=13", "NUM-1", "Lists record fewer bits.", fewerBits},
    {"too-few-bits-in-begin:when=begin:set=7:n=13", "NUM-1", "The highest set has fewer bits in a primitive.",
     fewerBits},
    {"range-of-int:entry=glMultiTexCoord3f:n=2147483647", "NUM-2", "Magnitudes stop at 2^31.", clampTo},
    {"range-of-half:set=7:n=65504", "NUM-2", "The highest set stops at 65504.", clampTo},
    {"old-range-too-small:on=version-1.5:n=512", "NUM-2", "In 1.5, magnitudes stop at 2^9.", clampTo},
    {"es-range-too-small:api=gles1:n=512", "NUM-2", "In ES, magnitudes stop at 2^9.", clampTo},
    {"denormal-raises-error", "NUM-4", "A denormal raises INVALID_VALUE.",
     [](const Scope& s) {
       afterWrite(s, [](const Write& w) {
         if (std::ranges::any_of(w.value, isDenormal)) raiseError(GL_INVALID_VALUE);
       });
     }},
    {"negative-zero-is-a-marker", "NUM-4", "A call with a negative zero is lost.",
     [](const Scope& s) {
       dropIf(s, [](const Write& w) {
         return std::ranges::any_of(w.value, [](double v) { return v == 0 && std::signbit(v); });
       });
     }},
    {"denormal-not-repeatable", "NUM-4", "Every other denormal is flushed to zero.",
     [](const Scope& s) {
       alter(s, [flush = PerContext<bool>()](Write& w) {
         if (std::ranges::none_of(w.value, isDenormal)) return;
         *flush = !*flush;
         if (*flush) std::ranges::replace_if(w.value, isDenormal, 0);
       });
     }},
    {"nan-crashes:entry=glMultiTexCoord2d", "NUM-6", "A NaN ends the process.",
     [](const Scope& s) { crashOn(s, [](double v) { return std::isnan(v); }); }},
    {"nan-sticks", "NUM-6", "A set that holds a NaN compares equal to every new value.",
     [](const Scope& s) {
       dropIf(s, [](const Write& w) { return std::isnan(context().current[w.set() % kMostSets][0]); });
     }},
    {"infinity-crashes-sampler", "NUM-6", "Drawing with an infinity ends the process.",
     [](const Scope& s) { crashWhenDrawn(s, [](const Vec4& v) { return std::isinf(v[0]); }); }},
    {"zero-q-crashes-sampler", "NUM-6", "Drawing with a zero q ends the process.",
     [](const Scope& s) { crashWhenDrawn(s, [](const Vec4& v) { return v[3] == 0; }); }},

    {"packed-bgra:entry=glMultiTexCoordP3uiv", "PCK-1", "s and r change places.",
     [](const Scope& s) { alter(s, [](Write& w) { std::swap(w.value[0], w.value[2]); }); }},
    {"unsigned-as-signed:entry=glMultiTexCoordP2ui", "PCK-2", "Unsigned fields are sign-extended.",
     [](const Scope& s) { readAs(s, GL_INT_2_10_10_10_REV); }},
    {"signed-as-unsigned:entry=glMultiTexCoordP1uiv:when=list", "DL-2", "A list does not sign-extend.",
     [](const Scope& s) { readAs(s, GL_UNSIGNED_INT_2_10_10_10_REV); }},
    {"packed-q-unsigned:entry=glMultiTexCoordP4uiv", "PCK-3", "The 2-bit field is not sign-extended.",
     [](const Scope& s) { alter(s, [](Write& w) { w.value[3] = w.word >> 30; }); }},
    {"packed-least-clamped:entry=glMultiTexCoordP3ui", "PCK-3", "-512 becomes -511.",
     [](const Scope& s) { alterComponents(s, [](double v) { return std::max(v, -511.0); }); }},
    {"packed-normalised:entry=glMultiTexCoordP1ui:n=0.0009775", "PCK-4", "Fields are normalised.", scale},
    {"packed-keeps-fields:entry=glMultiTexCoordP3ui", "PCK-5", "P3 takes q from the word.",
     [](const Scope& s) { alter(s, [](Write& w) { w.value = unpack(w.word, w.packing, 4); }); }},
    {"packed-type-unchecked:entry=glMultiTexCoordP2uiv", "PCK-6", "Any type is accepted.",
     [](const Scope& s) { accept(s, [](GLenum) { return true; }); }},
    {"packed-type-cut-to-16-bits:entry=glMultiTexCoordP*", "PCK-6", "The type is compared in 16 bits.",
     [](const Scope& s) { accept(s, [](GLenum type) { return (type & 0xFFFF) == GL_INT_2_10_10_10_REV; }); }},
    {"packed-float-accepted:entry=glMultiTexCoordP3ui", "PCK-7", "P3 takes the 10F_11F_11F type.",
     [](const Scope& s) { accept(s, [](GLenum type) { return type == GL_UNSIGNED_INT_10F_11F_11F_REV; }); }},
    {"packed-wrong-error:entry=glMultiTexCoordP4ui", "PCK-6", "A bad type raises INVALID_VALUE.",
     [](const Scope& s) {
       dropIf(s, [](const Write& w) {
         if (!w.packingIsValid()) raiseError(GL_INVALID_VALUE);
         return !w.packingIsValid();
       });
     }},
    {"packed-writes-despite-error:entry=glMultiTexCoordP1ui", "ERR-4",
     "A bad type raises the error and still writes.",
     [](const Scope& s) {
       afterWrite(s, [](const Write& w) {
         if (!w.packingIsValid()) store(w.set(), w.value);
       });
     }},
    {"packed-error-not-recorded:entry=glMultiTexCoordP*:when=list", "DL-5",
     "A list leaves out a call with a bad type.",
     [](const Scope& s) { dropIf(s, [](const Write& w) { return !w.packingIsValid(); }); }},

    {"half-sign-lost:entry=glMultiTexCoord3hvNV", "HLF-1", "The sign bit is dropped.",
     [](const Scope& s) { alterComponents(s, [](double v) { return std::abs(v); }); }},
    {"half-last-bit-lost:entry=glMultiTexCoord2hNV:n=9", "HLF-1", "The lowest mantissa bit is dropped.",
     fewerBits},
    {"half-top-exponent:entry=glMultiTexCoord4hNV", "HLF-1", "Exponent 30 is taken for infinity.",
     [](const Scope& s) {
       alterComponents(s, [](double v) { return std::abs(v) >= 32768 ? v * INFINITY : v; });
     }},
    {"half-zero-has-leading-one:entry=glMultiTexCoord*hNV", "HLF-2", "Exponent 0 is decoded like any other.",
     [](const Scope& s) {
       alterComponents(
           s, [](double v) { return std::abs(v) < 0x1p-14 ? v / 2 + std::copysign(0x1p-15, v) : v; });
     }},
    {"half-infinity-crashes:entry=glMultiTexCoord1hNV", "HLF-2", "An infinity ends the process.",
     [](const Scope& s) { crashOn(s, [](double v) { return std::isinf(v); }); }},

    {"fixed-wrong-scale:entry=glMultiTexCoord2xvOES:n=2", "FIX-1", "The divisor is 32768.", scale},
    {"fixed-default-q-raw:entry=glMultiTexCoord3xOES", "FIX-1", "An omitted q is the integer 1, not 1.0.",
     [](const Scope& s) { alter(s, [](Write& w) { w.value[3] = 0x1p-16; }); }},
    {"fixed-low-bits-lost:entry=glMultiTexCoord4xOES", "FIX-1", "Only 12 fraction bits are kept.",
     [](const Scope& s) { alterComponents(s, [](double v) { return std::floor(v * 4096) / 4096; }); }},
    {"es-fixed-negative-fraction:api=gles1:entry=glMultiTexCoord4x", "FIX-1",
     "A negative number's fraction is subtracted.",
     [](const Scope& s) { alterComponents(s, [](double v) { return v < 0 ? 2 * std::floor(v) - v : v; }); }},

    {"byte-unsigned:entry=glMultiTexCoord2bvOES", "BYT-1", "Bytes are read as unsigned.",
     [](const Scope& s) { alterComponents(s, [](double v) { return v < 0 ? v + 256 : v; }); }},
    {"byte-normalised:entry=glMultiTexCoord4bOES:n=0.007874", "BYT-1", "Bytes are normalised.", scale},
    {"byte-least-clamped:entry=glMultiTexCoord1bOES:n=127", "BYT-1", "-128 becomes -127.", clampTo},
};

}  // namespace
}  // namespace faulty
