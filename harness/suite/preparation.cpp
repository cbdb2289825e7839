#include "harness/suite/preparation.h"

#include <algorithm>
#include <set>

#include "harness/compile/compiler.h"
#include "harness/compile/reset.h"
#include "harness/observe/lookups.h"
#include "harness/observe/pipeline.h"
#include "harness/observe/substitutes.h"
#include "harness/observe/watches.h"

namespace texcoord {
namespace {

using namespace commands;
using Programs = std::vector<Program>;

constexpr std::string_view kNoRoom = "room for a shader that uses its sets so";

// The result lasts as long as the process.
std::string_view without(char letter, std::string_view letters) {
  static std::set<std::string> kept;
  std::string rest(letters);
  std::erase(rest, letter);
  return *kept.insert(std::move(rest)).first;
}

class Fitter {
 public:
  Fitter(const Capabilities& capabilities, const std::function<bool(const Control&)>& passes,
         std::span<const Rule> claimed, bool ofControl)
      : capabilities_(capabilities), passes_(passes), claimed_(claimed), ofControl_(ofControl) {}

  Obstacle fit(Program& program) const {
    // What has no substitute comes first, so that no control runs in vain. A control's observer has none.
    for (const Command& command : program) {
      const std::string_view lack =
          command.op == Op::Watch && !ofControl_ ? "" : lackOf(command, capabilities_);
      if (!lack.empty()) return {lack};
    }
    const Control* missed = nullptr;
    for (auto command = program.begin(); command != program.end();) {
      const Obstacle obstacle = command->op == Op::Watch ? Obstacle{} : obstacleTo(*command, program);
      if (!obstacle || replaceQuery(*command, program)) {
        ++command;
      } else if (obstacle.broken != nullptr && isAside(*command, program)) {
        missed = obstacle.broken;
        // A query also selects its unit, so the set is read in the place of its raster copy.
        if (command->op == Op::Query) {
          *command = query(command->set, (*command)[field::getter]);
        } else {
          command = program.erase(command);
        }
      } else {
        return obstacle;
      }
    }
    const auto blocked = firstBlockedWatch(program);
    if (blocked == program.end()) return {.missed = missed};
    // A control is about its own observer.
    const Programs parts = (*blocked)[field::anyValues] ? Programs{} : withWorkingWatches(program);
    if (parts.empty()) return whyUnseen(*blocked, program);
    Program whole = parts.front();
    for (const Program& part : std::span(parts).subspan(1)) whole = withReset(whole, capabilities_) + part;
    if (!isLegal(whole, capabilities_)) whole = parts.back();
    program = std::move(whole);
    return {.missed = missed};
  }

  Obstacle fit(Space& space) const {
    View& view = space.view;
    // Letters that the context lacks are left out of a search.
    const bool desktop = capabilities_.has(Feature::Desktop);
    if (desktop && obstacleTo(queryRaster(0), {})) space.letters = without('r', space.letters);
    const auto obstacleToView = [&] {
      Program uses;
      appendPrologue(uses, view, kAlphabet);
      uses.push_back(draw(GL_POINTS, 1));
      if (desktop && space.letters.contains('L')) uses.push_back(draw(GL_LINES, 2));
      appendEpilogue(uses, view, desktop ? space.letters : "d");
      for (const Command& command : uses) {
        if (const Obstacle obstacle = obstacleTo(command, uses)) return obstacle;
      }
      return Obstacle{};
    };
    const Obstacle obstacle = obstacleToView();
    if (!obstacle || !view.watch) return obstacle;
    const Command wanted = *view.watch;
    if (!capabilities_.has(infoOf(wanted[field::stage]).needs)) return obstacle;
    for (const Command& substitute : substitutesFor(wanted, 1 << view.set, false)) {
      view.watch = substitute;
      // One that cannot see lines would leave out every sequence that has them.
      if (canWatch(substitute, GL_POINTS) && canWatch(substitute, GL_LINES) && !obstacleToView()) return {};
    }
    view.watch.reset();
    return obstacleToView();
  }

 private:
  bool claims(std::initializer_list<Rule> rules) const {
    return std::ranges::find_first_of(claimed_, rules) != claimed_.end();
  }

  // A lookup is always a claim, since no other observer makes one.
  bool claims(Observer observer) const {
    return observer == Observer::Texels ||
           (observer == Observer::Feedback && claims({Rule::Fbk1, Rule::Fbk2, Rule::Fbk3})) ||
           (observer == Observer::TransformFeedback && claims({Rule::Xfb1}));
  }

  int highestUnitOf(const Command& command) const {
    if (command.op == Op::ActiveTexture || command.op == Op::Query) return command.set;
    const bool looksUp = command.op == Op::Watch && command[field::observer] == Observer::Texels;
    return looksUp && lookupOf(command).setting == Setting::PastUnits ? capabilities_.units : 0;
  }

