// Scripts as C.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "harness/script/script.h"

namespace texcoord {

std::string cNumber(double value);

// With a round, a loop's counter is replaced by its value.
std::string statementOf(const Script& script, const Step& step, std::optional<int> round = {});

// The variables and helper functions that the steps use.
std::string declarationsOf(const Script& script, std::span<const Step> steps);

// For each enumerant of the steps that the headers of ES 1.1 have only with the suffix OES, a #define.
std::string oesAliasesOf(const Script& script, std::span<const Step> steps);

// A USE(...) for each GL function that the steps call.
std::string loadsOf(std::span<const Step> steps);

}  // namespace texcoord
