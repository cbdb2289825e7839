#include "reports/codec.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <nlohmann/json.hpp>

#include "reports/names.h"
#include "reports/png.h"
#include "reports/record.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

using nlohmann::json;

constexpr int kDeepestNesting = 16;
constexpr double kMostSeconds = 1e9;
constexpr std::array kRecheckResults = {"Passes", "StillFails", "CannotRun"};

template <class T, class U>
concept Is = std::same_as<std::remove_const_t<T>, U>;

// Each type's fields are listed once, for writing and for reading. The keys are the file format.

void fields(auto& field, Is<RuleInfo> auto& v) {
  field("id", v.id);
  field("statement", v.statement);
  field("category", v.category);
  field("applies", v.applies);
  field("source", v.source);
  field("untested", v.untested);
}

void fields(auto& field, Is<CaseInfo> auto& v) {
  field("name", v.name);
  field("description", v.description);
  field("rules", v.rules);
  field("openEnded", v.openEnded);
}

void fields(auto& field, Is<Image> auto& v) {
  field("width", v.width);
  field("height", v.height);
  if constexpr (std::is_const_v<std::remove_reference_t<decltype(v)>>) {
    field("png", base64Png(v));
  } else {
    field("png", v.png);
  }
}

void fields(auto& field, Is<Images> auto& v) {
  field("expected", v.expected);
  field("observed", v.observed);
  field("difference", v.difference);
  field.unless(-1, "x", v.x);
  field.unless(-1, "y", v.y);
}

void fields(auto& field, Is<Signature> auto& v) {
  field("place", v.place);
  field("kind", v.kind);
  field("finding", v.finding);
}

void fields(auto& field, Is<Condition> auto& v) {
  field("subject", v.subject);
  field("shows", v.shows);
  field("spares", v.spares);
}

void defectFields(auto& field, auto& v) {
  field("name", v.name);
  field("title", v.title);
  field("rule", v.rule);
  field("patterns", v.patterns);
  field("erratic", v.erratic);
}

void fields(auto& field, Is<Defect> auto& v) { defectFields(field, v); }

void fields(auto& field, Is<Form> auto& v) {
  field("title", v.title);
  field("calls", v.calls);
  field("rerun", v.rerun);
}

void fields(auto& field, Is<Recheck> auto& v) {
  field("name", v.name);
  field("result", v.result);
}

void disagreementFields(auto& field, auto& v) {
  field("what", v.what);
  field("expected", v.expected);
  field("observed", v.observed);
  field("calls", v.calls);
  field("program", v.program);
  field("rerun", v.rerun);
  field("images", v.images);
}

void fields(auto& field, Is<Failure> auto& v) {
  disagreementFields(field, v);
  field("subcase", v.subcase);
  field("history", v.history);
  field("finding", v.finding);
  field("rule", v.rule);
}

void fields(auto& field, Is<Finding> auto& v) {
  defectFields(field, v);
  disagreementFields(field, v);
  field("reproducer", v.reproducer);
  field("caveat", v.caveat);
  field("warning", v.warning);
  field("conditions", v.conditions);
  field("otherForms", v.otherForms);
  field("output", v.output);
}

void fields(auto& field, Is<Note> auto& v) {
  field("rule", v.rule);
  field("text", v.text);
}

void fields(auto& field, Is<CaseResult> auto& v) {
  field("case", v.name);
  field("status", v.status);
  field("seconds", v.seconds);
  field("checks", v.checks);
  field("sequences", v.sequences);
  field("leftOut", v.leftOut);
  field("reason", v.reason);
  field("output", v.output);
  field("brokenObserver", v.brokenObserver);
  field("failures", v.failures);
  field("signatures", v.signatures);
  field.formerPlaces(v.signatures);
  field("programs", v.programs);
  field("untriaged", v.untriaged);
  field("findings", v.findings);
  field("entryPoints", v.entryPoints);
  field("notes", v.notes);
}

void fields(auto& field, Is<LoadedLibrary> auto& v) {
  field("path", v.path);
  field("buildId", v.buildId);
}

