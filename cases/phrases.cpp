#include "cases/phrases.h"

#include "harness/compile/compiler.h"

namespace texcoord::cases {

std::vector<const Setter*> settersOf(const Case& c, SetterFilter filter) {
  std::vector<const Setter*> setters;
  for (const int size : {4, 3, 2, 1}) {
    for (const Setter& setter : allSetters()) {
      if (setter.size == size && filter(setter) && c.capabilities.has(setter.feature))
        setters.push_back(&setter);
    }
  }
  return setters;
}

Command positiveSample(const Setter& setter, int set, int salt) {
  Command command = call(setter, set, {}, setter.type == Type::Packed);
  for (int i = 0; i < 4; ++i) {
    command.values[i] =
        2 + (3 * set + 7 * salt + 23 * i) % 97 + (takesFractions(setter.type) ? (2 * i + 1) / 16.0 : 0);
  }
  if (setter.type == Type::Packed) command.values[3] = 2 + (set + salt) % 2;
  return command;
}

Command sample(const Setter& setter, int set, int salt) {
  Command command = positiveSample(setter, set, salt);
  if (setter.type == Type::Packed && (set + salt) % 3 == 1) return command;
  command = command.with(field::isUnsigned, false);
  command.values[(set + salt) % 4] *= -1;
  if (setter.type == Type::Packed) command.values[3] = -1 - (set + salt) % 2;
  return command;
}

Command preset(int set) { return set4(set, {200.0 + set, 300.0 + set, 400.0 + set, 500.0 + set}); }

Command floatArray(int set, Source source) {
  return array(set, Type::Float, 4, positiveSample(plainSetter(4), set, 5).values, source);
}

Program forEach(const std::vector<int>& numbers, const std::function<Program(int)>& phrase) {
  Program program;
  for (const int number : numbers) program += phrase(number);
  return program;
}

Program presetAll(const Case& c) {
  return forEach(c.sets(), [](int set) { return Program{preset(set)}; });
}

Program queryAll(const Case& c) {
  return forEach(c.sets(), [](int set) { return Program{query(set)}; });
}

Program queryAllRaster(const Case& c) {
  return forEach(c.sets(), [](int set) { return Program{queryRaster(set)}; });
}

Program writeWatched(const Case& c, int salt, const Setter& setter) {
  return forEach(c.watchedSets(), [&](int set) { return Program{sample(setter, set, salt)}; });
}

const std::vector<Primitive>& primitives() {
  static const std::vector<Primitive> kPrimitives = {{GL_POINTS, "points"},
                                                     {GL_LINES, "lines"},
                                                     {GL_LINE_STRIP, "line-strip"},
                                                     {GL_TRIANGLES, "triangles"},
                                                     {GL_TRIANGLE_STRIP, "triangle-strip"},
                                                     {GL_TRIANGLE_FAN, "triangle-fan"},
                                                     {GL_QUADS, "quads"},
                                                     {GL_QUAD_STRIP, "quad-strip"},
                                                     {GL_POLYGON, "polygon"}};
  return kPrimitives;
}

Command corner(GLenum primitive, int index) {
  return vertexAt(
      arrayPosition(index % kRingSize, primitive == GL_TRIANGLE_STRIP || primitive == GL_QUAD_STRIP));
}

Phrase primitiveAfterEach(GLenum mode, int vertices, const std::function<Program(int)>& before) {
  return primitive(mode, forEach(upTo(vertices), [&](int i) { return Phrase{before(i), corner(mode, i)}; }));
}

Phrase plainPrimitive(GLenum mode, int vertices) {
  return primitiveAfterEach(mode, vertices, [](int) { return Program(); });
}

Program pointAfterEach(const Case& c, const std::vector<Program>& phrases) {
  const bool es = c.capabilities.has(Feature::Es);
  const int count = static_cast<int>(phrases.size());
  Program program = {es ? positions() : begin(GL_POINTS)};
  for (int i = 0; i < count; ++i) {
    // Each array draw is one point shorter than the last, whose final point stays visible.
    constexpr int kPerRow = 15;
    program +=
        phrases[i] + Program{es ? draw(GL_POINTS, count - i)
                             : count <= kRingSize
                                 ? vertex(i)
                                 : vertexAt(pixelPosition(6 + 8 * (i % kPerRow), 6 + 8 * (i / kPerRow)))};
  }
  return es ? program : program + Program{end()};
}

Program Watcher::around(const Case& c, const Phrase& body, GLenum primitive) const {
  if (stage == Stage::Glsl)
    return seenBy(watch(Observer::TransformFeedback, c.watchedBits(), stage, dimensionOf(primitive) - 1),
                  body);
  if (onlyFeedback || primitive != GL_POINTS) return seenBy(watch(Observer::Feedback, 1), body);
  return seenBy(watch(Observer::Fragments, c.watchedBits()), body);
}

void addWatched(Suite& suite, const std::string& name, const std::vector<Rule>& rules,
                const std::string& description, const std::function<void(Case&, const Watcher&)>& body,
                const std::vector<const Watcher*>& watchers) {
  for (const Watcher* watcher : watchers) {
    std::vector<Rule> cited = rules;
    // Feedback is the claim only beside a case for fixed function. Else another observer may stand in for it.
    if (watcher == &kFeedback && std::ranges::contains(watchers, &kFixed)) cited.push_back(Rule::Fbk1);
    if (watcher == &kShader) cited.push_back(Rule::Sh1);
    suite.add(name + '/' + watcher->name, cited, description, [=](Case& c) { body(c, *watcher); });
  }
}

Program textured(int set, const Phrase& body, Lookup lookup, Stage stage) {
  return seenBy(watch(Observer::Texels, 1 << set, stage, lookup), body);
}

}  // namespace texcoord::cases
