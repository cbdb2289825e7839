#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

void mendEverything(const Scope&) {
  mendLists();
  mendPrimitives();
  mendArrays();
  mendDrawing();
  mendState();
  mendRasterPos();
  mendImages();
}

const Faults oddities{{"mended", "legal", "Mesa without its own defects.", mendEverything}};

}  // namespace
}  // namespace faulty::mended
