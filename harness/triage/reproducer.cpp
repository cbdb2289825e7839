#include "harness/triage/reproducer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>

#include "harness/platform/c_string.h"
#include "harness/script/c_source.h"

namespace texcoord {
namespace {

constexpr const char* kLoader = R"(static void *need(const char *name) {
  void *address = lookup(name);
  if (!address) printf("expected %s\nobserved no such function\n", name), finish(1);
  return address;
}
#define USE(f) __typeof__(f) *f = need(#f);
)";

constexpr const char* kVerdict =
    R"(static int verdict(int n, const double *seen, const double *expected, const double *slack) {
  int wrong = 0;
  printf("expected");
  for (int i = 0; i < n; i++) printf(" %.9g", expected[i]);
  printf("\nobserved");
  for (int i = 0; i < n; i++) printf(" %.9g", seen[i]), wrong |= !(fabs(seen[i] - expected[i]) <= slack[i]);
  puts(wrong ? "\nthe defect is present" : "\nas expected");
  return wrong;
}
)";

// The handlers go in before the driver loads, so that a tracer's own run first and flush the trace.
constexpr const char* kEnding = R"(static volatile sig_atomic_t exit_status = 2, finished;
static void died(int cause) {
  if (!finished) printf("observed that the process ended (signal %d)\n", cause);
  _Exit(exit_status);
}
static void exited(void) { if (!finished) died(0); }
static void catch_endings(void) {
  signal(SIGSEGV, died), signal(SIGABRT, died), signal(SIGILL, died), signal(SIGFPE, died);
#ifdef SIGBUS
  signal(SIGBUS, died), signal(SIGTRAP, died);
#endif
  atexit(exited);
}
static _Noreturn void finish(int result) { exit_status = result, finished = 1, exit(result); }
)";

constexpr const char* kWatchdog =
    R"(static volatile int rounds;
static void *watchdog(void *unused) {
  for (int seen = -1; seen != rounds; sleep(5)) seen = rounds;
  puts("observed a hang"), _Exit(1);
  return unused;
}
static void expect_survival(void) {
  pthread_t thread;
  puts("expected every call to return");
  pthread_create(&thread, NULL, watchdog, NULL);
}
)";

constexpr const char* kNextRound = R"(  /* Whether a stray write ends the process depends on what it hits. */
  if (++rounds < 10 && make_current(create_context(NULL))) goto again;
)";

constexpr const char* kContexts = R"(static int count = 1;
static void add_context(void *context) {
  if (!(contexts[count++] = context)) puts("no further context"), finish(2);
}
)";

constexpr const char* kThreads = R"(static void on_thread(void *(*work)(void *), int context, int moves) {
  pthread_t thread;
  if (moves) make_current(NULL);
  pthread_create(&thread, NULL, work, contexts[context]);
  pthread_join(thread, NULL);
  if (moves) make_current(contexts[context]);
}
)";

// A title may come from a baseline that a user has edited.
std::string inComment(std::string text) {
  RE2::GlobalReplace(&text, R"(\*/|/\*|\?\?|\\)", " ");
  return text;
}

std::string indented(std::string_view text) {
  std::string result;
  for (const char each : text) {
    if (result.empty() || result.back() == '\n') result += "  ";
    result += each;
  }
  return result;
}

std::string listOf(const Vec4& values, int length, bool exact) {
  std::vector<std::string> numbers;
  for (const double value : std::span(values).first(length)) {
    // Rounding a tolerance to two digits must not tighten it.
    numbers.push_back(exact || value == std::floor(2 * value) / 2 ? cNumber(value)
                                                                  : fmt::format("{:.3g}", value * 1.005));
  }
  return fmt::format("(double[]){{{}}}", fmt::join(numbers, ", "));
}

Reader readerOf(const Mismatch& mismatch, const Check& check) {
  if (check.drawing >= 0) return observerOf(check.through).reader(mismatch);
  const int offset = mismatch.site.where[0];
  return {"", fmt::format("for (int c = 0; c < {}; c++) seen[c] = {}[{}c]{};\n", mismatch.expected.length,
                          infoOf(check.storage).name, offset == 0 ? "" : fmt::format("{} + ", offset),
                          check.lessPrevious ? " - previous[c]" : "")};
}

// Prints the steps as the body of main(), and those of each thread as a function of their own.
class Body {
 public:
  Body(const Script& script, std::span<const Step> steps, const std::string& ending) : script_(script) {
    main = print(steps, ending);
  }

  std::string main;
  std::string threads;

 private:
  std::string print(std::span<const Step> steps, const std::string& ending) {
    std::string text;
    std::vector<Step> own;
    std::string indent = "  ";
    for (auto step = steps.begin(); step != steps.end(); ++step) {
      if (step->kind == Step::Kind::Thread) {
        const auto end = std::ranges::find(step, steps.end(), Step::Kind::EndThread, &Step::kind);
        const std::string work = print({step + 1, end}, end == steps.end() ? ending : "");
        threads += fmt::format(
            "static void *thread{}(void *context) {{\n  make_current(context);\n{}  make_current(NULL);\n  "
            "return NULL;\n}}\n",
            step->command, work);
        text += fmt::format("  on_thread(thread{}, {}, {});\n", step->command, step->operand,
                            int{step->operand == current_});
        if (end == steps.end()) return loadsOf(own) + text;
        step = end;
        continue;
      }
      if (step->kind == Step::Kind::Check) continue;
      if (step->kind == Step::Kind::UseContext) current_ = step->operand;
      if (step->kind == Step::Kind::EndLoop) indent = "  ";
      const bool changesPart = !own.empty() && own.back().setUp != step->setUp;
      own.push_back(*step);
      if (changesPart) text += '\n';
      text += markers(*step, indent) + indent + statementOf(script_, *step) + '\n';
      if (step->kind == Step::Kind::Loop) indent = "    ";
    }
    return loadsOf(own) + '\n' + text + ending;
  }

