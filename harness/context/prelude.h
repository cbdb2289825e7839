// The part of a reproducer's prelude that all back ends share.
#pragma once

#include <string>

#include "harness/context/open.h"

namespace texcoord {

// Completes a back end's prelude, whose source may use LOAD(file) and SYMBOL(library, name), and defines
// open_library in the place of open_driver. The result first sets the variables that steered this run.
ReproducerPrelude completePrelude(ReproducerPrelude prelude, const DriverOptions& options);

}  // namespace texcoord
