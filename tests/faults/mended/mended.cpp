#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

void mendEverything(const Scope&) {
  mendLists();
  mendPrimitives();
  mendArrays();
  mendDrawing();
  mendState();
  mendImages();
}

const Faults oddities{{"mended", "legal", "Mesa without its own defects.", mendEverything},
                      {"eager:on=mended", "legal", "Another name for mended.", [](const Scope&) {}}};

}  // namespace
}  // namespace faulty::mended