void fields(auto& field, Is<Identity> auto& v) {
  field("backend", v.backend);
  field("device", v.device);
  field("api", v.api);
  field("vendor", v.vendor);
  field("renderer", v.renderer);
  field("version", v.version);
  field("shadingLanguage", v.shadingLanguage);
  field("software", v.software);
  field("sets", v.sets);
  field("units", v.units);
  field("extensions", v.extensions);
  field("framebuffer", v.framebuffer);
  field("libraries", v.libraries);
  field("system", v.system);
  field("label", v.label);
  field("variables", v.variables);
}

void fields(auto& field, Is<Expected> auto& v) {
  field("status", v.status);
  field("signatures", v.signatures);
  field.formerPlaces(v.signatures);
  field("defects", v.defects);
  field("programs", v.programs);
  field("anyFailure", v.anyFailure);
  field("brokenObserver", v.brokenObserver);
  field("leftOut", v.leftOut);
}

void fields(auto& field, Is<Expectations> auto& v) {
  field("baseline", v.baseline);
  field("defects", v.defects);
  field("sets", v.sets);
  field("units", v.units);
  field("extensions", v.extensions);
  field("brokenObservers", v.brokenObservers);
  field("hasBaseline", v.hasBaseline);
  field("unknown", v.unknown);
  field("notices", v.notices);
  field("skips", v.skips);
  field("flakes", v.flakes);
}

void fields(auto& field, Is<Opening> auto& v) {
  field("suiteVersion", v.header.suiteVersion);
  field("mode", v.header.mode);
  field("started", v.header.started);
  field("seed", v.header.seed);
  field("strict", v.header.strict);
  field("selection", v.header.selection);
  field("shard", v.header.shard);
  field("shards", v.header.shards);
  field("command", v.header.command);
  field("identity", v.header.identity);
  field("entryPoints", v.header.entryPoints);
  field("rules", v.header.rules);
  field("cases", v.header.cases);
  field("expectations", v.expectations);
}

void fields(auto& field, Is<Closing> auto& v) {
  field("seconds", v.seconds);
  field("cutShort", v.cutShort);
  field("failFast", v.failFast);
}

// Leaves out what is empty, zero or false.
class Encoder {
 public:
  template <class T>
  void operator()(const char* key, const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      if (value == T{}) return;
    } else if constexpr (requires { value.empty(); }) {
      if (value.empty()) return;
    }
    object_[key] = encode(value);
  }

  template <class T>
  void operator()(const char* key, const std::optional<T>& value) {
    if (value) object_[key] = encode(*value);
  }

  void unless(int absent, const char* key, int value) {
    if (value != absent) object_[key] = value;
  }

  void formerPlaces(const auto& /*signatures*/) {}

  static json encode(Recheck::Result result) { return kRecheckResults.at(static_cast<std::size_t>(result)); }
  static json encode(const std::set<std::string>& items) {
    return encode(std::vector(items.begin(), items.end()));
  }
  static json encode(const std::string& text) { return cleanText(text); }
  static json encode(Status status) { return std::string(statusName(status)); }
  static json encode(double seconds) { return std::round(seconds * 1e6) / 1e6; }

  template <class T>
  static json encode(const std::vector<T>& items) {
    json array = json::array();
    for (const T& item : items) array.push_back(encode(item));
    return array;
  }

  template <class T>
  static json encode(const std::map<std::string, T>& items) {
    json object = json::object();
    for (const auto& [key, item] : items) object[cleanLine(key)] = encode(item);
    return object;
  }

  template <class T>
  static json encode(const T& value) {
    if constexpr (std::integral<T>) {
      return value;
    } else {
      Encoder encoder;
      fields(encoder, value);
      return std::move(encoder.object_);
    }
  }

 private:
  json object_ = json::object();
};

void require(bool holds, std::string_view what) {
  if (!holds) throw Error(fmt::format("expected {}", what));
}

void requireSeconds(double seconds) { require(std::abs(seconds) <= kMostSeconds, "a number of seconds"); }

