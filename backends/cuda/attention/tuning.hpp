#pragma once

#include <shoal/core/half.hpp>

namespace shoal::detail::cuda {

enum class AttentionPass { forward, query_gradients, key_gradients, short_gradients };

/// A block has one warpgroup for a short head, and otherwise this many.
inline constexpr int attention_warpgroups = 2;

/// Heads are padded to one of these sizes.
inline constexpr int narrow_head = 64;
inline constexpr int wide_head = 128;

/// Rows are counted in ints, with room for a tile beyond the last.
inline constexpr Index max_attention_length = Index{1} << 29;

struct AttentionTuning {
  /// The rows that pass by at a time.
  int step;
  /// Of the largest size that the kernel has.
  int resident_blocks;
};

template <class T>
constexpr AttentionTuning attention_tuning(AttentionPass pass, int width) {
  if (pass == AttentionPass::short_gradients) return {64, is_half<T> ? 4 : 3};
  // clang-format off
  constexpr AttentionTuning table[][2][3] = {
      //  narrow: forward, dQ, dK and dV    wide: the same
      {{{64, 2}, {64, 2}, {64, 1}}, {{64, 2}, {64, 1}, {64, 1}}},  // 16 bits
      {{{32, 2}, {32, 2}, {32, 2}}, {{32, 1}, {32, 1}, {32, 1}}},  // float
      {{{32, 1}, {32, 1}, {16, 1}}, {{16, 1}, {16, 1}, {16, 1}}},  // double
  };
  // clang-format on
  return table[sizeof(T) / 4][width == wide_head ? 1 : 0][static_cast<int>(pass)];
}

}  // namespace shoal::detail::cuda
