// Failures and findings in plain text, as the terminal and junit.xml give them.
#pragma once

#include <string>
#include <string_view>

#include "reports/defect_states.h"

namespace texcoord::reports {

// An indented line of a label and its value; empty without a value.
std::string field(std::string_view label, std::string_view value);

// One line on why a case did not pass.
std::string headline(const AssessedCase& assessed);

// The calls, expected beside observed, the rule and the command that reruns it, each line indented.
std::string explain(const Failure& failure);
std::string explain(const AssessedFinding& assessed, const Header& header);

}  // namespace texcoord::reports