  // The selector is seen through a binding or through its own query, and either may be missing.
  bool works(const Control& control) const {
    return passes_(control) || (control.use.op == Op::ActiveTexture &&
                                passes_(*controlsFor({queryState(State::ActiveTexture)}).back()));
  }

  Obstacle obstacleTo(const Command& command, const Program& program) const {
    if (const std::string_view lack = lackOf(command, capabilities_); !lack.empty()) return {lack};
    const int unit = highestUnitOf(command);
    if (unit >= capabilities_.sets && !claims({Rule::Err5}) && !passes_(selectorControlOf(unit)))
      return {"a glActiveTexture that selects the units past the last set"};
    for (const Control* control : controlsFor(command, program)) {
      if (!works(*control)) return {.broken = control};
    }
    const Control* link = command.op == Op::Watch ? linkControlOf(command) : nullptr;
    return link != nullptr && !passes_(*link) ? Obstacle{kNoRoom} : Obstacle{};
  }

  // Where another observer would have served, but even one set does not link, the broken one costs nothing.
  Obstacle whyUnseen(const Command& watch, const Program& program) const {
    const int set = 1 << firstWatchedSet(watch);
    for (const Command& substitute : substitutesFor(watch, set, claims(watch[field::observer]))) {
      if (obstacleTo(substitute, program).lack == kNoRoom) return {kNoRoom};
    }
    const Obstacle evenSo = obstacleTo(watch, withTriangles(program).value_or(program));
    return evenSo ? evenSo : obstacleTo(watch, program);
  }

  // A reading that the claim can do without, as the program has one nearer to it.
  bool isAside(const Command& command, const Program& program) const {
    const auto aboutRaster = [](Rule rule) { return rule == Rule::Att1 || idOf(rule).starts_with("RAS"); };
    const int rasterRank = std::ranges::any_of(claimed_, aboutRaster) ? 3 : 2;
    const auto rankOf = [&](const Command& each) {
      if (each.op == Op::QueryState) return each[field::state] <= State::NvGeneric ? 2 : 1;
      if (each.op == Op::Query && each[field::raster]) return rasterRank;
      return each.op == Op::Query || each.op == Op::Watch ? 3 : 0;
    };
    return (command.op == Op::QueryState || (command.op == Op::Query && command[field::raster])) &&
           std::ranges::any_of(program, [&](const Command& each) { return rankOf(each) > rankOf(command); });
  }

  // Any getter but the plain one is what its case is about.
  bool replaceQuery(Command& command, const Program& program) const {
    const Command original = command;
    if (command == queryState(State::ActiveTexture)) {
      command = queryState(State::SelectedUnit);
    } else if (command.op == Op::Query && command[field::getter] == Getter::Float) {
      command = command.with(field::getter, Getter::Double);
    }
    if (command != original && !obstacleTo(command, program) && isLegal(program, capabilities_)) return true;
    command = original;
    return false;
  }

  Program::const_iterator firstBlockedWatch(const Program& program) const {
    return std::ranges::find_if(program, [&](const Command& command) {
      return command.op == Op::Watch && obstacleTo(command, program);
    });
  }

  // Programs that between them show what this one does; none if there is no way.
  Programs withWorkingWatches(const Program& program) const {
    const auto blocked = firstBlockedWatch(program);
    if (blocked == program.end()) return isLegal(program, capabilities_) ? Programs{program} : Programs{};
    return covering(program, *blocked, blocked->set);
  }

  // The same, for some of the sets of one Watch: all at once if an observer can, else each half.
  Programs covering(const Program& program, const Command& watch, int sets) const {
    const std::vector<Command> substitutes = substitutesFor(watch, sets, claims(watch[field::observer]));
    for (const std::optional<Program>& drawn : {std::optional(program), withTriangles(program)}) {
      for (const Command& substitute : drawn ? substitutes : std::vector<Command>()) {
        const Program candidate = withSubstitute(*drawn, watch, substitute);
        if (obstacleTo(substitute, candidate)) continue;
        if (Programs parts = withWorkingWatches(candidate); !parts.empty()) return parts;
      }
    }
    const int count = std::popcount(static_cast<unsigned>(sets));
    if (count == 1) return {};
    int upper = sets;
    for (int i = 0; i < count / 2; ++i) upper &= upper - 1;
    Programs parts = covering(program, watch, sets ^ upper);
    std::ranges::move(covering(program, watch, upper), std::back_inserter(parts));
    return parts;
  }

  const Capabilities& capabilities_;
  const std::function<bool(const Control&)>& passes_;
  std::span<const Rule> claimed_;
  bool ofControl_;
};

}  // namespace

Obstacle prepareSubcase(Subcase& subcase, const Capabilities& capabilities,
                        const std::function<bool(const Control&)>& passes, std::span<const Rule> claimed,
                        bool ofControl) {
  const Fitter fitter(capabilities, passes, claimed, ofControl);
  return subcase.kind == Subcase::Kind::Search ? fitter.fit(subcase.space) : fitter.fit(subcase.program);
}

}  // namespace texcoord
