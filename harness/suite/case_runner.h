#pragma once

#include "harness/observe/controls.h"
#include "harness/suite/case.h"
#include "harness/suite/laboratory.h"

namespace texcoord {

// A listed case, or one of `explore`.
std::optional<CaseDefinition> findCase(const std::string& name);

// Runs a case in a fresh context, after the controls of its observers. The context stays for triage.
RawResult runCase(Laboratory& laboratory, const CaseDefinition& definition);

std::string caseNameOf(const Control& control);
const RawResult& resultOfControl(Laboratory& laboratory, const Control& control);
// Its own observer, or that of a control that it leans on; empty if it works.
std::string brokenObserverBehind(Laboratory& laboratory, const Control& control);

}  // namespace texcoord
