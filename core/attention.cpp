#include <shoal/core/attention.hpp>

#include <algorithm>
#include <cmath>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {
namespace {

template <class T>
const T* pointer_to(const std::optional<T>& value) {
  return value ? &*value : nullptr;
}

/// An operand's layout, which is null if it is absent, and how its heads are counted.
struct Heads {
  ArrayLayout* layout;
  /// Whether it may have one for each group.
  bool of_keys = false;
  /// Their dimension, counted from the last.
  int place = 2;

  [[nodiscard]] Index count() const {
    return layout == nullptr ? 1 : layout->from_last(place).extent;
  }

  /// Makes two dimensions of the one, of which the second has this extent.
  void split(Index group) const {
    if (layout == nullptr || layout->rank <= place) return;
    const auto heads = layout->dimensions.begin() + (layout->rank - 1 - place);
    std::copy_backward(heads, heads + place + 1, heads + place + 2);
    heads[0] = {heads[1].extent / group, heads[1].stride * group};
    heads[1].extent = group;
    ++layout->rank;
  }
};

/// With the groups as a dimension of their own, grouped heads are broadcasting. The first of the
/// `others` is the result. Returns a hint for messages about shapes.
template <class T>
const char* split_into_groups(AttentionArrays<T>& arrays, std::initializer_list<Heads> others,
                              const AttentionOptions& options) {
  const Heads k{&arrays.k.layout, /*of_keys=*/true};
  const Heads v{&arrays.v.layout, /*of_keys=*/true};
  const Index all = others.begin()->count();
  const Index groups = std::max(k.count(), v.count());
  if (groups <= 1 || groups >= all) return "";
  if (!options.grouped_heads)
    return "; if groups of heads share keys, set the option grouped_heads";
  if (all % groups != 0)
    return "; the number of key and value heads must divide that of the queries";

  const std::initializer_list<Heads> inputs{
      {&arrays.q.layout}, k, v, {arrays.mask ? &arrays.mask->layout : nullptr}};
  for (const auto& list : {inputs, others}) {
    for (const Heads& heads : list) {
      if (heads.count() != all && heads.count() != 1 &&
          !(heads.of_keys && heads.count() == groups)) {
        return "; only K, V and their gradients may have one head for each group";
      }
      if (heads.layout != nullptr && heads.layout->rank - heads.place == max_batch_rank) {
        return "; grouped heads leave room for only three batch dimensions";
      }
    }
  }
  for (const auto& list : {inputs, others}) {
    for (const Heads& heads : list) heads.split(heads.count() == all ? all / groups : 1);
  }
  return "; the heads are shown as groups, and the members of each";
}

/// The operands that both passes read.
template <class T>
struct InputOperands {
  const AttentionArrays<T>& arrays;
  TypedOperand<const T> q{"Q", arrays.q, Holds::matrices};
  TypedOperand<const T> k{"K", arrays.k, Holds::matrices};
  TypedOperand<const T> v{"V", arrays.v, Holds::matrices};
  OptionalOperand<const bool> mask{"mask", pointer_to(arrays.mask), Holds::matrices};

  [[nodiscard]] AttentionInputs<T> describe(const Call& call,
                                            const AttentionOptions& options) const {
    const Index queries = q.rows().extent;
    const Index keys = k.rows().extent;
    const Index size = q.cols().extent;
    call.require_shape(k, keys, size);
    call.require_shape(v, keys, v.cols().extent);

    const auto scale =
        static_cast<Widened<T>>(options.scale.value_or(1 / std::sqrt(std::max<Index>(size, 1))));
    if (!std::isfinite(scale)) call.fail("the scale must be finite");
    const bool from_top = options.alignment == CausalAlignment::top_left;
    if (from_top && !options.causal)
      call.fail("an alignment was given, but the option causal is not set");
    const Index diagonal = from_top ? 0 : keys - queries;
    return {call.describe(q),
            call.describe(k),
            call.describe(v),
            {call.describe_broadcast(mask, queries, keys), options.causal ? diagonal : keys},
            scale};
  }

  void require_result_shape(const Call& call, const Operand& result) const {
    call.require_shape(result, q.rows().extent, v.cols().extent);
  }
};

void require_same_batch(const Call& call, const Operand& a, const Operand& b) {
  for (int d = 0; d < max_batch_rank; ++d) {
    if (a.batch(d).extent == b.batch(d).extent) continue;
    call.fail_on_shape(std::string(a.name) + " and " + b.name + " must have the same batch shape");
  }
}

/// A gradient may sum over a batch dimension only if its operand is shared there.
void require_shared_where_summed(const Call& call, const Operand& input, const Operand& gradient) {
  for (int d = 0; d < max_batch_rank; ++d) {
    if (gradient.batch(d).extent != 1 || input.batch(d).extent == 1) continue;
    call.fail_on_shape(std::string(gradient.name) + " has a batch extent of 1 where " + input.name +
                       " has more");
  }
}

}  // namespace

