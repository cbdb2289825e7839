// Patterns as baselines hold them: the program, then words that start with '@'.
//   @stale:4:1:0         the kind, then the command that reads, the one that wrote and the set; -1 for none
//   @only:1.size=1|2     the values of a command's trait that show the defect; @not: those that spare it
//   @any:1.type|form     traits of which every value that was tried shows it
//   @cure:2.query        a call that makes it go away when put in before that command
//   @disputed @values @once @function=glName
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "harness/program/program_text.h"
#include "harness/triage/pattern.h"
#include "reports/text.h"

namespace texcoord {
namespace {

constexpr std::size_t kLongestWord = 70;

// Starts another word when one is full.
void appendList(std::string& text, const std::string& head, const std::vector<std::string>& items) {
  std::size_t length = kLongestWord;
  for (const std::string& item : items) {
    const bool starts = length + item.size() >= kLongestWord;
    text += starts ? ' ' + head : "|";
    text += item;
    length = (starts ? head.size() : length + 1) + item.size();
  }
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream in(text);
  for (std::string piece; std::getline(in, piece, separator);) pieces.push_back(piece);
  return pieces;
}

class PatternParser {
 public:
  explicit PatternParser(Program program) : pattern{{std::move(program)}} {}

  bool read(const std::string& word) {
    static const RE2 kList(R"(@(only|not):(\d+)\.([^=]+)=(.+))");
    static const RE2 kFree(R"(@any:(\d+)\.(.+))");
    static const RE2 kReading(R"(@([a-z-]+):(\d+):(-1|\d+):(-1|\d+))");
    static const RE2 kCure(R"(@cure:(\d+)\.(vertex|query))");
    const std::string lower = reports::lowerCase(word);
    std::string name, key, list;
    int index = 0;
    Mismatch& mismatch = pattern.failure.mismatch;
    if (RE2::FullMatch(lower, kList, &name, &index, &key, &list))
      return readList(name == "only", index, key, list);
    if (RE2::FullMatch(lower, kFree, &index, &list))
      return std::ranges::all_of(split(list, '|'),
                                 [&](auto& each) { return condition(index, each) != nullptr; });
    if (RE2::FullMatch(lower, kReading, &name, &mismatch.command, &mismatch.expected.writer,
                       &mismatch.site.set))
      return readKind(name);
    if (RE2::FullMatch(lower, kCure, &index, &name)) {
      pattern.cures.push_back({index, name == "vertex" ? Cure::Call::Vertex : Cure::Call::Query});
      return index < std::ssize(pattern.failure.program);
    }
    if (constexpr std::string_view kFunction = "@function="; lower.starts_with(kFunction))
      return word.copy(mismatch.function.data(), mismatch.function.size() - 1, kFunction.size()) > 0;
    if (lower == "@disputed") return mismatch.expected.disputed = true;
    if (lower == "@values") return pattern.needsItsValues = true;
    return lower == "@once" && !(pattern.repeats = false);
  }

  Pattern pattern;
  bool hasKind = false;

 private:
  bool readKind(const std::string& name) {
    Failure& failure = pattern.failure;
    const std::optional<FailureKind> kind = failureKindNamed(name);
    const int command = failure.mismatch.command;
    if (!kind || std::max(command, failure.writer()) >= std::ssize(failure.program)) return false;
    if (failure.program[command].op == Op::Collect &&
        !std::ranges::contains(std::span(failure.program).first(command), Op::Watch, &Command::op))
      return false;
    failure.kind = *kind;
    if (endsProcess(*kind))
      failure.mismatch.site.symptom = *kind == FailureKind::Hang ? Symptom::Hang : Symptom::Crash;
    failure.mismatch.through = failure.program[readingIndex(failure.program, failure.mismatch)];
    return hasKind = true;
  }

  TraitCondition* condition(int index, const std::string& key) {
    if (index >= std::ssize(pattern.failure.program)) return nullptr;
    const std::vector<Trait>& traits = traitsOf(pattern.failure.program[index].op);
    const auto trait =
        std::ranges::find(traits, key, [](const Trait& each) { return reports::lowerCase(each.key); });
    if (trait == traits.end()) return nullptr;
    for (TraitCondition& each : pattern.conditions) {
      if (each.command == index && each.trait == &*trait) return &each;
    }
    return &pattern.conditions.emplace_back(TraitCondition{index, &*trait});
  }

  bool readList(bool only, int index, const std::string& key, const std::string& list) {
    TraitCondition* const found = condition(index, key);
    if (found == nullptr) return false;
    found->only = only;
    Capabilities widest;
    widest.sets = widest.units = widest.selectableUnits = kMostSets;
    const std::vector<int> values = found->trait->values(widest);
    for (const std::string& name : split(list, '|')) {
      const auto value = std::ranges::find(
          values, name, [&](int each) { return reports::lowerCase(found->trait->nameOf(each)); });
      int number = 0;
      if (value == values.end() && !RE2::FullMatch(name, R"((\d+))", &number)) return false;
      found->values.push_back(value == values.end() ? number : *value);
    }
    return true;
  }
};

}  // namespace

std::string toText(const Pattern& pattern) {
  const Failure& failure = pattern.failure;
  std::string text = fmt::format("{} @{}:{}:{}:{}", toText(failure.program), nameOf(failure.kind),
                                 failure.mismatch.command, failure.writer(), failure.set());
  for (int index = 0; index < std::ssize(failure.program); ++index) {
    std::vector<std::string> free;
    for (const TraitCondition& condition : pattern.conditions) {
      if (condition.command != index) continue;
      if (!condition.narrows()) free.emplace_back(condition.trait->key);
      std::vector<std::string> names;
      names.reserve(condition.values.size());
      for (const int value : condition.values) names.push_back(condition.trait->nameOf(value));
      appendList(text,
                 fmt::format("@{}:{}.{}=", condition.only ? "only" : "not", index, condition.trait->key),
                 names);
    }
    appendList(text, fmt::format("@any:{}.", index), free);
  }
  for (const Cure& cure : pattern.cures)
    text += fmt::format(" @cure:{}.{}", cure.before, kCureNames[static_cast<int>(cure.call)]);
  if (failure.mismatch.function[0] != 0)
    text += fmt::format(" @function={}", failure.mismatch.function.data());
  return text + (failure.disputed() ? " @disputed" : "") + (pattern.needsItsValues ? " @values" : "") +
         (pattern.repeats ? "" : " @once");
}

Pattern parsePattern(std::string_view text) {
  const std::size_t mark = std::min(text.find('@'), text.size());
  Program program = parseProgram(text.substr(0, mark));
  for (const Command& command : program) {
    if (!wellFormed(command))
      throw std::invalid_argument(fmt::format("\"{}\" means nothing", toText({command})));
  }
  PatternParser reader(std::move(program));
  for (const std::string& word : split(std::string(text.substr(mark)), ' ')) {
    if (!reader.read(word)) throw std::invalid_argument(fmt::format("cannot read \"{:.80}\"", word));
  }
  if (!reader.hasKind) throw std::invalid_argument("it does not say how its program fails");
  return std::move(reader.pattern);
}

}  // namespace texcoord
