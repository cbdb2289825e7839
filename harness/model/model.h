// The reference model: what the specification allows after each command. It calls no GL.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "harness/model/drawing.h"

namespace texcoord {

inline constexpr int kMostPushes = 16;  // the least depth that GL promises

struct PendingError {
  GLenum code = GL_NO_ERROR;
  Rule rule = Rule::Err1;
  Certainty certainty = Certainty::Required;
};

struct ArrayObject {
  bool positions = false;
  std::uint32_t enabled = 0;     // a bit for each set
  std::vector<Command> sources;  // by set: the Array command in force
};

struct SavedAttributes {
  Mask mask;
  int activeUnit;
};

struct ContextState {
  std::vector<Coordinates> current;
  std::vector<Coordinates> raster;
  std::vector<Coordinates> others;  // by State, then the generic attributes
  std::array<Transform, kMostSets> transforms;
  std::optional<Position> rasterPosition;  // empty while unknown
  int activeUnit = 0;
  int clientUnit = 0;
  std::vector<SavedAttributes> pushes;
  std::vector<Coordinates> pushedSets;  // current then raster, for each push that saved them
  int clientPushes = 0;
  std::array<ArrayObject, 2> arrayObjects;
  int boundArrayObject = 0;
  std::array<std::uint8_t, 2> maps = {};  // by dimensions: bit 0 for the vertex map, then one for each size
  PendingError error;
  int listOwner = 0;  // the context whose lists it sees
  bool forwardCompatible = false;
  bool flatShading = false;

  const ArrayObject& arrays() const { return arrayObjects[boundArrayObject]; }
  ArrayObject& arrays() { return arrayObjects[boundArrayObject]; }
};

// The control points of the evaluator maps, as a function of u and v.
Vec4 mappedPosition(double u, double v);
Vec4 mappedCoordinates(int size, double u, double v);

class Model {
 public:
  explicit Model(const Capabilities& capabilities);

  // Returns false for a command that is illegal here, or whose outcome cannot be judged; the model is
  // then of no further use. `index` becomes the writer of the values that the command stores.
  bool apply(const Command& command, int index);
  // Whether a program may end here.
  bool closed() const { return !primitive_ && compiling_ == 0 && !watching_ && !repeat_ && !threadReturn_; }
  // Call between programs, whose indices start again.
  void beginProgram();
  // Stops claiming any value, after the driver has been seen to differ.
  void forget();
  // Appends what brings a closed model with one context back to its initial values.
  void appendReset(Program& program) const;
  void markReset() {
    touchedSets_ = 0;
    touchedRaster_ = false;
  }

  const Capabilities& capabilities() const { return *capabilities_; }
  const ContextState& context() const { return contexts_[currentContext_]; }
  int contextIndex() const { return currentContext_; }
  int contextCount() const { return static_cast<int>(contexts_.size()); }
  bool insideBegin() const { return primitive_.has_value(); }
  bool compiling() const { return compiling_ != 0; }
  bool repeating() const { return repeat_.has_value(); }
  Drawing& drawing() { return drawing_; }
  const Coordinates& stateValue(const Command& command) const;

 private:
  struct Recorded {
    Command command;
    int index;
  };
  using Recording = std::vector<Recorded>;

  ContextState& state() { return contexts_[currentContext_]; }
  ContextState initialState() const;
  std::optional<Recording>& list(int name) { return lists_[context().listOwner * kMostLists + name - 1]; }

  bool issue(const Command& command, int index);
  bool execute(const Command& command, int index);
  bool executeOutsideBegin(const Command& command, int index);
  bool executeSetUp(const Command& command);
  bool executeContextCommand(const Command& command);
  bool store(const Command& command, int index);
  bool storeState(const Command& command, int index);
  void write(int set, const Coordinates& coordinates);
  bool raise(GLenum code, Rule rule, Certainty certainty = Certainty::Required);
  bool misuse(const Command& command);
  bool endRepeat();
  bool push(Mask mask);
  bool pop();
  void forgetOthers();

  // In model_lists.cpp.
  bool fitsList(const Command& command);
  bool record(const Command& command, int index);
  bool callList(int name);

  // In model_drawing.cpp.
  bool begin(GLenum primitive);
  bool vertex(const Vec4& position, Rule rule = Rule::Vtx1, const Coordinates* evaluated = nullptr);
  bool end();
  bool rect(const Vec4& corners);
  bool draw(const Command& command, int index);
  bool arrayElement(int element, int index, bool emitsVertex);
  bool evaluate(int dimensions, double u, double v, int index);
  bool evaluateMesh(int dimensions, int index);
  bool setRaster(const Command& command);
  bool image();

  const Capabilities* capabilities_;
  std::vector<ContextState> contexts_;
  int currentContext_ = 0;
  std::optional<int> threadReturn_;
  std::vector<std::optional<Recording>> lists_;
  int compiling_ = 0;
  bool executing_ = true;
  Recording recording_;
  std::optional<bool> listInsideBegin_;  // empty while it depends on the caller
  int listDepth_ = 0;
  std::optional<int> repeat_;
  Recording repeated_;
  std::optional<GLenum> primitive_;
  int primitiveVertices_ = 0;
  bool watching_ = false;
  Drawing drawing_;
  int steps_ = 0;
  std::array<Command, 3> recent_;
  // Since the last reset. A faulty driver may hold anything in these, whatever the model says.
  std::uint32_t touchedSets_ = 0;
  bool touchedRaster_ = false;
};

// A legal program, followed by what undoes it.
Program withReset(Program program, const Capabilities& capabilities);

}  // namespace texcoord
