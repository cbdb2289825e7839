// Results as JSON text: one line each, without the newline. All text is cleaned in both directions.
#pragma once

#include <string>
#include <string_view>

#include "reports/error.h"
#include "reports/expectations.h"
#include "reports/result.h"

namespace texcoord::reports {

std::string toJson(const CaseResult& result);
std::string toJson(const Finding& finding);
std::string toJson(const Identity& identity);
std::string toJson(const Expectations& expectations);

// These throw Error for anything that toJson cannot have written. Images come back in Image::png.
CaseResult caseResultFromJson(std::string_view text);
Finding findingFromJson(std::string_view text);
Identity identityFromJson(std::string_view text);
Expectations expectationsFromJson(std::string_view text);

}  // namespace texcoord::reports
