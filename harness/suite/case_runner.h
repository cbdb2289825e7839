#pragma once

#include "harness/suite/case.h"
#include "harness/suite/laboratory.h"

namespace texcoord {

// Runs a case in a fresh context, after the controls of its observers.
reports::CaseResult runCase(Laboratory& laboratory, const CaseDefinition& definition);

std::string caseNameOf(const Control& control);
const reports::CaseResult& resultOfControl(Laboratory& laboratory, const Control& control);

}  // namespace texcoord
