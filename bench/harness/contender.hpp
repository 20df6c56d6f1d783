// What is timed. Shoal, its portable path and each peer all take this form.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <shoal/core/kernel.hpp>

#include "harness/conventions.hpp"
#include "harness/operand.hpp"

namespace shoal::bench {

/// Processes the whole batch. On a GPU it only queues the work, on the device's stream.
using TimedCall = std::function<void()>;

/// One way in which a contender can do a cell's work.
struct Variant {
  /// Tells it from the contender's other variants. Empty if the layout is enough for that.
  std::string name;
  Layout layout;
  /// Does what is not timed: handles, workspace, arrays of pointers, run-time compilation.
  std::function<TimedCall(const Operands&)> prepare;
  Conventions conventions = {};
  /// For a copy, the layout of its output.
  std::optional<Layout> output_layout = {};
  /// Whether this is a user's kernel that calls Shoal, and not a batched call.
  bool in_kernel = false;
  /// For Shoal's batched calls, a dry run without any wish for a kernel. If that names the portable
  /// one, one timing serves both contenders.
  std::function<Kernel(const Operands&)> usual_kernel = {};
  /// Whether a peer also serves cells that are not square.
  bool any_shape = false;
  /// Whether a peer may never return on matrices that are not the generator's.
  bool only_random_inputs = false;
};

inline constexpr const char* in_kernel_layout = "in-kernel";

/// What the reports give as the variant's layout.
inline std::string layout_name(const Variant& variant) {
  if (variant.in_kernel) return in_kernel_layout;
  if (variant.output_layout) return to_string(variant.layout, *variant.output_layout);
  return std::string(to_string(variant.layout));
}

using Variants = std::vector<Variant>;

inline Variant for_any_shape(Variant variant) {
  variant.any_shape = true;
  return variant;
}

inline void append(Variants& variants, const Variants& more) {
  variants.insert(variants.end(), more.begin(), more.end());
}

struct Contender {
  std::string name;
  std::string description;
  /// Likeliest winner first, so that the others can be cut short. Empty if it has no such routine.
  std::function<Variants(const Cell&)> variants;
  /// Whether a first call may spend long on loading kernels, so that its time says nothing.
  bool starts_slowly = false;
};

/// The contender's name, then the variant's.
inline std::string impl_name(const Contender& contender, const Variant& variant) {
  return contender.name + (variant.name.empty() ? "" : "-") + variant.name;
}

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
    variants.push_back({name + (triangle == Triangle::lower ? "-lower" : "-upper"),
                        Layout::col,
                        [=](const Operands& operands) { return prepare(operands, triangle); },
                        {triangle}});
  }
}

}  // namespace shoal::bench
