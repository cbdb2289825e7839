// The unanchored regular expressions of skips and flakes.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace texcoord::reports {

// Reads a file of them, one a line. `source` names the text in errors.
std::vector<std::string> parsePatterns(std::string_view text, std::string_view source);

// Throws Error unless this is a regular expression.
void requirePattern(const std::string& pattern);

class Patterns {
 public:
  explicit Patterns(const std::vector<std::string>& patterns);
  ~Patterns();

  bool match(const std::string& name) const;

 private:
  std::vector<std::unique_ptr<re2::RE2>> compiled_;
};

}  // namespace texcoord::reports
