// Runs calls whose outcome is undefined in a disposable process, and classifies what the driver does.
#pragma once

#include "harness/suite/case.h"
#include "harness/suite/tally.h"

namespace texcoord {

class Prober {
 public:
  Prober(Laboratory& laboratory, Tally& tally) : laboratory_(laboratory), tally_(tally) {}

  void probe(const Subcase& subcase);
  // Notes how the calls were treated.
  void finish();

 private:
  Laboratory& laboratory_;
  Tally& tally_;
  std::map<std::string_view, int> treatments_;
  Rule rule_ = Rule::Tgt5;
  int endings_ = 0;
};

}  // namespace texcoord
