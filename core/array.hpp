// An operand as the caller passed it, before its dimensions are given a meaning.
#pragma once

#include <array>

#include <shoal/core/portability.hpp>

namespace shoal::detail {

inline constexpr int max_batch_rank = 4;
inline constexpr int max_rank = max_batch_rank + 2;

struct Dimension {
  Index extent = 1;
  Index stride = 0;  ///< In elements. May be negative.
};

struct ArrayLayout {
  int rank = 0;
  std::array<Dimension, max_rank> dimensions{};

  /// Counts from the last dimension, as broadcasting does. A missing one has extent 1.
  [[nodiscard]] Dimension from_last(int place) const {
    if (place >= rank) return {};
    const Dimension found = dimensions[rank - 1 - place];
    return found.extent == 1 ? Dimension{} : found;
  }

  [[nodiscard]] bool empty() const {
    for (int d = 0; d < rank; ++d) {
      if (dimensions[d].extent == 0) return true;
    }
    return false;
  }
};

template <class T>
struct Array {
  T* data = nullptr;
  ArrayLayout layout;
  bool conjugated = false;
};

/// What the trailing dimensions of an operand hold. The value is their number.
enum class Holds { scalars = 0, vectors = 1, matrices = 2 };

/// The rule that tells a batch of vectors from a batch of matrices in a solve.
constexpr Holds right_hand_side_holds(int matrix_rank, int right_hand_side_rank) {
  return right_hand_side_rank == matrix_rank - 1 ? Holds::vectors : Holds::matrices;
}

}  // namespace shoal::detail