template <class T>
AttentionProblem<T> make_attention_problem(AttentionArrays<T> arrays, Array<T> o_array,
                                           std::optional<Array<Widened<T>>> log_sum_exp_array,
                                           const AttentionOptions& options) {
  const char* const hint = split_into_groups(
      arrays,
      {{&o_array.layout}, {log_sum_exp_array ? &log_sum_exp_array->layout : nullptr, false, 1}},
      options);
  const InputOperands<T> in{arrays};
  const TypedOperand o("O", o_array, Holds::matrices);
  const OptionalOperand log_sum_exp("lse", pointer_to(log_sum_exp_array), Holds::vectors);
  const Call call(AttentionProblem<T>::label,
                  {&in.q, &in.k, &in.v, in.mask.get(), &o, log_sum_exp.get()}, hint);
  AttentionProblem<T> problem{call.batch(), in.describe(call, options), call.describe(o), {}};
  in.require_result_shape(call, o);
  if (log_sum_exp.get() != nullptr) {
    call.require_shape(*log_sum_exp.get(), problem.o.rows, 1);
    problem.log_sum_exp = call.describe(*log_sum_exp.get());
  } else if (problem.o.cols == 0) {
    problem.batch.extents[0] = 0;  // However many heads there are, they have no entry to write.
  }
  return problem;
}

template <class T>
AttentionBackwardProblem<T> make_attention_backward_problem(AttentionArrays<T> arrays,
                                                            AttentionGradientArrays<T> gradients,
                                                            const AttentionOptions& options) {
  const char* const hint = split_into_groups(arrays,
                                             {{&gradients.dq.layout},
                                              {&gradients.dk.layout, true},
                                              {&gradients.dv.layout, true},
                                              {&gradients.o.layout},
                                              {&gradients.log_sum_exp.layout, false, 1},
                                              {&gradients.d_o.layout}},
                                             options);
  const InputOperands<T> in{arrays};
  const TypedOperand o("O", gradients.o, Holds::matrices);
  const TypedOperand log_sum_exp("lse", gradients.log_sum_exp, Holds::vectors);
  const TypedOperand d_o("dO", gradients.d_o, Holds::matrices);
  const TypedOperand dq("dQ", gradients.dq, Holds::matrices);
  TypedOperand dk("dK", gradients.dk, Holds::matrices);
  TypedOperand dv("dV", gradients.dv, Holds::matrices);
  dk.sums_over_batch = dv.sums_over_batch = true;
  // In the caller's order, which is then that of the sums.
  const Call call(AttentionBackwardProblem<T>::label,
                  {&in.q, &in.k, &in.v, in.mask.get(), &o, &log_sum_exp, &d_o, &dq, &dk, &dv}, hint,
                  BatchOrder::as_given);
  const AttentionInputs<T> inputs = in.describe(call, options);
  in.require_result_shape(call, o);
  in.require_result_shape(call, d_o);
  call.require_shape(log_sum_exp, inputs.q.rows, 1);
  call.require_shape(dq, inputs.q.rows, inputs.q.cols);
  call.require_shape(dk, inputs.k.rows, inputs.k.cols);
  call.require_shape(dv, inputs.v.rows, inputs.v.cols);
  require_same_batch(call, o, dq);
  require_same_batch(call, log_sum_exp, dq);
  require_same_batch(call, dk, dv);
  require_shared_where_summed(call, in.k, dk);
  require_shared_where_summed(call, in.v, dv);

  BatchShape key_heads = call.batch();
  BatchShape sharers;
  for (int d = 0; d < max_batch_rank; ++d) {
    if (call.is_broadcast(dk, d)) std::swap(key_heads.extents[d], sharers.extents[d]);
  }
  if (inputs.head_size() == 0) key_heads.extents[0] = 0;  // The gradients have no entry.
  return {key_heads,          sharers,
          call.batch(),       inputs,
          call.describe(o),   call.describe(log_sum_exp),
          call.describe(d_o), call.describe(dq),
          call.describe(dk),  call.describe(dv)};
}

SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_ONE, make_attention_problem)
SHOAL_FOR_EACH_REAL(SHOAL_INSTANTIATE_ONE, make_attention_backward_problem)

}  // namespace shoal::detail
