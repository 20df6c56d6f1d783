// A query's baseline is dO·O, the weighted mean of its weights' gradients. One kernel parks them in
// the first entries of dQ's rows for the others to read, so the call needs no workspace.
#pragma once

#include <shoal/backends/cuda/attention/backward_plan.cuh>

namespace shoal::detail::cuda {

/// The entries of dQ that hold the bits of one baseline.
template <class T>
struct ParkedBaseline {
  static constexpr int size = entries_per_widened<T>;
  T pieces[size];
};

/// What the gradients need to know of a query, besides its rows of Q and dO.
template <class T>
struct alignas(2 * sizeof(Widened<T>)) QueryNote {
  using Real = Widened<T>;

  Real shift;
  Real baseline;

  /// Turns a score into its weight, and the weight's gradient into the score's.
  SHOAL_DEVICE void differentiate(Real& score, Real& gradient) const {
    score = weight_of<T>(score - shift);
    gradient = score * (gradient - baseline);
  }
};

/// A note on its way from global memory. Nothing waits for it before `arrived`.
template <class T>
struct PendingNote {
  Widened<T> log_sum_exp;
  ParkedBaseline<T> baseline;

  SHOAL_DEVICE QueryNote<T> arrived() const {
    return {shift_for(log_sum_exp), same_bits_as<Widened<T>>(baseline)};
  }
};

/// Where one head's notes come from.
template <class T>
struct NoteSource {
  const BackwardPlan<T>& plan;
  const Widened<T>* log_sum_exp;
  Head<T> dq;

  SHOAL_DEVICE NoteSource(const BackwardPlan<T>& whole, const BlockGroup& head)
      : plan(whole),
        log_sum_exp(start_of_head(whole.problem.log_sum_exp, head)),
        dq(whole.dq, head) {}

  SHOAL_DEVICE PendingNote<T> fetch(int query) const {
    PendingNote<T> note{plan.log_sum_exp(log_sum_exp, query), {}};
    SHOAL_UNROLL
    for (int k = 0; k < note.baseline.size; ++k) {
      if (query < dq.rows()) note.baseline.pieces[k] = *dq.at(query, k);
    }
    return note;
  }
};

struct BaselineBlock {
  using Team = Lanes<8>;
  static constexpr int threads = 128;
  static constexpr int resident_blocks = 8;
  static constexpr int teams = threads / Team::size;
  static constexpr int turns = 4;
  static constexpr int queries = turns * teams;
};

/// This lane's share of a query's baseline: packets, which a team's lanes take in turn. It has the
/// same entries where alignment makes it read them one by one.
template <int Width, class T>
SHOAL_DEVICE Widened<T> share_of_baseline(const Head<const T>& o, const Head<const T>& d_o,
                                          int query) {
  using Team = BaselineBlock::Team;
  constexpr int width = packet_size<T>;
  Widened<T> sum = 0;
  SHOAL_UNROLL
  for (int packet = 0; packet < Width / width; packet += Team::size) {
    const int j = (packet + Team::rank()) * width;
    if (o.operand.in_packets && d_o.operand.in_packets) {
      if (j >= o.cols()) continue;
      const auto of_o = read_packet<width>(o.data + query * o.operand.row_stride + j);
      const auto of_d_o = read_packet<width>(d_o.data + query * d_o.operand.row_stride + j);
      SHOAL_UNROLL
      for (int k = 0; k < width; ++k)
        add_product<Widened<T>>(sum, of_o.values[k], of_d_o.values[k]);
    } else {
#pragma unroll 1
      for (int k = j; k < smaller(j + width, o.cols()); ++k)
        add_product<Widened<T>>(sum, *o.at(query, k), *d_o.at(query, k));
    }
  }
  return sum;
}

template <class T, int Width>
SHOAL_KERNEL(BaselineBlock)
baseline_kernel(SHOAL_PLAN Grid grid, SHOAL_PLAN BackwardPlan<T> plan) {
  using Team = BaselineBlock::Team;
  const BlockGroup head = grid.group();
  const Head<const T> o(plan.o, head);
  const Head<const T> d_o(plan.d_o, head);
  const Head<T> dq(plan.dq, head);
  SHOAL_UNROLL
  for (int turn = 0; turn < BaselineBlock::turns; ++turn) {
    const int query = static_cast<int>(head.part) * BaselineBlock::queries +
                      turn * BaselineBlock::teams + Team::number();
    const auto share = share_of_baseline<Width>(o, d_o, smaller(query, o.rows() - 1));
    const auto baseline = same_bits_as<ParkedBaseline<T>>(Team::sum(share));
    if (query >= o.rows() || Team::rank() != 0) continue;
    SHOAL_UNROLL
    for (int k = 0; k < baseline.size; ++k) *dq.at(query, k) = baseline.pieces[k];
  }
}

}  // namespace shoal::detail::cuda
