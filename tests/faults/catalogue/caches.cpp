// A driver skips a call that repeats the last one. Each fault forgets one reason why it does not.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

using Cache = std::map<GLenum, Write>;
using Same = bool (*)(const Write&, const Write&);

enum Event { Pop = 1, Call = 2, Element = 4, TexCoord = 8, Compile = 16, ListStart = 32, Switch = 64 };

bool sameValue(const Write& a, const Write& b) { return a.value == b.value; }

// `overlooked` names the events that should empty the cache and do not.
void skipRepeats(const Scope& s, int overlooked, Same same = sameValue) {
  const auto cache = [overlooked, own = PerContext<Cache>()]() -> Cache& {
    thread_local Cache ofThread;
    return overlooked & Switch ? ofThread : *own;
  };
  const auto on = [=](Event event) {
    return [=](const auto&...) {
      if (!(overlooked & event)) cache().clear();
    };
  };
  writes.wrap([=](auto& next, const Write& w) {
    if (w.type == Type::Packed && !w.packingIsValid()) return next(w);
    if (!s.covers(w)) {
      if (!(overlooked & TexCoord)) cache().erase(w.target);
      return next(w);
    }
    const auto last = cache().find(w.target);
    if (last != cache().end() && same(last->second, w)) return;
    cache().insert_or_assign(w.target, w);
    next(w);
  });
  HOOK(glPopAttrib).after(on(Pop));
  HOOK(glCallList).after(on(Call));
  HOOK(glArrayElement).after(on(Element));
  HOOK(glNewList).after(on(ListStart));
  HOOK(glEndList).after(on(Compile));
}

const Faults cachesFaults{
    {"cache-outlives-pop", "ATT-1", "A repeat after PopAttrib is skipped.",
     [](const Scope& s) { skipRepeats(s, Pop); }},
    {"cache-outlives-call", "DL-2", "A repeat after CallList is skipped.",
     [](const Scope& s) { skipRepeats(s, Call); }},
    {"cache-outlives-array-element", "ARR-5", "A repeat after ArrayElement is skipped.",
     [](const Scope& s) { skipRepeats(s, Element); }},
    {"cache-outlives-texcoord", "TGT-4", "A repeat after TexCoord is skipped.",
     [](const Scope& s) { skipRepeats(s, TexCoord); }},
    {"cache-filled-by-compile", "DL-1", "A call that repeats a compiled one is skipped.",
     [](const Scope& s) { skipRepeats(s, Compile); }},
    {"cache-reaches-into-list", "DL-1", "A call that repeats the current value is not recorded.",
     [](const Scope& s) { skipRepeats(s, ListStart); }},
    {"cache-outlives-switch", "CTX-1", "A repeat in another context is skipped.",
     [](const Scope& s) { skipRepeats(s, Switch); }},
    {"cache-ignores-size", "SET-2", "Only the given components are compared.",
     [](const Scope& s) {
       skipRepeats(s, 0, [](const Write& last, const Write& w) {
         return withDefaults(last.value, w.size) == w.value;
       });
     }},
    {"cache-ignores-q", "SET-7", "q is not compared.",
     [](const Scope& s) {
       skipRepeats(s, 0, [](const Write& last, const Write& w) {
         return last.size == w.size && withDefaults(last.value, 3) == withDefaults(w.value, 3);
       });
     }},
    {"cache-compares-pointers", "SET-4", "The same array is taken to hold the same values.",
     [](const Scope& s) {
       skipRepeats(s, 0, [](const Write& last, const Write& w) {
         return w.array && last.array == w.array && last.entry == w.entry;
       });
     }},
    {"cache-ignores-packing", "PCK-3", "The same word is taken for the same value, signed or not.",
     [](const Scope& s) {
       skipRepeats(s, 0, [](const Write& last, const Write& w) {
         return w.packing && last.entry == w.entry && last.word == w.word;
       });
     }},
    {"cache-has-tolerance", "NUM-1", "Values within a thousandth of the last count as repeats.",
     [](const Scope& s) {
       skipRepeats(s, 0, [](const Write& last, const Write& w) {
         return std::ranges::equal(last.value, w.value,
                                   [](double a, double b) { return std::abs(a - b) <= std::abs(a) / 1000; });
       });
     }},
    {"cache-ignores-target", "SET-7", "The same value for another set is skipped.",
     [](const Scope& s) {
       const PerContext<std::optional<Write>> last;
       dropIf(s, [=](const Write& w) {
         const auto before = std::exchange(*last, w);
         return before && before->target != w.target && before->value == w.value;
       });
     }},
    {"cache-starts-at-zero", "SET-6", "A first write of (0,0,0,0) is skipped.",
     [](const Scope& s) {
       const PerContext<std::set<GLenum>> written;
       dropIf(s, [=](const Write& w) { return written->insert(w.target).second && w.value == Vec4{}; });
     }},
    {"size-2-3-2-keeps-r", "SET-2", "After sizes 2 and 3, size 2 keeps r.",
     [](const Scope& s) {
       const PerContext<std::map<GLenum, int>> sizes;
       alter(s, [=](Write& w) {
         int& digits = (*sizes)[w.target];
         digits = (digits * 10 + w.size) % 1000;
         if (digits == 232) w.value[2] = context().current[w.set() % kMostSets][2];
       });
     }},
};

}  // namespace
}  // namespace faulty
