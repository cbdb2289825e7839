// The reference model: what the specification allows after each command. It calls no GL.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "harness/model/drawing.h"
#include "harness/model/state.h"
#include "harness/program/arrays.h"

namespace texcoord {

inline constexpr int kMostPushes = 16;  // the least depth that GL promises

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
  bool closed() const {
    return !primitive_ && compiling_ == 0 && !watching_ && !selecting_ && !repeat_ && !threadReturn_;
  }
  // Call between programs, whose indices start again.
  void beginProgram();
  // Stops claiming any value, after the driver has been seen to differ.
  void forget();

  // What commands have named or written since markReset(), even to no effect.
  struct Written {
    std::uint32_t sets = 0;
    bool raster = false;
    bool normal = false;
    bool anything = false;  // forget() was called
  };
  const Written& written() const { return written_; }
  void markReset() { written_ = {}; }

  const Capabilities& capabilities() const { return *capabilities_; }
  const ContextState& context() const { return contexts_[currentContext_]; }
  int contextIndex() const { return currentContext_; }
  int contextCount() const { return static_cast<int>(contexts_.size()); }
  bool insideBegin() const { return primitive_.has_value(); }
  bool compiling() const { return compiling_ != 0; }
  bool selecting() const { return selecting_; }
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

  bool inList() const { return listDepth_ > 0 || compiling(); }

  bool issue(const Command& command, int index);
  bool execute(const Command& command, int index);
  bool executeOutsideBegin(const Command& command, int index);
  bool executeContextCommand(const Command& command);
  bool store(const Command& command, int index);
  bool storeState(const Command& command, int index);
  void write(int set, const Coordinates& coordinates);
  void setNormal(const std::optional<Normal>& normal);
  bool raise(GLenum code, Rule rule, Certainty certainty = Certainty::Required);
  bool badTarget(GLenum target);
  bool misuse(const Command& command);
  bool endRepeat();
  void forgetOthers() { state().others.clear(); }

  // In model_set_up.cpp.
  bool executeSetUp(const Command& command);
  bool changeMatrix(const Command& command);
  bool pause(Pause kind);

  // In model_stacks.cpp.
  bool pushed(Mask group) const;
  bool push(Mask mask);
  bool pop();
  void restoreSets();
  void restoreSetUp(const SavedAttributes& saved);

  // In model_lists.cpp.
  bool fitsList(const Command& command);
  bool record(const Command& command, int index);
  bool callList(int name);

  // In model_arrays.cpp.
  bool executeArraySetUp(const Command& command);
  bool setArray(const Command& command);
  bool arrayElement(int element, int index, Rule rule);
  bool draw(const Command& command, int index);
  bool recordElements(const Command& command, int index);

  // In model_drawing.cpp.
  bool watch(const Command& command);
  bool begin(GLenum primitive);
  bool vertex(const Vec4& position, Rule rule = Rule::Vtx1, const Coordinates* evaluated = nullptr);
  bool end();
  bool rect(const Vec4& corners);
  bool evaluate(int dimensions, double u, double v, int index);
  bool evaluateMesh(const Command& command, int index);
  Coordinates afterTexGen(const Coordinates& coordinates, int set, const Position& position) const;
  bool setRaster(const Command& command);
  bool image(Image image);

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
  bool selecting_ = false;
  Drawing drawing_;
  int steps_ = 0;
  std::array<Command, 3> recent_;
  Written written_;
};

}  // namespace texcoord
