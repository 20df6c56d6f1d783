// What the kernels of attention share. A block owns some queries or some keys of one head, 16 for
// each warp, and the others pass by in tiles. The scores of a tile never leave the registers.
#pragma once

#include <numbers>

#include <shoal/backends/cuda/attention/products.cuh>
#include <shoal/backends/cuda/attention/tuning.hpp>
#include <shoal/backends/cuda/launch.cuh>

namespace shoal::detail::cuda {

/// eˣ, as accurately as weights of type T need it. With 16 bits, those under 2⁻¹²⁶ are zero.
template <class T>
SHOAL_DEVICE Widened<T> weight_of(Widened<T> x) {
  if constexpr (is_half<T>) {
    float weight = x * std::numbers::log2e_v<float>;
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(weight));
    return weight;
  } else {
    return std::exp(x);
  }
}

/// Waits until all that the block has loaded or put in shared memory can be multiplied.
SHOAL_DEVICE void finish_tiles() {
  wait_for_copies();
  show_to_warpgroups();
  __syncthreads();
}

template <class T>
struct SweepInputs {
  HeadOperand<const T> q;
  HeadOperand<const T> k;
  HeadOperand<const T> v;
  Visibility visibility;
  Widened<T> scale;

  SweepInputs(const AttentionInputs<T>& in)
      : q(in.q), k(in.k), v(in.v), visibility(in.visibility), scale(in.scale) {}
};

template <class T, int Width, AttentionPass Pass>
class Sweep {
 public:
  using Real = Widened<T>;
  using Tile = HeadTile<T, Width>;
  static constexpr AttentionTuning tuning = attention_tuning<T>(Pass, Width);
  static constexpr int step = tuning.step;
  static constexpr int threads =
      (Pass == AttentionPass::short_gradients ? 1 : attention_warpgroups) * Warpgroup::size;
  static constexpr int resident_blocks = tuning.resident_blocks;
  static constexpr Owns owns = Pass == AttentionPass::key_gradients ? Owns::keys : Owns::queries;
  using Scores = Fragment<Real, step>;

  /// Runs `kernel` with `slabs` blocks for each part of every head's own rows.
  template <class Plan>
  static std::optional<Kernel> launch(const Queue& queue, const char* label,
                                      void (*kernel)(Grid, Plan), const BatchShape& heads,
                                      const Plan& plan, int slabs = 1) {
    const Index owned = owns == Owns::keys ? plan.in.k.rows : plan.in.q.rows;
    const Index passing = owns == Owns::keys ? plan.in.q.rows : plan.in.k.rows;
    const auto shape_of = [&](int warpgroups) {
      const int rows = own_tiles * warpgroups * warpgroup_rows + (passing > step ? 4 : 2) * step;
      return KernelShape{"tiles on tensor cores", warpgroups * Warpgroup::size,
                         rows * row_bytes + note_bytes};
    };
    const bool is_large =
        owned > warpgroup_rows && fits(queue, label, shape_of(attention_warpgroups));
    const int warpgroups = is_large ? attention_warpgroups : 1;
    const auto parts =
        static_cast<unsigned>(divide_rounding_up(owned, warpgroups * warpgroup_rows));
    return cuda::launch(queue, label, kernel, shape_of(warpgroups), {heads, 1, parts * slabs},
                        plan);
  }

  SHOAL_DEVICE explicit Sweep(unsigned part) : first_(static_cast<int>(part) * own_rows()) {}

  /// The head's rows that the block owns, and the first of this warpgroup's.
  SHOAL_DEVICE int first() const { return first_; }
  SHOAL_DEVICE int last() const { return first_ + own_rows() - 1; }
  SHOAL_DEVICE int top() const { return first_ + warpgroup_rows * Warpgroup::number(); }
  /// One of the two that this lane holds.
  SHOAL_DEVICE int row(int half) const { return warp_top() + Scores::row(half); }

  /// Starts loading this warpgroup's rows of an operand. The backward passes have two such tiles.
  SHOAL_DEVICE Tile load_own(int number, const Head<const T>& head) const {
    const Tile tile = tile_at((own_tiles * Warpgroup::number() + number) * warpgroup_rows);
    tile.template load<warpgroup_rows>(head, top());
    return tile;
  }

  /// Room for something about each passing row of a stage.
  template <class Note>
  static SHOAL_DEVICE Note* notes(int stage) {
    static_assert(2 * step * sizeof(Note) <= note_bytes);
    return reinterpret_cast<Note*>(memory()) + stage * step;
  }

  static SHOAL_DEVICE Tile passing_tile(int stage, int operand) {
    return tile_at(own_tiles * own_rows() + (2 * stage + operand) * step);
  }

  /// Starts loading the passing rows of two operands. Two warpgroups take one each.
  static SHOAL_DEVICE void load_passing(const Head<const T>& a, const Head<const T>& b, int begin,
                                        int stage) {
    if (Warpgroup::number() == 0) passing_tile(stage, 0).template load<step>(a, begin);
    if (Warpgroup::number() == Warpgroup::count() - 1)
      passing_tile(stage, 1).template load<step>(b, begin);
  }

