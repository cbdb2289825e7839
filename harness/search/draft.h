// A program in the making, which is legal as far as it goes.
#pragma once

#include <functional>

#include "harness/model/model.h"

namespace texcoord {

class Draft {
 public:
  explicit Draft(const Capabilities& capabilities) : fresh_(capabilities) {}

  // False, and nothing changes, if the command may not come next.
  bool add(const Command& command);
  // Takes back what `write` adds, unless it returns true and the program could end after it.
  bool attempt(const std::function<bool()>& write);
  // Closes what is open, and starts again. Primitives, lists and loops must have been closed.
  Program finish();

  const Model& model() const { return model_; }
  int size() const { return static_cast<int>(program_.size()); }
  bool watching() const;

 private:
  Program closing() const;

  const Model fresh_;
  Model model_ = fresh_;
  Model saved_ = fresh_;  // these two are kept for their memory
  Model trial_ = fresh_;
  Program program_;
  std::vector<Op> closers_;  // of what is open, other than lists and pushes
};

}  // namespace texcoord
