// The rules, each a paraphrase of the Khronos texts. Ids are stable: add new ones, never renumber.
// RULE(name, id, class, applies, source, statement). docs/rules.md explains the terms.
// clang-format off
#include "harness/program/rules/setters.inc"
#include "harness/program/rules/vertices.inc"
#include "harness/program/rules/stages.inc"
#include "harness/program/rules/prerequisites.inc"
