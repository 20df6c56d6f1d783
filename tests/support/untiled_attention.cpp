#include "support/untiled_attention.hpp"

#include <algorithm>
#include <cmath>

#include <shoal/core/half.hpp>

namespace shoal::test {
namespace {

template <class T>
struct UntiledHead {
  using Number = detail::Widened<T>;
  using Numbers = std::vector<Number>;

  const AttentionData& data;
  Index key_head;
  Index head;
  AttentionShape shape = data.shape;
  Numbers q = part(data.q, head, shape.queries* shape.size);
  Numbers k = part(data.k, key_head, shape.keys* shape.size);
  Numbers v = part(data.v, key_head, shape.keys* shape.value_size);
  Numbers d_o = part(data.d_o, head, shape.queries* shape.value_size);

  static Number stored(Number value) { return static_cast<T>(value); }

  static Numbers part(const std::vector<Real>& all, Index number, Index size) {
    return {all.begin() + number * size, all.begin() + (number + 1) * size};
  }

  /// A·Bᵀ, queries by keys.
  [[nodiscard]] Numbers dots(const Numbers& a, const Numbers& b, Index size, Number factor) const {
    Numbers result(shape.queries * shape.keys);
    for (Index i = 0; i < shape.queries; ++i) {
      for (Index j = 0; j < shape.keys; ++j) {
        Number sum = 0;
        for (Index c = 0; c < size; ++c) sum += a[i * size + c] * b[j * size + c];
        result[i * shape.keys + j] = stored(factor * sum);
      }
    }
    return result;
  }

  /// Adds weights·rows to the result, or its transpose times them.
  void add_weighted(const Numbers& weights, bool transposed, const Numbers& rows, Index size,
                    Number factor, Real* result) const {
    for (Index i = 0; i < (transposed ? shape.keys : shape.queries); ++i) {
      for (Index c = 0; c < size; ++c) {
        Number sum = 0;
        for (Index j = 0; j < (transposed ? shape.queries : shape.keys); ++j) {
          sum += weights[transposed ? j * shape.keys + i : i * shape.keys + j] * rows[j * size + c];
        }
        result[i * size + c] = stored(static_cast<Number>(result[i * size + c]) + factor * sum);
      }
    }
  }

  /// Returns the log-sum-exp.
  Number softmax(Index query, Number* scores) const {
    const unsigned char* const sees =
        data.sees.data() + (key_head * shape.queries + query) * shape.keys;
    Number largest = -std::numeric_limits<Number>::infinity();
    for (Index j = 0; j < shape.keys; ++j)
      largest = sees[j] != 0 ? std::max(largest, scores[j]) : largest;
    Number sum = 0;
    for (Index j = 0; j < shape.keys; ++j)
      sum += scores[j] = sees[j] != 0 ? std::exp(scores[j] - largest) : 0;
    for (Index j = 0; j < shape.keys && sum > 0; ++j) scores[j] = stored(scores[j] / sum);
    return largest + std::log(sum);
  }

  void add_to(AttentionResults<Real>& results) const {
    const auto scale = static_cast<Number>(data.scale);
    Numbers weights = dots(q, k, shape.size, scale);
    Numbers gradients = dots(d_o, v, shape.value_size, 1);
    for (Index i = 0; i < shape.queries; ++i) {
      Number* const weight = weights.data() + i * shape.keys;
      Number* const gradient = gradients.data() + i * shape.keys;
      results.log_sum_exp.push_back(softmax(i, weight));
      Number mean = 0;
      for (Index j = 0; j < shape.keys; ++j) mean += weight[j] * gradient[j];
      for (Index j = 0; j < shape.keys; ++j) gradient[j] = stored(weight[j] * (gradient[j] - mean));
    }
    add_weighted(weights, false, v, shape.value_size, 1, results.o.data() + head * d_o.size());
    add_weighted(gradients, false, k, shape.size, scale, results.dq.data() + head * q.size());
    add_weighted(gradients, true, q, shape.size, scale, results.dk.data() + key_head * k.size());
    add_weighted(weights, true, d_o, shape.value_size, 1, results.dv.data() + key_head * v.size());
  }
};

}  // namespace

template <class T>
AttentionResults<Real> untiled_attention(const AttentionData& data) {
  const auto zeros_like = [](const std::vector<Real>& other) {
    return std::vector<Real>(other.size());
  };
  AttentionResults<Real> results{
      zeros_like(data.d_o), zeros_like(data.q), zeros_like(data.k), zeros_like(data.v), {}};
  for (Index head = 0; head < data.shape.key_heads * data.shape.group; ++head) {
    UntiledHead<T>{data, head / data.shape.group, head}.add_to(results);
  }
  return results;
}

template AttentionResults<Real> untiled_attention<Real>(const AttentionData&);
template AttentionResults<Real> untiled_attention<double>(const AttentionData&);
template AttentionResults<Real> untiled_attention<float>(const AttentionData&);
template AttentionResults<Real> untiled_attention<float16>(const AttentionData&);
template AttentionResults<Real> untiled_attention<bfloat16>(const AttentionData&);

}  // namespace shoal::test
