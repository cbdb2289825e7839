// The catalogue, and the reading of TEXCOORD_FAULT.
#include "tests/faults/driver/fault.h"

#include <fnmatch.h>

#include <cstdlib>
#include <sstream>

namespace faulty {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);)
    if (!part.empty()) parts.push_back(part);
  return parts;
}

std::map<std::string, Fault>& catalogue() {
  static std::map<std::string, Fault> faults;
  return faults;
}

double number(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end) refuse("'" + text + "' is not a number");
  return value;
}

void setParameter(Scope& scope, const std::string& parameter) {
  static const std::set<std::string> kMoments{"", "begin", "outside", "list", "list-begin"};
  const std::string key = parameter.substr(0, parameter.find('='));
  const std::string value = parameter.substr(std::min(key.size() + 1, parameter.size()));
  if (key == "entry")
    scope.entry = value;
  else if (key == "set")
    scope.set = value == "any" ? std::nullopt : std::optional<GLuint>(number(value));
  else if (key == "when" && kMoments.contains(value))
    scope.when = value;
  else if (key == "after")
    scope.after = number(value);
  else if (key == "n")
    scope.n = number(value);
  else if (key == "on")
    install(value);
  else if (key != "api")  // which only tells the proof where the fault applies
    refuse("bad parameter '" + parameter + "'");
}

}  // namespace

bool Scope::names(const std::string& function) const {
  return fnmatch(entry.c_str(), function.c_str(), FNM_EXTMATCH) == 0;
}

bool Scope::holdsNow() const {
  const Context& c = context();
  const bool now = when.empty() || (when == "begin" && c.inPrimitive() && !c.listMode) ||
                   (when == "outside" && c.idle()) || (when == "list" && c.listMode && !c.inPrimitive()) ||
                   (when == "list-begin" && c.compiledPrimitive);
  return now && (after == 0 || ++*calls_ > after);
}

bool Scope::covers(const Write& write) const {
  return covers(write.set()) && names(write.entry) && holdsNow();
}

Faults::Faults(std::initializer_list<Fault> faults) {
  for (const Fault& fault : faults)
    if (!catalogue().emplace(split(fault.name, ':').front(), fault).second)
      refuse(std::string(fault.name) + " is declared twice");
}

void install(const std::string& list) {
  static std::set<std::string> installed;
  for (const std::string& request : split(list, ',')) {
    if (!installed.insert(request).second) continue;
    const std::string name = request.substr(0, request.find(':'));
    const auto found = catalogue().find(name);
    if (found == catalogue().end()) refuse("no fault is called '" + name + "'");
    Scope scope;
    for (const std::string& parameters : {std::string(found->second.name), request})
      for (const std::string& parameter : split(parameters.substr(name.size()), ':'))
        setParameter(scope, parameter);
    found->second.install(scope);
  }
}

}  // namespace faulty

// A line for each fault: name with defaults, rule and description, separated by tabs.
extern "C" const char* texcoord_fault_catalogue() {
  static std::string text;
  text.clear();
  for (const auto& [name, fault] : faulty::catalogue())
    text += std::string(fault.name) + '\t' + fault.rule + '\t' + fault.description + '\n';
  return text.c_str();
}