// Passes over keys that it does not know, so that a format can gain fields.
class Decoder {
 public:
  template <class T>
  void operator()(const char* key, T& value) const {
    const auto found = object_.find(key);
    if (found == object_.end()) return;
    try {
      decode(*found, value);
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", key, error.what()));
    }
  }

  void unless(int /*absent*/, const char* key, int& value) const { (*this)(key, value); }

  // Format 1 had places, which are signatures of any kind.
  void formerPlaces(auto& signatures) const {
    std::optional<std::vector<std::string>> places;
    (*this)("places", places);
    if (!places) return;
    std::vector<Signature> converted;
    for (std::string& place : *places) converted.push_back({std::move(place)});
    signatures = std::move(converted);
  }

  static void decode(const json& from, Recheck::Result& result) {
    const auto* const named =
        std::ranges::find_if(kRecheckResults, [&](const char* name) { return from == name; });
    require(named != kRecheckResults.end(), "the result of a recheck");
    result = static_cast<Recheck::Result>(named - kRecheckResults.begin());
  }

  static void decode(const json& from, std::set<std::string>& items) {
    std::vector<std::string> listed;
    decode(from, listed);
    items.insert(listed.begin(), listed.end());
  }

  static void decode(const json& from, std::string& text) {
    require(from.is_string(), "a string");
    text = cleanText(from.get_ref<const std::string&>());
  }

  static void decode(const json& from, Status& status) {
    const auto named = from.is_string() ? statusNamed(from.get_ref<const std::string&>()) : std::nullopt;
    if (!named) throw Error("expected a status");
    status = *named;
  }

  static void decode(const json& from, bool& flag) {
    require(from.is_boolean(), "true or false");
    flag = from.get<bool>();
  }

  static void decode(const json& from, double& seconds) {
    seconds = from.is_number() ? from.get<double>() : std::nan("");
    requireSeconds(seconds);
  }

  // A half-built driver can report a negative limit.
  static void decode(const json& from, int& number) {
    require(from.is_number_integer() && from.get<double>() >= std::numeric_limits<int>::min() &&
                from.get<double>() <= std::numeric_limits<int>::max(),
            "an integer");
    number = from.get<int>();
  }

  static void decode(const json& from, std::uint64_t& number) {
    require(from.is_number_unsigned(), "a count");
    number = from.get<std::uint64_t>();
  }

  template <class T>
  static void decode(const json& from, std::optional<T>& value) {
    decode(from, value.emplace());
  }

  template <class T>
  static void decode(const json& from, std::vector<T>& items) {
    require(from.is_array(), "an array");
    for (const json& item : from) decode(item, items.emplace_back());
  }

  template <class T>
  static void decode(const json& from, std::map<std::string, T>& items) {
    require(from.is_object(), "an object");
    for (auto item = from.begin(); item != from.end(); ++item) decode(*item, items[cleanLine(item.key())]);
  }

  template <class T>
  static void decode(const json& from, T& value) {
    require(from.is_object(), "an object");
    const Decoder decoder(from);
    fields(decoder, value);
  }

 private:
  explicit Decoder(const json& object) : object_(object) {}

  const json& object_;
};

