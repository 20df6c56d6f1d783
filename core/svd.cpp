#include <shoal/core/svd.hpp>

#include <shoal/config.hpp>
#include <shoal/core/call.hpp>

namespace shoal::detail {

template <class T>
SvdProblem<T> make_svd_problem(const Array<const T>& a_array, const Array<T>& u_array,
                               const Array<RealOf<T>>& s_array, const Array<T>& vh_array,
                               const Array<int>& info_array) {
  constexpr const char* label = "shoal::svd";
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand u("U", u_array, Holds::matrices, &a);
  const TypedOperand s("s", s_array, Holds::vectors);
  const TypedOperand vh("Vh", vh_array, Holds::matrices, &a);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(label, {&a, &u, &s, &vh, &info},
                  " (with k = min(m, n), U is m x k or m x m, and Vh is k x n or n x n)");
  const Index m = a.rows().extent;
  const Index n = a.cols().extent;
  const Index k = smaller(m, n);
  call.require_int_extents(a);
  call.require_shape(u, m, u.cols().extent == m ? m : k);
  call.require_shape(s, k, 1);
  call.require_shape(vh, vh.rows().extent == n ? n : k, n);
  return {label,
          call.batch(),
          call.describe(a),
          call.describe(u),
          call.describe(s),
          call.describe(vh),
          call.describe(info)};
}

template <class T>
SvdProblem<T> make_svdvals_problem(const Array<const T>& a_array, const Array<RealOf<T>>& s_array,
                                   const Array<int>& info_array) {
  constexpr const char* label = "shoal::svdvals";
  const TypedOperand a("A", a_array, Holds::matrices);
  const TypedOperand s("s", s_array, Holds::vectors);
  const TypedOperand info("info", info_array, Holds::scalars);
  const Call call(label, {&a, &s, &info});
  call.require_int_extents(a);
  call.require_shape(s, smaller(a.rows().extent, a.cols().extent), 1);
  return {label, call.batch(), call.describe(a), {}, call.describe(s), {}, call.describe(info)};
}

SHOAL_INSTANTIATE(make_svd_problem)
SHOAL_INSTANTIATE(make_svdvals_problem)

}  // namespace shoal::detail
