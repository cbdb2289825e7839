// The lines of results.jsonl: an opening, a line per case, and a closing each time that a run ends.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>

#include "reports/codec.h"
#include "reports/expectations.h"

namespace texcoord::reports {

inline constexpr int kFormat = 1;
inline constexpr std::size_t kLongestLine = std::size_t{64} << 20;

struct Opening {
  Header header;
  Expectations expectations;
};

struct Closing {
  double seconds = 0;
  std::string cutShort;
};

// Sorts the places, and throws Error for a result whose line no reader would take.
void normalise(CaseResult& result);

std::string toJson(const Opening& opening);
std::string toJson(const Closing& closing);

Opening openingFromJson(std::string_view text);
std::variant<CaseResult, Closing> recordFromJson(std::string_view text);

}  // namespace texcoord::reports
