// Nested loops over several operands at once, for operations whose dimensions have no fixed roles.
#pragma once

#include <shoal/core/portability.hpp>

namespace shoal::detail {

/// One dimension. An operand that lacks it has a stride of zero.
template <int Operands>
struct Loop {
  Index extent = 1;
  Index strides[Operands] = {};
};

/// Where one step of a nest lies in each operand, in elements.
template <int Operands>
struct Offsets {
  Index of[Operands] = {};

  SHOAL_INLINE Offsets after(Index steps, const Loop<Operands>& loop) const {
    Offsets moved;
    SHOAL_UNROLL
    for (int k = 0; k < Operands; ++k) moved.of[k] = of[k] + steps * loop.strides[k];
    return moved;
  }
};

/// Innermost first. The loops from `depth` on have one step.
template <int Operands, int Capacity>
struct LoopNest {
  Loop<Operands> loops[Capacity];
  int depth = 0;

  /// Puts a loop outside the others, or joins it to the outermost if every operand steps through
  /// both evenly. Only the former needs room.
  void enclose(const Loop<Operands>& outer) {
    if (outer.extent == 1) return;
    if (depth > 0 && continues(outer, loops[depth - 1])) {
      loops[depth - 1].extent *= outer.extent;
    } else {
      loops[depth++] = outer;
    }
  }

  /// The steps of the loops from `first` outwards.
  [[nodiscard]] Index count(int first = 0) const {
    Index steps = 1;
    for (int d = first; d < depth; ++d) steps *= loops[d].extent;
    return steps;
  }

  /// Moves to one of those steps.
  SHOAL_INLINE Offsets<Operands> locate(Index step, int first = 0,
                                        Offsets<Operands> offsets = {}) const {
    // Indexed by constants once unrolled, so that a GPU need not copy the nest to local memory.
    SHOAL_UNROLL
    for (int d = 0; d < Capacity; ++d) {
      if (d < first) continue;
      if (d + 1 >= depth) return offsets.after(step, loops[d]);
      const Index outer = step / loops[d].extent;
      offsets = offsets.after(step - outer * loops[d].extent, loops[d]);
      step = outer;
    }
    return offsets;
  }

 private:
  static bool continues(const Loop<Operands>& outer, const Loop<Operands>& inner) {
    for (int k = 0; k < Operands; ++k) {
      if (outer.strides[k] != inner.strides[k] * inner.extent) return false;
    }
    return true;
  }
};

}  // namespace shoal::detail
