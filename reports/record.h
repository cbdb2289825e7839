// The lines of results.jsonl: an opening, lines for cases and rechecks, and a closing each time that a run
// ends.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>

#include "reports/codec.h"
#include "reports/expectations.h"

namespace texcoord::reports {

inline constexpr int kFormat = 2;
inline constexpr std::size_t kLongestLine = std::size_t{64} << 20;

struct Opening {
  Header header;
  Expectations expectations;
  int format = kFormat;  // in which it was read
};

struct Closing {
  double seconds = 0;
  std::string cutShort;
  bool failFast = false;  // it was cut short because it had met something unexpected
};

// Sorts the signatures, and throws Error for a result whose line no reader would take.
void normalise(CaseResult& result);
void normalise(std::vector<Signature>& signatures);

std::string toJson(const Opening& opening);
std::string toJson(const Recheck& recheck);
std::string toJson(const Closing& closing);

Opening openingFromJson(std::string_view text);
using Record = std::variant<CaseResult, Recheck, Closing>;
Record recordFromJson(std::string_view text);

}  // namespace texcoord::reports
