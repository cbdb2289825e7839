// Every setter, decoded here and sent on as floats. That also supplies the types that Mesa lacks.
#include <cmath>

#include "tests/faults/driver/funnels.h"

namespace faulty {
namespace {

void send(GLenum target, int size, const Vec4& v) {
  switch (size) {
    case 1: REAL(glMultiTexCoord1f)(target, v[0]); break;
    case 2: REAL(glMultiTexCoord2f)(target, v[0], v[1]); break;
    case 3: REAL(glMultiTexCoord3f)(target, v[0], v[1], v[2]); break;
    default: REAL(glMultiTexCoord4f)(target, v[0], v[1], v[2], v[3]);
  }
}

void track(GLuint set, const Vec4& value) {
  if (set >= kMostSets) return;
  whenExecuted([set, value] {
    context().current[set] = value;
    context().fromArray[set] = false;
  });
}

void finish(const Write& write) {
  if (write.type == Type::Packed && !write.packingIsValid()) {
    REAL(glMultiTexCoordP4ui)(write.target, GL_FLOAT, 0);  // raises the error, or compiles it
    return;
  }
  const bool emulated = write.set() >= kRealSets && limits.contains(GL_MAX_TEXTURE_COORDS) &&
                        write.set() < limits.at(GL_MAX_TEXTURE_COORDS);
  // A fault may have changed a component that the entry point leaves out.
  const bool defaultsHold = write.size == 4 || std::equal(write.value.begin() + write.size, write.value.end(),
                                                          kInitial.begin() + write.size);
  if (!emulated) send(write.target, defaultsHold ? write.size : 4, write.value);
  track(write.set(), write.value);
}

// The entry points of one type and size. `Suffix` tells a core name from its ARB twin.
template <Type Kind, class T, int Size, Name Suffix>
struct Setter {
  enum Form { Multi, MultiVector, Plain, PlainVector };
  static inline std::array<std::string, 4> names;

  static Vec4 decode(const Write& write) {
    const T* array = static_cast<const T*>(write.array);
    if constexpr (Kind == Type::Packed) return unpack(*array, write.packing, Size);
    Vec4 value = kInitial;
    for (int i = 0; i < Size; ++i)
      value[i] = Kind == Type::Half ? fromHalf(array[i]) : array[i] / (Kind == Type::Fixed ? 65536.0 : 1.0);
    return value;
  }

  static void call(Form form, GLenum target, const T* array, GLenum packing = 0) {
    Write write{names[form].c_str(), Kind, Size, target, {}, array, sizeof(T) * Size, &decode, packing};
    write.value = decode(write);
    if constexpr (Kind == Type::Packed) {
      write.word = *array;
      write.arrayBytes = sizeof(T);
    }
    if (form == Multi || form == Plain) write.array = nullptr;
    writes(write);
  }

  template <class Lambda>
  static void offerForm(Form form, const std::string& name, Lambda lambda) {
    names[form] = name;
    offer(name, reinterpret_cast<Address>(+lambda));
  }

  template <size_t>
  using Component = T;

  template <size_t... I>
  static void offerAll(const std::string& letters, std::index_sequence<I...>) {
    const std::string stem =
        (Kind == Type::Packed ? "TexCoordP" : "TexCoord") + std::to_string(Size) + letters;
    const std::string scalar = stem + Suffix.text;
    const std::string vector = stem + "v" + Suffix.text;
    if constexpr (Kind == Type::Packed) {
      offerForm(Multi, "glMulti" + scalar, [](GLenum to, GLenum as, T word) { call(Multi, to, &word, as); });
      offerForm(MultiVector, "glMulti" + vector,
                [](GLenum to, GLenum as, const T* word) { call(MultiVector, to, word, as); });
      offerForm(Plain, "gl" + scalar, [](GLenum as, T word) { call(Plain, GL_TEXTURE0, &word, as); });
      offerForm(PlainVector, "gl" + vector,
                [](GLenum as, const T* word) { call(PlainVector, GL_TEXTURE0, word, as); });
    } else {
      offerForm(Multi, "glMulti" + scalar,
                [](GLenum to, Component<I>... v) { call(Multi, to, std::array{v...}.data()); });
      offerForm(MultiVector, "glMulti" + vector, [](GLenum to, const T* v) { call(MultiVector, to, v); });
      offerForm(Plain, "gl" + scalar,
                [](Component<I>... v) { call(Plain, GL_TEXTURE0, std::array{v...}.data()); });
      offerForm(PlainVector, "gl" + vector, [](const T* v) { call(PlainVector, GL_TEXTURE0, v); });
    }
  }
};

template <Type Kind, class T, Name Suffix>
void offerType(const std::string& letters) {
  Setter<Kind, T, 1, Suffix>::offerAll(letters, std::make_index_sequence<1>{});
  Setter<Kind, T, 2, Suffix>::offerAll(letters, std::make_index_sequence<2>{});
  Setter<Kind, T, 3, Suffix>::offerAll(letters, std::make_index_sequence<3>{});
  Setter<Kind, T, 4, Suffix>::offerAll(letters, std::make_index_sequence<4>{});
}

template <Name Suffix>
void offerCoreTypes() {
  offerType<Type::Short, GLshort, Suffix>("s");
  offerType<Type::Int, GLint, Suffix>("i");
  offerType<Type::Float, GLfloat, Suffix>("f");
  offerType<Type::Double, GLdouble, Suffix>("d");
}

}  // namespace

Chain<void(Write)> writes{&finish};

double fromHalf(GLhalfNV bits) {
  const int exponent = bits >> 10 & 31;
  const int mantissa = bits & 1023;
  double magnitude = exponent ? std::ldexp(1024 + mantissa, exponent - 25) : std::ldexp(mantissa, -24);
  if (exponent == 31) magnitude = mantissa ? NAN : INFINITY;
  return bits & 0x8000 ? -magnitude : magnitude;
}

Vec4 withDefaults(Vec4 value, int size) {
  std::copy(kInitial.begin() + size, kInitial.end(), value.begin() + size);
  return value;
}

Vec4 unpack(GLuint word, GLenum packing, int size) {
  Vec4 value{};
  for (int i = 0; i < 4; ++i) {
    const int range = i < 3 ? 1024 : 4;
    const int field = (word >> (10 * i)) % range;
    value[i] = packing == GL_INT_2_10_10_10_REV && field >= range / 2 ? field - range : field;
  }
  return withDefaults(value, size);
}

void store(GLuint set, const Vec4& value) { finish({"", Type::Float, 4, GL_TEXTURE0 + set, value}); }

void offerSetters() {
  offerCoreTypes<"">();
  offerCoreTypes<"ARB">();
  offerType<Type::Packed, GLuint, "">("ui");
  offerType<Type::Half, GLhalfNV, "NV">("h");
  offerType<Type::Byte, GLbyte, "OES">("b");
  offerType<Type::Fixed, GLfixed, "OES">("x");
  Setter<Type::Fixed, GLfixed, 4, "">::offerAll("x", std::make_index_sequence<4>{});
}

}  // namespace faulty
