// Drivers that die, hang, lie or are half built: what the supervisor and the reports must survive.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

[[noreturn]] void hang() {
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

[[noreturn]] void leave() { std::exit(0); }

// Counts endings across processes, in a file of the working folder.
void hangOnceElseCrash(const Scope& s) {
  alter(s, [n = s.n](Write&) {
    std::ofstream endings("endings", std::ios::app | std::ios::ate);
    endings << '.' << std::flush;
    if (endings.tellp() == static_cast<std::streamoff>(n)) hang();
    crash();
  });
}

template <void (*End)()>
void inSetter(const Scope& s) {
  alter(s, [](Write& w) {
    if (w.set() < kRealSets) End();
  });
}

template <void (*End)()>
void afterSequence(const Scope& s) {
  const PerContext<bool> armed;
  afterWrite(s, [=](const Write&) { *armed = !context().stack.empty() && context().idle(); });
  HOOK(glPopAttrib).after([=] {
    if (*armed) End();
  });
}

template <void (*End)()>
void onInvalidTarget(const Scope& s) {
  alter(s, [](Write& w) {
    if (w.set() >= kRealSets) End();
  });
}

intptr_t doNothing() { return 0; }

void replaceFunctions(Address replacement, const std::function<bool(const std::string&)>& chosen) {
  lookups.wrap([=](auto& next, const std::string& name) { return chosen(name) ? replacement : next(name); });
}

template <bool Null>
Address replacement() {
  return Null ? nullptr : reinterpret_cast<Address>(&doNothing);
}

template <bool Null>
void named(const Scope& s) {
  replaceFunctions(replacement<Null>(), [=](const std::string& name) { return s.names(name); });
}

// Without these nothing could be learnt about the context, and there would be no run to survive.
bool identifies(const std::string& name) {
  return name == "glGetString" || name == "glGetStringi" || name == "glGetIntegerv";
}

template <bool Null>
void half(const Scope& s) {
  replaceFunctions(replacement<Null>(), [=](const std::string& name) {
    return !identifies(name) && std::hash<std::string>{}(name) >> static_cast<int>(s.n) & 1;
  });
}

const Faults processFaults{
    {"crash:entry=glMultiTexCoord3sv", "EP-1", "A setter segfaults.", inSetter<crash>},
    {"hang:entry=glMultiTexCoord3sv", "EP-1", "A setter never returns.", inSetter<hang>},
    {"hang-once-else-crash:entry=glMultiTexCoord3sv:n=1", "EP-1",
     "A setter segfaults, but hangs the nth time.", hangOnceElseCrash},
    {"exit:entry=glMultiTexCoord3sv", "EP-1", "A setter calls exit(0).", inSetter<leave>},
    {"crash-after-sequence", "ATT-1", "PushAttrib, a setter, PopAttrib: a segfault.", afterSequence<crash>},
    {"hang-after-sequence", "ATT-1", "PushAttrib, a setter, PopAttrib: a hang.", afterSequence<hang>},
    {"exit-after-sequence", "ATT-1", "PushAttrib, a setter, PopAttrib: exit(0).", afterSequence<leave>},
    {"crash-on-third-push", "ATT-1", "Each PushAttrib spoils the process, as an overflow does its heap.",
     [](const Scope&) {
       HOOK(glPushAttrib).after([pushes = std::make_shared<int>()](GLbitfield) {
         if (++*pushes == 3) crash();
       });
     }},
    {"invalid-target-crashes", "legal", "An invalid target segfaults.", onInvalidTarget<crash>},
    {"invalid-target-hangs", "legal", "An invalid target hangs.", onInvalidTarget<hang>},
    {"invalid-target-exits", "legal", "An invalid target calls exit(0).", onInvalidTarget<leave>},
    {"noisy", "legal", "Prints what looks like results, and bad bytes, on both streams.",
     [](const Scope&) {
       afterBinding([](Context&) {
         for (FILE* stream : {stdout, stderr}) {
           std::fputs("[  PASSED  ] 1 test.\n{\"status\":\"Pass\"}\n\x1b[31m\xff\xfe</script> no newline",
                      stream);
           std::fflush(stream);
         }
       });
     }},
    {"hostile-renderer", "legal", "The renderer string holds markup, control characters and bad UTF-8.",
     [](const Scope&) {
       HOOK(glGetString).wrap([](auto& next, GLenum name) {
         constexpr auto kText =
             "</script><img src=x onerror=alert(1)> ]]> */ \"a\",'b' $(id) %s\x01\x1b[2J\n\xff\xc3";
         return name == GL_RENDERER ? reinterpret_cast<const GLubyte*>(kText) : next(name);
       });
     }},
    {"drop-extension:entry=GL_NV_half_float", "legal", "An extension is no longer advertised.",
     [](const Scope& s) { droppedExtensions.insert(s.entry); }},
    {"null:entry=glMultiTexCoord3sv", "EP-1", "A promised function is null.", named<true>},
    {"no-op:entry=glMultiTexCoord2dvARB", "EP-2", "A promised function does nothing.", named<false>},
    {"null-packed:entry=glMultiTexCoordP3uiv", "EP-3", "A packed setter is null.", named<true>},
    {"null-half:entry=glMultiTexCoord1hvNV", "EP-4", "A half setter is null.", named<true>},
    {"null-es:api=gles1:entry=glMultiTexCoord4xOES", "EP-5", "ES lacks the OES name.", named<true>},
    {"null-array-offset:entry=glVertexArrayMultiTexCoordOffsetEXT", "EP-6", "A DSA function is null.",
     named<true>},
    {"fail-everything", "SET-2", "Every setter stores something else.",
     [](const Scope& s) {
       alter(s, [](Write& w) { w.value = {w.value[1] + 3, w.value[0] - 5, 7, w.value[3] + 2}; });
     }},
    {"half-null", "broken", "Half of all functions are null; n picks the half.", half<true>},
    {"half-no-op", "broken", "Half of all functions do nothing; n picks the half.", half<false>},
    {"absurd-limits:n=2147483647", "broken", "Both limits are n.",
     [](const Scope& s) { limits = {{GL_MAX_TEXTURE_COORDS, s.n}, {GL_MAX_TEXTURE_UNITS, s.n}}; }},
    {"broken-query:entry=glGetDoublev", "broken", "One type of query does nothing.", named<false>},
    {"broken-indexed-query:entry=glGet*@(Indexedv|i_v)EXT", "broken", "Indexed queries do nothing.",
     named<false>},
    {"broken-raster:entry=gl@(Raster|Window)Pos*", "broken", "The raster position never moves.",
     named<false>},
    {"broken-feedback:entry=glRenderMode", "broken", "Feedback mode is never entered.", named<false>},
    {"broken-pixels:entry=glReadPixels", "broken", "ReadPixels does nothing.", named<false>},
    {"broken-glsl:entry=glLinkProgram", "broken", "Programs never link.", named<false>},
    {"broken-arb-programs:entry=glProgramStringARB", "broken", "ARB programs never load.", named<false>},
    {"broken-transform-feedback:entry=gl@(Begin|End)TransformFeedback*", "broken", "Nothing is captured.",
     named<false>},
};

}  // namespace
}  // namespace faulty
