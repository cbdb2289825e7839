#include "harness/observe/texel_address.h"

#include <algorithm>

namespace texcoord {
namespace {

// In texels before any wrapping, and then the depth reference.
using Bounds = std::array<Interval, 4>;
constexpr int kReference = 3;

struct Measure {
  double value;
  double slack;
};

Measure measureOf(const Coordinates& coordinates, int component) {
  return {coordinates.value[component], coordinates.slack[component]};
}

Measure quotient(Measure top, Measure bottom) {
  const double ratio = top.value / bottom.value;
  return {ratio, (top.slack + std::abs(ratio) * bottom.slack) / (std::abs(bottom.value) - bottom.slack) +
                     2 * kErrorPerOperation * std::abs(ratio)};
}

void include(Interval& interval, Axis axis, Measure measure) {
  const double scale = axis.kind == Axis::Kind::Repeats || axis.kind == Axis::Kind::Clamps ? axis.size : 1;
  interval.include(measure.value * scale + (axis.kind == Axis::Kind::Layers ? 0.5 : 0),
                   measure.slack * scale);
}

// False near the edge of a face, and for a direction that is next to none.
bool locateOnCube(const Coordinates& coordinates, const Layout& layout, Bounds& bounds) {
  const auto& value = coordinates.value;
  const auto magnitude = [](float each) { return std::abs(each); };
  const auto major = static_cast<int>(
      std::ranges::max_element(value.begin(), value.begin() + 3, {}, magnitude) - value.begin());
  const Measure length = {std::abs(value[major]), coordinates.slack[major]};
  if (length.value <= 2 * length.slack) return false;
  const double sign = value[major] < 0 ? -1 : 1;
  const auto place = [&](int axis, int component, double direction) {
    const Measure ratio = quotient(measureOf(coordinates, component), length);
    include(bounds[axis], layout.axes[axis], {(direction * ratio.value + 1) / 2, ratio.slack / 2});
    return bounds[axis].low > 0.5 && bounds[axis].high < layout.axes[axis].size - 0.5;
  };
  const int layers = layout.axes[2].size / 6;
  const auto layerAt = [&](double q) { return std::clamp(std::floor(q + 0.5), 0.0, layers - 1.0); };
  const double layerSlack = coordinates.slack[3] + kTexelAddressError;
  for (const double q : {value[3] - layerSlack, value[3] + layerSlack})
    include(bounds[2], layout.axes[2], {6 * layerAt(q) + 2 * major + (sign < 0 ? 1 : 0), 0});
  return bounds[2].low == bounds[2].high &&
         place(0, major == 0 ? 2 : 0,
               major == 0   ? -sign
               : major == 1 ? 1
                            : sign) &&
         place(1, major == 1 ? 2 : 1, major == 1 ? sign : -1);
}

bool locate(const Coordinates& coordinates, const LookupInfo& lookup, const Layout& layout, Bounds& bounds) {
  const Measure divisor =
      lookup.divisor == 0 ? Measure{1, 0} : measureOf(coordinates, componentOf(lookup.divisor));
  const auto read = [&](char letter) {
    return quotient(measureOf(coordinates, componentOf(letter)), divisor);
  };
  if (lookup.compares()) {
    const Measure reference = read(lookup.reads.back());
    bounds[kReference].include(reference.value, reference.slack);
  }
  if (lookup.isCube()) return locateOnCube(coordinates, layout, bounds);
  for (int axis = 0; axis < layout.rank; ++axis) {
    Measure measure = read(lookup.reads[axis]);
    // An ATI register is no wider than a colour, and need hold no more than eight bits of one.
    if (lookup.sampler == Sampler::AtiShader && lookup.setting == Setting::Indirect) {
      if (measure.value < 0 || measure.value > 1) return false;
      measure.slack += 1.0 / 255;
    }
    include(bounds[axis], layout.axes[axis], measure);
  }
  return true;
}

// The texels that may be picked on one axis. Those past its end wrap.
struct Span {
  int first;
  int last;
};

Span spanOf(Interval interval, Axis axis) {
  // How far out a sampler can reach is not specified; this much is within anyone's means.
  constexpr double kFarthestTexel = 8192;
  const Span whole = {0, axis.size - 1};
  if (!(std::max(-interval.low, interval.high) < kFarthestTexel)) return whole;
  const auto first = static_cast<int>(std::floor(interval.low - kTexelAddressError));
  const auto last = static_cast<int>(std::floor(interval.high + kTexelAddressError));
  if (axis.kind != Axis::Kind::Repeats)
    return {std::clamp(first, 0, whole.last), std::clamp(last, 0, whole.last)};
  const int wrapped = (first % axis.size + axis.size) % axis.size;
  return last - first >= whole.last ? whole : Span{wrapped, wrapped + last - first};
}

// The comparison is LEQUAL. No depth is near 0 or 1, so clamping the reference changes nothing.
std::optional<bool> passes(const std::array<Span, 3>& spans, Interval reference, const Layout& layout) {
  constexpr double kDepthError = 1.0 / 256;
  Interval depths;
  for (int z = spans[2].first; z <= spans[2].last; ++z) {
    for (int y = spans[1].first; y <= spans[1].last; ++y) {
      for (int x = spans[0].first; x <= spans[0].last; ++x)
        depths.include(depthAt(x % layout.axes[0].size, y % layout.axes[1].size, z), kDepthError);
    }
  }
  if (reference.high < depths.low) return true;
  return reference.low > depths.high ? std::optional(false) : std::nullopt;
}

bool holdsTwin(const std::array<Span, 3>& spans, const Layout& layout) {
  int rest = kTwinTexel;
  for (int axis = 0; axis < 3; ++axis) {
    const int size = layout.axes[axis].size;
    if ((rest % size - spans[axis].first + size) % size > spans[axis].last - spans[axis].first) return false;
    rest /= size;
  }
  return rest == 0;
}

}  // namespace

std::optional<Expectation> expectedReading(const Fragment& fragment, const LookupInfo& lookup,
                                           const Layout& layout) {
  Bounds bounds;
  for (const Coordinates& coordinates : fragment.hull) {
    if (!locate(coordinates, lookup, layout, bounds)) return {};
  }
  std::array<Span, 3> spans = {};
  for (int axis = 0; axis < layout.rank; ++axis) spans[axis] = spanOf(bounds[axis], layout.axes[axis]);

  Expectation expected = fragment.expectation();
  expected.size = 4;
  expected.value = expected.slack = {};
  if (lookup.compares()) {
    const std::optional<bool> passed = passes(spans, bounds[kReference], layout);
    expected.length = 1;
    expected.value[0] = passed == true ? 1 : 0;
    return passed ? std::optional(expected) : std::nullopt;
  }
  if (holdsTwin(spans, layout)) ++spans[0].last;
  expected.length = layout.rank;
  bool narrowed = false;
  for (int axis = 0; axis < layout.rank; ++axis) {
    const auto [first, last] = spans[axis];
    expected.value[axis] = (first + last) / 2.0;
    expected.slack[axis] = (last - first) / 2.0;
    narrowed = narrowed || last - first + 1 < layout.axes[axis].size;
  }
  return narrowed ? std::optional(expected) : std::nullopt;
}

}  // namespace texcoord
