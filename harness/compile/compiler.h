// Turns a program into GL calls, and into the checks that the model sets on their results.
#pragma once

#include "harness/compile/reset.h"
#include "harness/model/model.h"
#include "harness/observe/observer.h"

namespace texcoord {

struct Check {
  Command through;
  // Either numbers in a storage...
  Site site;
  Storage storage = Storage::Floats;
  Expectation expected;
  bool valuesKnown = true;
  bool guardsRest = false;    // the buffer past the values must keep its markers
  bool lessPrevious = false;  // judge the difference from Storage::Previous
  // ...or a drawing.
  int drawing = -1;
};

// What the context lacks for a command, its observer's needs included; empty if nothing.
std::string_view lackOf(const Command& command, const Capabilities& capabilities);
// Applies a command to a model if it is well formed, supported, legal and can be judged.
bool admit(Model& model, const Command& command, int index = 0);
// Whether a whole program can be run and judged in a fresh context.
bool isLegal(const Program& program, const Capabilities& capabilities);

class Compiler {
 public:
  explicit Compiler(const Capabilities& capabilities) : model_(capabilities), bench_(gl_, capabilities) {}
  Compiler(const Compiler&) = delete;

  // Continues from the state that the last program left. Throws std::logic_error for an illegal program.
  void compile(const Program& program);

  const Script& script() const { return gl_; }
  const Check& check(const Step& step) const { return checks_[step.operand]; }
  const Drawing& drawing(const Check& check) const { return drawings_[check.drawing]; }
  Model& model() { return model_; }
  int objects() const { return bench_.objects(); }

 private:
  // What the model held before the command.
  struct Before {
    int activeUnit;
    int clientUnit;
    bool textureMode;
    PendingError error;
    std::array<std::uint8_t, 2> maps;
    std::uint8_t generated;  // in the set of a TexGen
  };

  bool has(Feature feature) const { return model_.capabilities().has(feature); }
  void emit(const Command& command);
  void emitSetter(const Command& command);
  void emitPosition(Function& two, Function& four, const Vec4& position);
  void emitVertex(const Command& command);
  void emitImage(Image image);
  void emitPause(Pause pause);
  void emitWatch(const Command& command);
  void emitCollect();
  void selectUnit(int unit);

  // In compile_checks.cpp.
  void emitQuery(const Command& command);
  void emitQueryState(const Command& command);
  void emitCheckError(const Command& command);
  void emitMisuse(const Command& command);
  Storage emitGet(Getter getter, const Argument& name, int index = 0);
  Check& addCheck(const Command& through, Symptom symptom, Storage storage, const Expectation& expected);
  void expectUntouched(const Command& through, Storage storage);
  void expectLimit(const Command& through, int lowest, int highest, Rule rule);

  // In compile_arrays.cpp.
  void emitArray(const Command& command);
  void emitDisableArray(const Command& command);
  void emitPositions(const Command& command);
  void emitAttributeArray(const Command& command);
  template <typename Point>
  void pointAtPositions(bool inBuffer, bool zigzag, Point point);
  void fillBuffer(const Argument& target, int buffer, const Argument& data);
  void selectClientUnit(int unit, bool always = false);
  Argument arrayObject();

  // In compile_draws.cpp.
  void emitDraw(const Command& command);
  void captureCountsFor(const Program& program);
  int capturedCount(int vertices);
  void emitRestartState(const Command& draw, bool enable);

  // In compile_transforms.cpp.
  void emitMatrix(const Command& command);
  void emitMatrixChange(const Command& command);
  void emitModelview(bool tilted);
  void emitTexGen(const Command& command);

  // In compile_state.cpp.
  void emitSetState(const Command& command);
  void emitSprite(const Command& command);
  void emitSwitch(Switch which, bool enable);
  void emitClipPlane(ClipPlane plane);
  void emitEnable(const Argument& capability, bool enable);

  // In compile_evaluators.cpp.
  void emitMap(int dimensions, int size, bool enable = true);
  void emitDisableMaps();
  void emitEvaluation(const Command& command);

  Model model_;
  Script gl_;
  Workbench bench_;
  Before before_ = {};
  std::vector<Check> checks_;
  std::vector<Drawing> drawings_;  // kept between programs for their memory
  int drawingsUsed_ = 0;
};

Argument primitiveName(int primitive);
Element elementOf(Type type);

}  // namespace texcoord
