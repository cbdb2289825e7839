// Fits a subcase to what the context has, and to the observers that work on it.
#pragma once

#include <functional>
#include <span>

#include "harness/observe/controls.h"
#include "harness/suite/case.h"

namespace texcoord {

// Why a subcase cannot run. Neither is set if it can.
struct Obstacle {
  std::string_view lack;
  const Control* broken = nullptr;
  const Control* missed = nullptr;  // it runs, but without a reading of other state that needs this

  explicit operator bool() const { return !lack.empty() || broken != nullptr; }
};

// An observer that is lacking or broken gives way to others that can show the same, unless the case's rules,
// `claimed`, are about that observer. `passes` runs a control, once in each run.
Obstacle prepareSubcase(Subcase& subcase, const Capabilities& capabilities,
                        const std::function<bool(const Control&)>& passes, std::span<const Rule> claimed,
                        bool ofControl = {});

}  // namespace texcoord
