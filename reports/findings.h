// The findings of a run, each gathered from its mentions in results.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/result.h"

namespace texcoord::reports {

using Findings = std::map<std::string, Finding>;

// Adds what a mention says that is not yet known. Gives whether there was any such thing.
bool addMention(Findings& findings, const Finding& mention);

// Whether two defects that were triaged apart are one.
bool isSameDefect(const Defect& first, const Defect& second);

// Format 1 has no titles, so there it says what was wrong.
std::string titleOf(const Finding& finding);
std::string disagreementLine(const std::string& what, const std::string& expected,
                             const std::string& observed);

// Format 1 does not say which finding explains which place, so there each may explain any.
std::vector<Signature> signaturesOf(const CaseResult& result, const std::string& finding);

// "a:GetFloatv:1 (stale)"
std::string placeAndKind(const Signature& signature);

}  // namespace texcoord::reports