// The parser has no limit of its own, and spends some fifty bytes on each bracket.
void requireShallow(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') quoted = !quoted;
    if (quoted) {
      i += c == '\\';
    } else if ((c == '[' || c == '{') && ++depth > kDeepestNesting) {
      throw Error(fmt::format("nested more than {} deep", kDeepestNesting));
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
}

json parse(std::string_view text) {
  requireShallow(text);
  json parsed = json::parse(text, nullptr, false);
  if (!parsed.is_object()) throw Error("not a JSON object");
  return parsed;
}

template <class T>
T decoded(const json& from) {
  T value;
  Decoder::decode(from, value);
  return value;
}

void requireName(bool legal, std::string_view name, std::string_view kind) {
  if (!legal) throw Error(fmt::format("\"{}\" is not a legal {}", excerpt(name, 60), kind));
}

void requireLegal(const Defect& defect) {
  requireName(isFindingName(defect.name), defect.name, "finding name");
  for (const std::string& pattern : defect.patterns) requireName(isPattern(pattern), pattern, "pattern");
}

void normalise(Expectations& expectations) {
  for (auto& [name, expected] : expectations.baseline) {
    if (expected.signatures) reports::normalise(*expected.signatures);
  }
  for (auto& [name, defect] : expectations.defects) {
    defect.name = name;
    requireLegal(defect);
  }
  expectations.hasBaseline |= !expectations.baseline.empty();  // format 1 does not say
}

CaseResult caseResultFrom(const json& from) {
  require(from.contains("case") && from.contains("status"), "a case and its status");
  auto result = decoded<CaseResult>(from);
  normalise(result);
  return result;
}

}  // namespace

void normalise(std::vector<Signature>& signatures) {
  for (const auto& [place, kind, finding] : signatures) {
    requireName(isPlace(place), place, "place");
    requireName(kind.empty() || isKind(kind), kind, "kind of failure");
    requireName(finding.empty() || isFindingName(finding), finding, "finding name");
  }
  std::ranges::sort(signatures);
  signatures.erase(std::unique(signatures.begin(), signatures.end()), signatures.end());
}

void normalise(CaseResult& result) {
  requireName(isCaseName(result.name), result.name, "case name");
  for (const Finding& finding : result.findings) {
    requireLegal(finding);
  }
  requireName(result.programs.empty() || isWord(result.programs, ""), result.programs, "digest");
  requireSeconds(result.seconds);
  normalise(result.signatures);
}

std::string toJson(const CaseResult& result) { return Encoder::encode(result).dump(); }

std::string toJson(const Finding& finding) { return Encoder::encode(finding).dump(); }

std::string toJson(const Expectations& expectations) { return Encoder::encode(expectations).dump(); }

std::string toJson(const Identity& identity) { return Encoder::encode(identity).dump(); }

std::string toJson(const Opening& opening) {
  json object = Encoder::encode(opening);
  object["format"] = opening.format;
  return object.dump();
}

std::string toJson(const Recheck& recheck) { return json{{"recheck", Encoder::encode(recheck)}}.dump(); }

std::string toJson(const Closing& closing) { return json{{"end", Encoder::encode(closing)}}.dump(); }

CaseResult caseResultFromJson(std::string_view text) { return caseResultFrom(parse(text)); }

Finding findingFromJson(std::string_view text) {
  auto finding = decoded<Finding>(parse(text));
  requireLegal(finding);
  return finding;
}

Expectations expectationsFromJson(std::string_view text) {
  auto expectations = decoded<Expectations>(parse(text));
  normalise(expectations);
  return expectations;
}

Identity identityFromJson(std::string_view text) { return decoded<Identity>(parse(text)); }

Opening openingFromJson(std::string_view text) {
  const json object = parse(text);
  const auto format = object.find("format");
  require(format != object.end() && format->is_number_unsigned() && *format != 0,
          "the header of a texcoord-cts results file");
  if (*format > kFormat) {
    throw Error(fmt::format("written in format {} by a newer texcoord-cts; this one reads up to format {}",
                            format->dump(), kFormat));
  }
  auto opening = decoded<Opening>(object);
  opening.format = format->get<int>();
  require(opening.header.shard >= 1 && opening.header.shard <= opening.header.shards,
          "a shard from 1 to the number of shards");
  for (const CaseInfo& info : opening.header.cases)
    requireName(isCaseName(info.name), info.name, "case name");
  normalise(opening.expectations);
  return opening;
}

Record recordFromJson(std::string_view text) {
  const json object = parse(text);
  if (const auto end = object.find("end"); end != object.end()) return decoded<Closing>(*end);
  if (const auto recheck = object.find("recheck"); recheck != object.end()) return decoded<Recheck>(*recheck);
  return caseResultFrom(object);
}

}  // namespace texcoord::reports