  /// Calls `use(first row, stage)` for these rows of two operands, while the next tiles load. All
  /// loads have arrived by then, and all tiles are free afterwards. One call comes before those,
  /// with a first row below `begin` and no tiles, and is the time to prepare for stage 0.
  template <class Use>
  SHOAL_DEVICE void pass_by(const Head<const T>& a, const Head<const T>& b, int begin, int end,
                            const Use& use) const {
    int stage = 1;
#pragma unroll 1
    for (int row = begin - step; row < larger(begin, end); row += step, stage ^= 1) {
      if (row + step < end) load_passing(a, b, row + step, stage ^ 1);
      use(row, stage);
      finish_tiles();
    }
  }

  /// The scaled scores of this warp's rows with those from `begin` on. They are −∞ where a key is
  /// not seen. `mask` is the head's.
  SHOAL_DEVICE Scores scores(const SweepInputs<T>& in, const bool* mask, const Tile& own,
                             const Tile& passing, int begin) const {
    Scores scores = dot_rows<owns, step>(own, passing);
    // Never fused with what follows, so that every pass sees the same number.
    scores.for_each([&](int, int, Real& score) { score = rounded_product(score, in.scale); });
    hide_out_of_reach(scores, in.visibility, begin);
    if (in.visibility.has_mask()) hide_masked(scores, in.visibility.mask, mask, begin);
    return scores;
  }

 private:
  static constexpr int own_tiles = Pass == AttentionPass::forward ? 1 : 2;
  static constexpr int row_bytes = Tile::pitch * sizeof(T);
  /// Tiles stay aligned as a SwizzledOperand must be.
  static constexpr int tile_alignment = 1024;
  static constexpr int note_bytes = owns == Owns::keys ? tile_alignment : 0;
  static constexpr Real hidden = -Limits<Real>::infinity;

  static SHOAL_DEVICE int own_rows() { return warpgroup_rows * Warpgroup::count(); }
  SHOAL_DEVICE int warp_top() const { return first_ + fragment_rows * Warp::number(); }

  static SHOAL_DEVICE unsigned char* memory() {
    extern __shared__ __align__(tile_alignment) unsigned char sweep_memory[];
    return sweep_memory;
  }
  static SHOAL_DEVICE Tile tile_at(int row) {
    return {reinterpret_cast<T*>(memory() + note_bytes + row * row_bytes)};
  }

  static SHOAL_DEVICE float rounded_product(float a, float b) { return __fmul_rn(a, b); }
  static SHOAL_DEVICE double rounded_product(double a, double b) { return __dmul_rn(a, b); }

  SHOAL_DEVICE void hide_out_of_reach(Scores& scores, const Visibility& visibility,
                                      int begin) const {
    const int reach = static_cast<int>(visibility.reach);
    if constexpr (owns == Owns::queries) {
      const int key_count = static_cast<int>(visibility.key_count());
      const auto end_for = [&](int query) { return smaller(query + reach + 1, key_count) - begin; };
      if (end_for(warp_top()) >= step) return;
      scores.for_each([&](int half, int j, Real& score) {
        if (j >= end_for(row(half))) score = hidden;
      });
    } else {
      if (warp_top() + fragment_rows - 1 - reach <= begin) return;
      scores.for_each([&](int half, int j, Real& score) {
        if (j < row(half) - reach - begin) score = hidden;
      });
    }
  }

  /// By way of a rolled loop, since the addresses of an unrolled one would crowd the registers.
  SHOAL_DEVICE void hide_masked(Scores& scores, const Matrix<const bool>& shape, const bool* head,
                                int begin) const {
    const Matrix<const bool> mask = owns == Owns::keys ? shape.transposed() : shape;
    unsigned unseen = 0;
#pragma unroll 1
    for (int tile = 0; tile < Scores::tiles; ++tile) {
      SHOAL_UNROLL
      for (int place = 0; place < 4; ++place) {
        const int i = row(place / 2);
        const int j = begin + Scores::col(tile) + place % 2;
        if (i < mask.rows && j < mask.cols && !head[i * mask.row_stride + j * mask.col_stride]) {
          unseen |= 1U << (4 * tile + place);
        }
      }
    }
    scores.for_each([&](int, int, Real& score) {
      if (unseen % 2 != 0) score = hidden;
      unseen /= 2;
    });
  }

  int first_;
};

/// Calls `run(width)` with the padded head size as a constant, unless the kernels must decline.
template <class T, class Run>
std::optional<Kernel> with_head_width(const AttentionInputs<T>& in, const Run& run) {
  if constexpr (has_narrow_tensor_cores) {
    const auto [shorter, longer] = std::minmax(in.q.rows, in.k.rows);
    if (shorter == 0 || longer > max_attention_length) return std::nullopt;
    if (in.head_size() <= narrow_head) return run(std::integral_constant<int, narrow_head>());
    if (in.head_size() <= wide_head) return run(std::integral_constant<int, wide_head>());
  }
  return std::nullopt;
}

}  // namespace shoal::detail::cuda
