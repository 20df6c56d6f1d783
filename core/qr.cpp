#include <shoal/core/qr.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
QrProblem<T> make_qr_problem(const Array<const T>& a_array, const Array<T>& q_array,
                             const Array<T>& r_array, const Array<int>& info_array) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand q("Q", q_array, Holds::matrices, &a);
  const TypedOperand r("R", r_array, Holds::matrices, &a);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(QrProblem<T>::label, {&a, &q, &r, &info},
                  " (Q is m x min(m, n) when thin, and m x m when full)");
  const Index m = a.rows().extent;
  const Index n = a.cols().extent;
  const Index inner = q.cols().extent == m ? m : smaller(m, n);
  call.require_int_extents(a);
  call.require_shape(q, m, inner);
  call.require_shape(r, inner, n);
  return {call.batch(), call.describe(a), call.describe(q), call.describe(r), call.describe(info)};
}

template <class T>
QrCompactProblem<T> make_qr_compact_problem(const Array<const T>& a_array,
                                            const Array<T>& factors_array,
                                            const Array<T>& tau_array,
                                            const Array<int>& info_array) {
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand factors("QR", factors_array, Holds::matrices, &a);
  const TypedOperand tau("tau", tau_array, Holds::vectors);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(QrCompactProblem<T>::label, {&a, &factors, &tau, &info});
  const Index m = a.rows().extent;
  const Index n = a.cols().extent;
  call.require_int_extents(a);
  call.require_shape(factors, m, n);
  call.require_shape(tau, smaller(m, n), 1);
  return {call.batch(), call.describe(a), call.describe(factors), call.describe(tau),
          call.describe(info)};
}

SHOAL_INSTANTIATE(make_qr_problem)
SHOAL_INSTANTIATE(make_qr_compact_problem)

}  // namespace shoal::detail
