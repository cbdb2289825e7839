// The extension list, as one string and by index.
#include <sstream>

#include "tests/faults/driver/funnels.h"

namespace faulty {
namespace {

struct Extensions {
  std::vector<std::string> names;
  std::string joined;
};

const Extensions& extensions() {
  static const PerContext<Extensions> cached;
  if (!cached->names.empty()) return *cached;
  std::set<std::string> names = addedExtensions;
  const auto* real = reinterpret_cast<const char*>(REAL(glGetString)(GL_EXTENSIONS));
  std::istringstream words(real ? real : "");
  for (std::string name; words >> name;) names.insert(name);
  for (const std::string& name : names) {
    if (droppedExtensions.contains(name)) continue;
    cached->names.push_back(name);
    cached->joined += name + ' ';
  }
  return *cached;
}

const GLubyte* bytes(const std::string& text) { return reinterpret_cast<const GLubyte*>(text.c_str()); }

}  // namespace

std::set<std::string> addedExtensions{"GL_OES_byte_coordinates", "GL_OES_fixed_point"};
std::set<std::string> droppedExtensions;

void offerExtensions() {
  HOOK(glGetString).wrap([](auto& next, GLenum name) {
    const GLubyte* real = next(name);
    return real && name == GL_EXTENSIONS ? bytes(extensions().joined) : real;
  });
  HOOK(glGetStringi).wrap([](auto& next, GLenum name, GLuint index) {
    const auto& names = extensions().names;
    return name == GL_EXTENSIONS && index < names.size() ? bytes(names[index]) : next(name, index);
  });
  HOOK(glGetIntegerv).after([](GLenum name, GLint* output) {
    if (name == GL_NUM_EXTENSIONS) *output = extensions().names.size();
  });
}

}  // namespace faulty
