#include "tests/reports/parsers.h"

#include <optional>
#include <sstream>

#include "reports/baseline_file.h"
#include "reports/junit.h"
#include "reports/names.h"
#include "reports/page.h"
#include "reports/patterns.h"
#include "reports/summary.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

void ensure(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

void ensureClean(const std::string& text) { ensure(cleanText(text) == text, "unclean text got through"); }

template <class Parse>
auto accepted(Parse parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const Error& error) {
    ensureClean(error.what());
    return std::nullopt;
  }
}

}  // namespace

bool exerciseResults(std::string_view text) {
  std::istringstream in{std::string(text)};
  const auto run = accepted([&] { return readRun(in, "input"); });
  if (!run) return false;
  ensure(run->intactBytes <= text.size(), "more is intact than there is");
  const Assessment assessment = assess(*run);
  ensure(run->closed || assessment.exitStatus == kExitNotTested, "an unfinished run passed");
  ensureClean(summary(*run, assessment, "folder"));
  ensureClean(junitXml(*run, assessment));
  ensureClean(reportPage(*run, assessment));
  const Comparison comparison = compareRuns(*run, *run);
  ensure(comparison.cases.empty(), "a run differs from itself");
  ensureClean(comparisonPage({{"a", &*run, {assessment}}, {"b", &*run, comparison}}));
  ensureClean(baselineText(*run));
  return true;
}

bool exerciseCase(std::string_view text) {
  const auto result = accepted([&] { return caseResultFromJson(text); });
  if (!result) return false;
  if (isFailure(result->status) && result->name.contains('.')) {
    RecordedRun run;
    run.results[result->name] = {
        .name = result->name, .status = result->status, .signatures = result->signatures};
    const Expectations read = parseBaseline(baselineText(run), "file").expectations;
    for (const Signature& signature : result->signatures) {
      ensure(knownSignature(read, result->name, signature) != nullptr, "a signature was lost");
    }
  }
  const std::string written = toJson(caseResultFromJson(toJson(*result)));
  ensure(toJson(caseResultFromJson(written)) == written, "a result changed on its way through JSON");
  return true;
}

bool exerciseBaseline(std::string_view text) {
  const auto baseline = accepted([&] { return parseBaseline(text, "input"); });
  if (!baseline) return false;
  const Opening opening{.expectations = baseline->expectations};
  ensure(openingFromJson(toJson(opening)).expectations == opening.expectations,
         "a baseline changed when stored");
  return true;
}

bool exercisePatterns(std::string_view text) {
  const auto patterns = accepted([&] { return parsePatterns(text, "input"); });
  if (patterns) Patterns(*patterns).match("Values.Range/2fvARB");
  return patterns.has_value();
}

}  // namespace texcoord::reports
