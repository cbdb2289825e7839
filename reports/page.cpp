#include "reports/page.h"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "page_assets.h"
#include "reports/files.h"
#include "reports/page_data.h"
#include "reports/summary.h"

namespace texcoord::reports {
namespace {

using nlohmann::json;

std::string page(const std::string& plainText, const json& runs) {
  pugi::xml_document fallback;
  fallback.append_child("pre").text().set(plainText.c_str());
  std::ostringstream withoutScripts;
  fallback.first_child().print(withoutScripts, "", pugi::format_raw);

  // In a script element "<" is the only character that HTML gives a meaning, and JSON can spell it otherwise.
  std::string escaped;
  for (const char c : runs.dump()) {
    c == '<' ? escaped += "\\u003c" : escaped += c;
  }
  return fmt::format(fmt::runtime(kPageShell), fmt::arg("style", kPageStyle), fmt::arg("script", kPageScript),
                     fmt::arg("fallback", withoutScripts.str()), fmt::arg("data", escaped));
}

json columnData(const Column& column) {
  constexpr std::array kKinds = {"regression", "newly tested", "fix", "other"};
  json data = pageData(*column.run, column.comparison.assessment);
  data["name"] = shown(column.folder);
  data["earlierNames"] = column.comparison.earlierNames;
  for (const auto& [name, change] : column.comparison.cases) {
    data["changes"][name] = {{"kind", kKinds.at(static_cast<std::size_t>(change.kind))},
                             {"text", change.text}};
  }
  return data;
}

}  // namespace

std::string reportPage(const RecordedRun& run, const Assessment& assessment) {
  json runs = json::array();
  runs.push_back(pageData(run, assessment));
  return page(summary(run, assessment, {}), runs);
}

std::string comparisonPage(const std::vector<Column>& columns) {
  json runs = json::array();
  for (const Column& column : columns) runs.push_back(columnData(column));
  return page("This page needs JavaScript. `texcoord-cts compare` prints the same changes.", runs);
}

}  // namespace texcoord::reports
