// What reports/ throws, and the exit statuses that it decides.
#pragma once

#include <stdexcept>

namespace texcoord::reports {

// A file that cannot be read, written or accepted. The message is fit to print as it is.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr int kExitExpected = 0;
inline constexpr int kExitUnexpected = 1;
inline constexpr int kExitNotTested = 2;  // also for an incomplete run, and for every Error

}  // namespace texcoord::reports
