// How statuses, cases, findings and places are spelt.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "reports/result.h"

namespace texcoord::reports {

std::string_view statusName(Status status);
// In any letter case.
std::optional<Status> statusNamed(std::string_view name);

// Fail, Crash or Timeout.
bool isFailure(Status status);
// A failure or, under --strict, a warning.
bool isUnsuccessful(Status status, bool strict);
// Crash, Timeout or Missing.
bool endedEarly(Status status);
// Neither Skip nor Missing.
bool isTested(Status status);

// These names go unquoted into CSV files, commands and file names.
bool isCaseName(std::string_view name);
bool isFindingName(std::string_view name);
bool isPlace(std::string_view place);
bool isKind(std::string_view kind);
bool isPattern(std::string_view pattern);

// The case that checks an observer.
std::string controlOf(std::string_view observer);

// "Values" of "Values.Range/2fv".
std::string_view checkOf(std::string_view caseName);

}  // namespace texcoord::reports
