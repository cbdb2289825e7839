// Every legal sequence of a length.
#pragma once

#include <functional>

#include "harness/search/alphabet.h"

namespace texcoord {

struct Space {
  View view;
  std::string_view letters;
  int length;
  std::string prefix;  // only sequences that start so
};

// `visit` gets each sequence as a word and as a whole program, legal in a fresh context; it returns
// false to stop.
void enumerate(const Space& space, const Capabilities& capabilities,
               const std::function<bool(std::string_view word, const Program& program)>& visit);

// The first `depth` letters of the space's sequences, and perhaps of a few more that cannot be completed.
std::vector<std::string> prefixesOf(const Space& space, int depth, const Capabilities& capabilities);

}  // namespace texcoord
