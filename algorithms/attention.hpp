#pragma once

#include <optional>

#include <shoal/algorithms/run.hpp>
#include <shoal/core/attention.hpp>

namespace shoal {
namespace detail {

/// Stands for an operand that the caller left out.
struct Absent {};

/// Any integers count, so that they get the message about masks.
template <class Operand>
concept MeantAsMask = std::is_integral_v<typename Operand::value_type>;

template <class Mask>
using MaskIn = Parameter<Mask, innermost<Mask>, Entries::boolean, false>;
template <class Lse, bool Written>
using LogSumExp = Parameter<Lse, Holds::vectors, Entries::widened, Written>;

template <class Q, class K, class V, class... Mask>
auto attention_arrays(const Q& q, const K& k, const V& v, const Mask&... mask) {
  return AttentionArrays<ScalarOf<Q>>{
      detail::input(q), detail::input(k), detail::input(v), {detail::input(mask)...}};
}

/// There is one `Mask`, or none.
template <class Exec, class Q, class K, class V, class O, class Lse, class... Mask>
Kernel attention_with(const AttentionOptions& options, const Exec& exec, const Q& q, const K& k,
                      const V& v, const O& o, const Lse& lse, const Mask&... mask) {
  constexpr bool wants_lse = !std::is_same_v<Lse, Absent>;
  // Without one, O is checked twice.
  using LseOut = std::conditional_t<wants_lse, LogSumExp<Lse, true>, RealsOut<O>>;
  constexpr Misuse misuse =
      find_misuse<Exec, RealsIn<Q>, RealsIn<K>, RealsIn<V>, MaskIn<Mask>..., RealsOut<O>, LseOut>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    std::optional<Array<Widened<ScalarOf<Q>>>> lse_array;
    if constexpr (wants_lse) lse_array = detail::output(lse);
    return detail::run(detail::as_launch(exec),
                       make_attention_problem(detail::attention_arrays(q, k, v, mask...),
                                              detail::output(o), lse_array, options));
  }
}

template <class Exec, class Q, class K, class V, class O, class Lse, class DO, class DQ, class DK,
          class DV, class... Mask>
Kernel attention_backward_with(const AttentionOptions& options, const Exec& exec, const Q& q,
                               const K& k, const V& v, const O& o, const Lse& lse, const DO& d_o,
                               const DQ& dq, const DK& dk, const DV& dv, const Mask&... mask) {
  constexpr Misuse misuse =
      find_misuse<Exec, RealsIn<Q>, RealsIn<K>, RealsIn<V>, MaskIn<Mask>..., RealsIn<O>,
                  LogSumExp<Lse, false>, RealsIn<DO>, RealsOut<DQ>, RealsOut<DK>, RealsOut<DV>>();
  if constexpr (misuse != Misuse::none) {
    return reject<misuse>();
  } else {
    return detail::run(detail::as_launch(exec),
                       make_attention_backward_problem(
                           detail::attention_arrays(q, k, v, mask...),
                           {detail::input(o), detail::input(lse), detail::input(d_o),
                            detail::output(dq), detail::output(dk), detail::output(dv)},
                           options));
  }
}

}  // namespace detail

/// O = softmax(scale·Q·Kᵀ)·V, for Q (…, m, d), K (…, n, d), V (…, n, e) and O (…, m, e). The scores
/// are never stored.
template <class Exec, class Q, class K, class V, class O>
Kernel attention(const Exec& exec, const Q& q, const K& k, const V& v, const O& o,
                 const AttentionOptions& options = {}) {
  return detail::attention_with(options, exec, q, k, v, o, detail::Absent());
}

/// With either of two more operands: `mask, o` or `o, lse`. The mask holds `bool`, broadcasts to
/// (…, m, n), and is true where a query sees a key. `lse` (…, m) receives the logarithm of each
/// query's sum of exponentials, which the backward pass needs.
template <class Exec, class Q, class K, class V, class MaskOrO, class OOrLse>
Kernel attention(const Exec& exec, const Q& q, const K& k, const V& v, const MaskOrO& mask_or_o,
                 const OOrLse& o_or_lse, const AttentionOptions& options = {}) {
  if constexpr (detail::MeantAsMask<MaskOrO>) {
    return detail::attention_with(options, exec, q, k, v, o_or_lse, detail::Absent(), mask_or_o);
  } else {
    return detail::attention_with(options, exec, q, k, v, mask_or_o, o_or_lse);
  }
}

template <class Exec, class Q, class K, class V, class Mask, class O, class Lse>
Kernel attention(const Exec& exec, const Q& q, const K& k, const V& v, const Mask& mask, const O& o,
                 const Lse& lse, const AttentionOptions& options = {}) {
  return detail::attention_with(options, exec, q, k, v, o, lse, mask);
}

/// The gradients of Q, K and V, from that of O. The other inputs and the options are those of the
/// forward pass. Where dK and dV have fewer heads than dQ, they sum over the heads that share them.
template <class Exec, class Q, class K, class V, class O, class Lse, class DO, class DQ, class DK,
          class DV>
Kernel attention_backward(const Exec& exec, const Q& q, const K& k, const V& v, const O& o,
                          const Lse& lse, const DO& d_o, const DQ& dq, const DK& dk, const DV& dv,
                          const AttentionOptions& options = {}) {
  return detail::attention_backward_with(options, exec, q, k, v, o, lse, d_o, dq, dk, dv);
}

template <class Exec, class Q, class K, class V, class Mask, class O, class Lse, class DO, class DQ,
          class DK, class DV>
Kernel attention_backward(const Exec& exec, const Q& q, const K& k, const V& v, const Mask& mask,
                          const O& o, const Lse& lse, const DO& d_o, const DQ& dq, const DK& dk,
                          const DV& dv, const AttentionOptions& options = {}) {
  return detail::attention_backward_with(options, exec, q, k, v, o, lse, d_o, dq, dk, dv, mask);
}

}  // namespace shoal
