// What the checks lean on, though it concerns no texture coordinate.
// clang-format off
RULE(Pre1, "PRE-1", Prerequisite, "all", "2.1 §6.1.1, §6.1.2",
     "Queries of other state give its value: the selectors, the other current attributes, and any state through each getter.")
RULE(Pre2, "PRE-2", Prerequisite, "all", "2.1 §2.6.1, §5.3, §5.4",
     "Each complete primitive is drawn once, and nothing else is.")
RULE(Pre3, "PRE-3", Prerequisite, "all", "2.1 §2.5",
     "GetError reports the errors that were raised and no others, and legal calls outside the family raise none and return.")
RULE(Pre4, "PRE-4", Prerequisite, "all", "2.1 §2.13, §2.15, §3.8, §4.3.2, §5.3",
     "The raster position, feedback, shaders, texturing and ReadPixels work without any MultiTexCoord call, and the commands that the version promises exist.")
