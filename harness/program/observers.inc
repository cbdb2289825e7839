// The vertex observers, plainest first: OBSERVER(name, its function in harness/observe, how failures word it).
// clang-format off
OBSERVER(Feedback, feedbackObserver, "feedback")
OBSERVER(TransformFeedback, transformFeedbackObserver, "transform feedback")
OBSERVER(Fragments, fragmentObserver, "a fragment shader")
OBSERVER(Texels, texelObserver, "a texture lookup")
OBSERVER(Colours, colourObserver, "a fragment shader's colour")
