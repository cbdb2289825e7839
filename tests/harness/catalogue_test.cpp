// The tables that cases are generated from, and the cases themselves.
#include <gtest/gtest.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <set>

#include "harness/compile/compiler.h"
#include "harness/suite/case.h"
#include "harness/suite/engine.h"
#include "tests/harness/contexts.h"

namespace texcoord {
namespace {

const pugi::xml_document& registry() {
  static pugi::xml_document document;
  if (!document.first_child()) document.load_file(TEXCOORD_REGISTRY);
  return document;
}

std::string signatureOf(const Setter& setter) {
  const std::map<Type, std::string> types = {{Type::Float, "GLfloat"}, {Type::Double, "GLdouble"},
                                             {Type::Int, "GLint"},     {Type::Short, "GLshort"},
                                             {Type::Byte, "GLbyte"},   {Type::Half, "GLhalfNV"},
                                             {Type::Fixed, "GLfixed"}, {Type::Packed, "GLuint"}};
  const bool packed = setter.type == Type::Packed;
  const int elements = packed ? 1 : setter.size;
  std::string signature = packed ? "GLenum GLenum " : "GLenum ";
  if (setter.form == Form::Vector) return signature + types.at(setter.type) + std::to_string(elements) + ' ';
  for (int i = 0; i < elements; ++i) signature += types.at(setter.type) + ' ';
  return signature;
}

TEST(Setters, AreThoseOfTheRegistry) {
  std::map<std::string, std::string> registered;
  for (const pugi::xml_node command : registry().child("registry").child("commands")) {
    const std::string name = command.child("proto").child_value("name");
    if (!RE2::PartialMatch(name, "^glMultiTexCoordP?[1-4]")) continue;
    for (const pugi::xml_node parameter : command.children("param"))
      registered[name] +=
          parameter.child_value("ptype") + std::string(parameter.attribute("len").value()) + ' ';
  }
  std::map<std::string, std::string> ours;
  for (const Setter& setter : allSetters()) {
    if (!setter.hasTarget) continue;
    ours.emplace(setter.name, signatureOf(setter));
    EXPECT_EQ(setter.name[setter.name.find_first_of("1234")] - '0', setter.size) << setter.name;
  }
  EXPECT_EQ(ours, registered);
  EXPECT_EQ(ours.size(), 97);
}

std::set<std::string> settersPromisedBy(const Capabilities& capabilities) {
  std::set<std::string> names;
  for (const Setter& setter : allSetters()) {
    if (setter.hasTarget && capabilities.has(setter.feature)) names.emplace(setter.name);
  }
  return names;
}

std::set<std::string> settersRequiredBy(const std::string& name) {
  std::set<std::string> names;
  const std::string path = "//*[@name='" + name + "']/require/command/@name";
  for (const pugi::xpath_node& node : registry().select_nodes(path.c_str())) {
    if (RE2::PartialMatch(node.attribute().value(), "^glMultiTexCoordP?[1-4]"))
      names.emplace(node.attribute().value());
  }
  return names;
}

TEST(Setters, ArePromisedAsTheRegistrySays) {
  std::set<std::string> core = settersRequiredBy("GL_VERSION_1_3");
  EXPECT_EQ(core.size(), 32);
  EXPECT_EQ(settersPromisedBy(contextOf("1.3", false)), core);
  EXPECT_EQ(settersPromisedBy(contextOf("OpenGL ES-CM 1.1", false)),
            settersRequiredBy("GL_VERSION_ES_CM_1_0"));
  for (const char* extension : {"GL_ARB_multitexture", "GL_NV_half_float", "GL_OES_byte_coordinates",
                                "GL_OES_fixed_point", "GL_ARB_vertex_type_2_10_10_10_rev"}) {
    std::set<std::string> expected = settersRequiredBy(extension);
    expected.insert(core.begin(), core.end());
    const auto advertises = [&](std::string_view name) { return name == extension; };
    EXPECT_EQ(settersPromisedBy(capabilitiesOf("2.1", false, false, advertises)), expected) << extension;
  }
  core.merge(settersRequiredBy("GL_VERSION_3_3"));
  EXPECT_EQ(settersPromisedBy(contextOf("3.3", false)), core);
  EXPECT_TRUE(settersPromisedBy(capabilitiesOf("4.6", false, true, [](auto) { return true; })).empty());
}

TEST(Rules, EachRequiredOneHasACaseOrAReason) {
  std::set<std::string> cited;
  for (const reports::CaseInfo& info : caseCatalogue()) cited.insert(info.rules.begin(), info.rules.end());
  std::vector<std::string> untested;
  for (const reports::RuleInfo& rule : ruleCatalogue()) {
    EXPECT_NE(cited.contains(rule.id), !rule.untested.empty()) << rule.id;
    if (rule.category == "required" && !cited.contains(rule.id)) untested.push_back(rule.id);
  }
  EXPECT_EQ(untested, std::vector<std::string>{"CTX-4"});
}

TEST(Cases, HaveUniqueNamesThatRunnersCanParse) {
  std::set<std::string> names;
  for (const reports::CaseInfo& info : caseCatalogue()) {
    EXPECT_TRUE(RE2::FullMatch(info.name, R"(\w+\.[\w/]+)")) << info.name;
    EXPECT_TRUE(names.insert(info.name).second) << info.name;
    EXPECT_FALSE(info.description.empty()) << info.name;
  }
  for (const CaseDefinition& definition : allCases())
    EXPECT_FALSE(definition.rules.empty()) << definition.name;
}

// An illegal program would end a run on a driver that we have never met.
TEST(Cases, AreLegalInEveryKindOfContext) {
  struct Kind {
    const char* version;
    bool extensions;
    int sets;
    int units;
  };
  for (const auto& [version, extensions, sets, units] :
       {Kind{"4.6", true, 32, 4}, Kind{"3.0", false, 2, 2}, Kind{"2.1", true, 3, 2}, Kind{"1.2", true, 2, 2},
        Kind{"1.3", false, 1, 1}, Kind{"OpenGL ES-CM 1.1", true, 2, 2}}) {
    Capabilities capabilities = contextOf(version, extensions);
    capabilities.sets = capabilities.reportedSets = sets;
    capabilities.units = units;
    capabilities.selectableUnits = sets + 1;
    for (const CaseDefinition& definition : allCases()) {
      Case planned(capabilities, 1);
      definition.body(planned);
      for (const Subcase& subcase : planned.subcases) {
        const auto supported = [&](const Command& command) { return lackOf(command, capabilities).empty(); };
        EXPECT_TRUE(!std::ranges::all_of(subcase.program, supported) ||
                    isLegal(subcase.program, capabilities))
            << definition.name << ' ' << subcase.label << " on " << version;
      }
    }
  }
}

}  // namespace
}  // namespace texcoord
