// Faults and oddities that touch most cases at once, or that end the process in an awkward place: what the
// gate and the grouping of findings must get right.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

void wait(double milliseconds) {
  std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(milliseconds));
}

void slowCalls(const Scope& s) {
  const auto pause = [=](const auto&...) { wait(s.n); };
  writes.before(pause);
  reads.before(pause);
  emits.before(pause);
  const auto slow = [&](auto&... hooks) { (hooks.before(pause), ...); };
  slow(HOOK(glBegin), HOOK(glEnd), HOOK(glGetError), HOOK(glActiveTexture), HOOK(glNewList), HOOK(glEndList),
       HOOK(glCallList), HOOK(glPushAttrib), HOOK(glPopAttrib));
}

// Two defects, which shrinking must keep apart.
void listsExecuteAndReplayNothing(const Scope&) {
  HOOK(glNewList).wrap([](auto& next, GLuint list, GLenum) { next(list, GL_COMPILE_AND_EXECUTE); });
  HOOK(glCallList).wrap([](auto&, GLuint) {});
}

void crashOnSecondThread(const Scope& s) {
  afterWrite(s, [first = std::this_thread::get_id()](const Write&) {
    if (std::this_thread::get_id() != first) crash();
  });
}

void blankContexts(const Scope& s) {
  static std::atomic<int> created = 0;
  creations.before([](Context&) { ++created; });
  emits.wrap([=](auto& next, const Emit& emit) {
    if (created < s.n || !(emit.kind & Emit::Geometry)) next(emit);
  });
}

const Faults wholeDriverFaults{
    {"bitmap-draws-nothing", "RAS-6", "Bitmap draws nothing.",
     [](const Scope&) { HOOK(glBitmap).wrap([](auto&&...) {}); }},
    {"active-texture-query-wrong", "PRE-1", "ACTIVE_TEXTURE always reads TEXTURE0, though selection works.",
     [](const Scope&) { limits[GL_ACTIVE_TEXTURE] = GL_TEXTURE0; }},
    {"only-set-0", "TGT-1", "Every setter ignores the targets past TEXTURE0.",
     [](const Scope& s) { dropIf(s, [](const Write& w) { return w.set() != 0; }); }},
    {"always-an-error", "PRE-3", "GetError always returns INVALID_OPERATION.",
     [](const Scope&) {
       HOOK(glGetError).wrap([](auto& next) -> GLenum {
         next();
         return GL_INVALID_OPERATION;
       });
     }},
    {"drawn-q-lost", "VTX-1", "q is 1 in all that is drawn.",
     [](const Scope& s) { distort(s, Emit::Geometry, [](Vec4& v, int) { v[3] = 1; }); }},
    {"lists-execute-and-replay-nothing", "DL-1", "COMPILE executes, and CallList does nothing.",
     listsExecuteAndReplayNothing},
    {"crash-after-printing:entry=glMultiTexCoord3sv", "EP-1", "A setter prints a complaint and segfaults.",
     [](const Scope& s) {
       afterWrite(s, [](const Write& w) {
         if (w.set() >= kRealSets) return;
         std::fputs("driver: assertion `size <= 2' failed in <attr.c>\n", stderr);
         crash();
       });
     }},
    {"crash-in-program-string", "PRE-4", "ProgramStringARB segfaults.",
     [](const Scope&) { HOOK(glProgramStringARB).before([](const auto&...) { crash(); }); }},
    {"crash-in-get-error:entry=glMultiTexCoord3sv", "ERR-1", "The first GetError after one setter segfaults.",
     [](const Scope& s) {
       const PerContext<bool> armed;
       afterWrite(s, [=](const Write& w) { *armed |= w.set() < kRealSets; });
       HOOK(glGetError).before([=] {
         if (*armed) crash();
       });
     }},
    {"crash-on-second-thread", "CTX-2", "A setter segfaults on any thread but the first.",
     crashOnSecondThread},
    {"blank-contexts:n=1", "broken", "Nothing is drawn from the nth context of a process on.", blankContexts},
    {"slow-calls:n=1", "legal", "Each setter, query, vertex, list and stack command takes n ms.", slowCalls},
    {"slow-contexts:n=50", "legal", "A context takes n ms to create.",
     [](const Scope& s) { creations.before([=](Context&) { wait(s.n); }); }},
};

}  // namespace
}  // namespace faulty
