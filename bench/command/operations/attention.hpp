#pragma once

#include "command/operations/definition.hpp"
#include "command/weights.hpp"

namespace shoal::command {

inline WideReal attention_scale(const Matrix& q) {
  return 1 / std::sqrt(static_cast<WideReal>(std::max<Index>(q.cols(), 1)));
}

/// Calls `check(query, weights)` for some queries, with the weights of the keys that each sees.
inline void check_queries(Residual& residual, Flags flags, const Matrix& q, const Matrix& k,
                          const Matrix& v, const auto& check) {
  const Index work_per_query = k.rows() * (2 * (q.cols() + v.cols()) + work_of_weight);
  residual.for_some_rows(q.rows(), work_per_query, [&](Index query) {
    const Index seen =
        flags.causal ? std::max<Index>(k.rows() - q.rows() + query + 1, 0) : k.rows();
    std::vector<WideReal> weights = log_weights(seen, [&](Index key) {
      return attention_scale(q) * row_times_column(q, query, k.adjoint(), key);
    });
    for (WideReal& weight : weights) weight = std::exp(weight);
    check(query, weights);
  });
}

/// Compares a row of the result with Σ factors[j]·rows[j], relative to Σ sizes[j]·|rows[j]|.
inline void compare_with_sum(Residual& residual, const Matrix& result, Index query,
                             const std::vector<WideReal>& factors,
                             const std::vector<WideReal>& sizes, const Matrix& rows) {
  WideReal error = 0;
  WideReal scale = 0;
  for (Index c = 0; c < rows.cols(); ++c) {
    WideReal sum = 0;
    for (Index j = 0; j < std::ssize(factors); ++j) {
      sum += factors[j] * rows(j, c).real();
      scale += sizes[j] * std::abs(rows(j, c).real());
    }
    error += std::abs(result(query, c).real() - sum);
  }
  residual.record(error == 0 ? 0 : error / scale, 0);
}

struct Attention {
  static constexpr std::string_view name = "attention";
  static constexpr std::string_view summary = "O = softmax(Q K^T / sqrt(d)) V, for real numbers";
  static constexpr std::array parameters{input("Q", "md"), input("K", "nd"), input("V", "ne"),
                                         result("o", "me")};
  static constexpr Flags accepted{.causal = true};
  static constexpr bool real_only = true;

  static Kernel call(const auto& exec, Flags flags, const auto& q, const auto& k, const auto& v,
                     const auto& o) {
    return attention(exec, q, k, v, o, {.causal = flags.causal});
  }

  static void check(Residual& residual, Flags flags, const Matrix& q, const Matrix& k,
                    const Matrix& v, const Matrix& o) {
    if (o.empty()) return;
    check_queries(residual, flags, q, k, v, [&](Index query, const std::vector<WideReal>& weights) {
      compare_with_sum(residual, o, query, weights, weights, v);
    });
  }
};

struct AttentionBackward {
  static constexpr std::string_view name = "attention_backward";
  static constexpr std::string_view summary = "The gradients of attention's inputs, from that of O";
  static constexpr unsigned k_and_v = 0b110;
  static constexpr std::array parameters{input("Q", "md"),
                                         input("K", "nd"),
                                         input("V", "ne"),
                                         input("dO", "me"),
                                         result("dq", "md"),
                                         summed_result("dk", "nd", k_and_v),
                                         summed_result("dv", "ne", k_and_v),
                                         scratch("o", "me"),
                                         scratch("lse", "m")};
  static constexpr Flags accepted{.causal = true};
  static constexpr bool real_only = true;

  template <class Rows, class Lse>
  static Kernel call(const auto& exec, Flags flags, const Rows& q, const Rows& k, const Rows& v,
                     const Rows& d_o, const Rows& dq, const Rows& dk, const Rows& dv, const Rows& o,
                     const Lse& lse) {
    if (dk.array.layout.empty() && dv.array.layout.empty() && dq.array.layout.empty()) return {};
    attention(exec, q, k, v, o, lse, {.causal = flags.causal});
    return attention_backward(exec, q, k, v, o, lse, d_o, dq, dk, dv, {.causal = flags.causal});
  }

  /// dK and dV may be sums over several heads, of which this sees only one.
  static void check(Residual& residual, Flags flags, const Matrix& q, const Matrix& k,
                    const Matrix& v, const Matrix& d_o, const Matrix& dq, const Matrix& /*dk*/,
                    const Matrix& /*dv*/, const Matrix& /*o*/, const Matrix& /*lse*/) {
    if (dq.empty()) return;
    check_queries(residual, flags, q, k, v, [&](Index query, std::vector<WideReal> weights) {
      std::vector<WideReal> gradients(weights.size());
      WideReal mean = 0;
      for (Index j = 0; j < std::ssize(weights); ++j)
        mean += weights[j] * (gradients[j] = row_times_column(d_o, query, v.adjoint(), j));
      const WideReal size_of_d_o = d_o.norm_of_row(query);
      for (Index j = 0; j < std::ssize(weights); ++j) {
        gradients[j] = attention_scale(q) * weights[j] * (gradients[j] - mean);
        weights[j] *= attention_scale(q) * (size_of_d_o * v.norm_of_row(j) + std::abs(mean));
      }
      compare_with_sum(residual, dq, query, gradients, weights, k);
    });
  }
};

}  // namespace shoal::command
