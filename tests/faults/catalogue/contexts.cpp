// Several contexts and threads: CTX.
#include <atomic>
#include <thread>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

// On a switch, the new context takes over the sets of the one before, where the condition holds.
void leak(const Scope& s, bool (*condition)(const Context& from, const Context& to)) {
  bindings.wrap([=](auto& next, Context* to, auto& bind) {
    // The application may release one context before it binds the next; a destroyed one takes its sets along.
    thread_local std::weak_ptr<Context> last;
    const auto from = last.lock();
    const bool worked = next(to, bind);
    if (!worked || !to) return worked;
    if (from && condition(*from, *to)) restore(s, from->current);
    last = to->weak_from_this();
    return worked;
  });
}

const Faults contextsFaults{
    {"set-is-global:set=7", "CTX-1", "All contexts have one highest set.",
     [](const Scope& s) { leak(s, [](const Context&, const Context& to) { return to.used; }); }},
    {"sets-are-shared", "CTX-1", "A share group has one copy of the sets.",
     [](const Scope& s) {
       leak(s, [](const Context& from, const Context& to) { return from.lists == to.lists; });
     }},
    {"new-context-inherits", "SET-1", "A new context starts with the sets of the one before.",
     [](const Scope& s) { leak(s, [](const Context&, const Context& to) { return !to.used; }); }},
    {"reset-by-switch:set=1", "CTX-1", "Making a context current again resets a set.",
     [](const Scope& s) { afterBinding([=](Context&) { restore(s, kInitialSets); }); }},
    {"unflushed-write-lost-by-switch", "CTX-1", "A write directly before a switch is lost.",
     [](const Scope& s) {
       const PerContext<std::optional<Sets>> flushed;
       writes.before([=](const Write&) {
         if (context().idle() && !*flushed) *flushed = context().current;
       });
       const auto flush = [=](const auto&...) { flushed->reset(); };
       reads.before(flush);
       emits.before(flush);
       afterBinding([=](Context&) {
         if (const auto sets = std::exchange(*flushed, std::nullopt)) restore(s, *sets);
       });
     }},
    {"reset-by-other-thread", "CTX-1", "A context loses its sets when it moves to another thread.",
     [](const Scope& s) {
       afterBinding([=, owner = PerContext<std::thread::id>()](Context&) {
         if (std::exchange(*owner, std::this_thread::get_id()) != std::this_thread::get_id())
           restore(s, kInitialSets);
       });
     }},
    {"one-current-context-per-process", "CTX-2",
     "Writes are lost once another thread has made its own context current.",
     [](const Scope& s) {
       static std::atomic<Context*> latest;
       afterBinding([](Context& c) { latest = &c; });
       dropIf(s, [](const Write&) { return latest != &context(); });
     }},
};

}  // namespace
}  // namespace faulty
