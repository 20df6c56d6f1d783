// What is timed. Shoal, its portable path and each peer all take this form.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <shoal/core/options.hpp>

#include "scorecard/operand.hpp"

namespace shoal::scorecard {

/// Processes the whole batch. On a GPU it only queues the work, on the device's stream.
using TimedCall = std::function<void()>;

/// One way in which a contender can do a cell's work.
struct Variant {
  /// Tells it from the contender's other variants. Empty if the layout is enough for that.
  std::string name;
  Layout layout;
  /// Does what is not timed: handles, workspace, arrays of pointers, run-time compilation.
  std::function<TimedCall(const Operands&)> prepare;
  /// The triangle that holds a triangular result.
  Triangle triangle = Triangle::lower;
};

using Variants = std::vector<Variant>;

struct Contender {
  std::string name;
  std::string description;
  /// Likeliest winner first, so that the others can be cut short. Empty if it has no such routine.
  std::function<Variants(const Cell&)> variants;
};

struct Peers {
  std::vector<Contender> loaded;
  std::vector<std::string> missing;  ///< Each with the reason.
};

/// Everyone who takes part.
struct Field {
  Contender shoal;
  Contender portable;
  Peers peers;
};

/// Adds a variant for each triangle. `prepare` takes the operands and the triangle.
template <class Prepare>
void add_both_triangles(Variants& variants, const std::string& name, const Prepare& prepare) {
  for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
    variants.push_back({name + (triangle == Triangle::lower ? "-lower" : "-upper"), Layout::col,
                        [=](const Operands& operands) { return prepare(operands, triangle); },
                        triangle});
  }
}

}  // namespace shoal::scorecard
