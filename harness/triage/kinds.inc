// KIND(name, its spelling in baselines, its family). The spellings are released: never change one.
// clang-format off
KIND(Initial, "initial", Lost)                    // (0, 0, 0, 1)
KIND(Stale, "stale", Lost)                        // another write of the same set
KIND(OtherSet, "other-set", Crossed)              // a write of another set or attribute
KIND(KeptComponents, "kept", Kept)                // some components are an earlier write's
KIND(LostComponents, "defaulted", Defaulted)      // some that were given are 0, or 1 for q
KIND(WrongDefaults, "wrong-default", Altered)     // only those that were not given are wrong
KIND(Imprecise, "imprecise", Altered)             // near the right value
KIND(Untransformed, "untransformed", Altered)     // as it was set, though texgen or a matrix applies
KIND(Foreign, "foreign", Altered)                 // nothing that the program wrote
KIND(Unwritten, "unwritten", Unwritten)           // the buffer is as it was
KIND(Garbage, "garbage", Vague)                   // what uninitialised memory tends to hold
KIND(Mistransformed, "mistransformed", Vague)     // wrong after texgen, a matrix or interpolation
KIND(Misconverted, "misconverted", Vague)         // wrong as an integer, a boolean or in fixed point
KIND(WrongTexel, "texel", Vague)
KIND(NothingDrawn, "nothing-drawn", Undrawn)
KIND(TooFewVertices, "too-few", Undrawn)
KIND(TooManyVertices, "too-many", Other)
KIND(MovedVertex, "moved", Other)
KIND(WrongState, "state", Other)                  // of something other than a set
KIND(NoError, "no-error", Other)
KIND(InvalidEnum, "invalid-enum", Other)
KIND(InvalidValue, "invalid-value", Other)
KIND(InvalidOperation, "invalid-operation", Other)
KIND(OtherError, "error", Other)
KIND(StrayWrite, "stray-write", Other)            // to a getter's buffer
KIND(MissingFunction, "missing", Other)
KIND(Crash, "crash", Other)
KIND(Hang, "hang", Other)
