#include "harness/suite/preparation.h"

#include "harness/compile/compiler.h"

namespace texcoord {

Obstacle prepareSubcase(Subcase& subcase, const Capabilities& capabilities,
                        const std::function<bool(const Control&)>& passes) {
  Program uses = subcase.program;
  if (subcase.kind == Subcase::Kind::Search) {
    // Letters that the context lacks are left out, but the view must be there.
    const std::string_view letters = capabilities.has(Feature::Desktop) ? subcase.space.letters : "d";
    appendPrologue(uses, *subcase.space.view, kAlphabet);
    appendEpilogue(uses, *subcase.space.view, letters);
  }
  for (const Command& command : uses) {
    if (const std::string_view lack = lackOf(command, capabilities); !lack.empty()) return {lack};
  }
  for (const Control* control : controlsFor(uses)) {
    if (!passes(*control)) return {.broken = control};
  }
  return {};
}

}  // namespace texcoord