  std::string markers(const Step& step, const std::string& indent) const {
    if (step.kind != Step::Kind::Call || step.arguments == 0) return {};
    const Argument& last = script_.argumentsOf(step).back();
    if (last.kind != Argument::Kind::Output) return {};
    return fmt::format("{0}memset({1}, 0x{2:X}, sizeof {1});\n", indent, infoOf(last.storage).name,
                       kMarkerByte);
  }

  const Script& script_;
  int current_ = 0;
};

}  // namespace

std::string reproducerOf(const Subject& subject, const Failure& failure, const reports::Finding& finding) {
  const Mismatch& mismatch = failure.mismatch;
  Compiler compiler(subject.capabilities);
  compiler.compile(failure.program);
  const Script& script = compiler.script();
  const Symptom symptom = mismatch.site.symptom;
  const bool mustSurvive = endsProcess(symptom);
  const bool compares = !mustSurvive && symptom != Symptom::MissingFunction;
  const auto check = std::ranges::find_if(script.steps(), [&](const Step& step) {
    return compares && step.kind == Step::Kind::Check && step.command == mismatch.command;
  });
  const std::span<const Step> steps(script.steps().begin(), check);
  const auto uses = [&](Step::Kind kind) { return std::ranges::contains(steps, kind, &Step::kind); };
  const bool threaded = mustSurvive || uses(Step::Kind::Thread);
  const bool forwardCompatible = std::ranges::any_of(steps, [](const Step& step) {
    return step.kind == Step::Kind::NewContext && step.operand == Step::kForwardCompatible;
  });

  const ReproducerPrelude prelude = subject.driver.reproducerPrelude();
  const std::string declarations = declarationsOf(script, steps);
  std::string helpers = mustSurvive ? kWatchdog : "";
  const bool repeats =
      symptom == Symptom::Crash && compiler.model().contextCount() == 1 && !uses(Step::Kind::Thread);
  // A crash may come as late as the driver's own thread gets to the calls.
  std::string ending = std::string(mustSurvive ? "  { USE(glFinish) glFinish(); }\n" : "") +
                       (repeats ? kNextRound : "") + "\n  puts(\"observed no failure\");\n  finish(0);\n";
  if (compares) {
    const Reader reader = readerOf(mismatch, compiler.check(*check));
    const Expectation& expected = mismatch.expected;
    helpers = reader.helpers + kVerdict;
    ending = fmt::format(
        "\n  double seen[4] = {{0}};\n{}  finish(verdict({}, seen, {},\n                {}));\n",
        indented(reader.statements), expected.length, listOf(expected.value, expected.length, true),
        listOf(expected.slack, expected.length, false));
  }
  const Body body(script, steps, ending);
  const bool es = subject.capabilities.has(Feature::Es);

  return fmt::format(
      R"(/* {compiler} {name}.c -o {name} {flags}
 *
 * {title}
 * Rule {rule}: {what}
 * Expected: {expected}
 * Observed: {observed}
 *
 * Exits 1 while the defect is there, 0 without it, and 2 without a context.
 * An argument names another driver library.
 */
#define GL_GLEXT_PROTOTYPES
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
{threadHeaders}#include <{folder}/gl.h>
#include <{folder}/glext.h>
{aliases}
{prelude}{ending}{loader}static void *contexts[{mostContexts}];
{contexts}{declarations}{helpers}{threads}
int main(int argc, char **argv) {{
  setvbuf(stdout, NULL, _IONBF, 0);
  catch_endings();
  if (!open_driver(argc > 1 ? argv[1] : {library}) || !(contexts[0] = create_context(NULL)) ||
      !make_current(contexts[0]))
    puts("no context"), finish(2);
  USE(glGetString)
  printf("renderer %s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
  exit_status = 1;
{start}{body}}}
)",
      fmt::arg("compiler", prelude.compiler), fmt::arg("name", finding.name),
      fmt::arg("title", inComment(finding.title)),
      fmt::arg("flags", prelude.linkFlags + (threaded ? " -lm -pthread" : " -lm")),
      fmt::arg("rule", finding.rule), fmt::arg("what", inComment(finding.what)),
      fmt::arg("expected", finding.expected), fmt::arg("observed", finding.observed),
      fmt::arg("threadHeaders", threaded ? "#include <pthread.h>\n#include <unistd.h>\n" : ""),
      fmt::arg("aliases", es ? oesAliasesOf(script, steps) : ""), fmt::arg("folder", es ? "GLES" : "GL"),
      fmt::arg("prelude", prelude.source + (forwardCompatible ? prelude.forwardCompatibleSource : "")),
      fmt::arg("ending", kEnding), fmt::arg("loader", kLoader),
      fmt::arg("mostContexts", compiler.model().contextCount()),
      fmt::arg("contexts", std::string(uses(Step::Kind::NewContext) ? kContexts : "") +
                               (uses(Step::Kind::Thread) ? kThreads : "")),
      fmt::arg("declarations", declarations), fmt::arg("helpers", helpers), fmt::arg("threads", body.threads),
      fmt::arg("library", platform::cString(prelude.library)),
      fmt::arg("start", std::string(declarations.contains("*guard;") ? "  guard = guard_page();\n" : "") +
                            (mustSurvive ? "  expect_survival();\n" : "") + (repeats ? "again:;\n" : "")),
      fmt::arg("body", body.main));
}

}  // namespace texcoord
