// The operations of <shoal/shoal.h>. Ranks are known only at run time, so each builds its problem
// from descriptors, as the C++ call does once it has checked its types.
#include <shoal/shoal.h>

#include <shoal/config.hpp>
#include <shoal/core/apply_q.hpp>
#include <shoal/core/cholesky.hpp>
#include <shoal/core/cholesky_solve.hpp>
#include <shoal/core/det.hpp>
#include <shoal/core/eigh.hpp>
#include <shoal/core/gemm.hpp>
#include <shoal/core/gemv.hpp>
#include <shoal/core/inv.hpp>
#include <shoal/core/lstsq.hpp>
#include <shoal/core/lu.hpp>
#include <shoal/core/lu_solve.hpp>
#include <shoal/core/pinv.hpp>
#include <shoal/core/qr.hpp>
#include <shoal/core/solve.hpp>
#include <shoal/core/solve_triangular.hpp>
#include <shoal/core/spd_solve.hpp>
#include <shoal/core/svd.hpp>

#include "c/execute.hpp"
#include "c/lifetime.hpp"
#include "c/operands.hpp"

using namespace shoal;
using namespace shoal::detail;
using namespace shoal::detail::c;

namespace {

/// What an operation builds its problem from, once the scalar type is known.
template <class T>
struct Arguments {
  const OperandReader& operands;
  const Options& options;

  Array<const T> input(const char* name, const shoal_array* array,
                       Holds holds = Holds::matrices) const {
    return operands.read<const T>(name, array, holds);
  }
  Array<T> output(const char* name, const shoal_array* array, Holds holds = Holds::matrices) const {
    return operands.read<T>(name, array, holds);
  }
  Array<RealOf<T>> reals(const char* name, const shoal_array* array, Holds holds) const {
    return operands.read<RealOf<T>>(name, array, holds);
  }
  Array<int> integers(const char* name, const shoal_array* array, Holds holds) const {
    return operands.read<int>(name, array, holds);
  }

  Array<const T> op_of_a(const shoal_array* a) const {
    return with_op(options.op_a, input("A", a));
  }
  Array<const T> sides(const shoal_array* b) const { return input("B", b, operands.sides(b)); }
  Array<T> solutions(const shoal_array* x, const shoal_array* b) const {
    return output("X", x, operands.sides(b));
  }
  Array<int> info(const shoal_array* array) const {
    return integers("info", array, Holds::scalars);
  }
};

struct Signature {
  const char* label;
  const char* first_name;
  std::initializer_list<Option> taken{};
};

template <class MakeProblem>
int perform(const Signature& signature, const shoal_array* first, const shoal_options* given,
            const MakeProblem& make_problem) {
  return status_of([&] {
    const Options options = read_options(signature.label, given, signature.taken);
    require_place(signature.label, options);
    const OperandReader operands(signature.label, signature.first_name, first, options.on_device);
    ensure_kokkos(signature.label);
#define SHOAL_PERFORM_IF_OF_TYPE(T, ...) \
  if (operands.type() == type_code<T>)   \
    execute(options, make_problem(Arguments<T>{operands, options}));
    SHOAL_FOR_EACH_SCALAR(SHOAL_PERFORM_IF_OF_TYPE)
#undef SHOAL_PERFORM_IF_OF_TYPE
  });
}

template <class T>
const Array<const T>* no_bias(const Arguments<T>& /*call*/) {
  return nullptr;
}

/// The C++ call names a triangle of op(A), but C names one of A as it is stored, as the BLAS does.
Triangle triangle_after(Op op, Triangle stored) {
  if (op == Op::plain) return stored;
  return stored == Triangle::lower ? Triangle::upper : Triangle::lower;
}

}  // namespace

int shoal_gemm(const shoal_array* a, const shoal_array* b, const shoal_array* c,
               const shoal_options* options) {
  const Signature signature{
      "shoal::gemm", "A", {Option::alpha, Option::beta, Option::op_a, Option::op_b}};
  return perform(signature, a, options, [&](const auto& call) {
    return make_gemm_problem(call.op_of_a(a), with_op(call.options.op_b, call.input("B", b)),
                             no_bias(call), call.output("C", c),
                             {call.options.alpha, call.options.beta});
  });
}

int shoal_gemv(const shoal_array* a, const shoal_array* x, const shoal_array* y,
               const shoal_options* options) {
  const Signature signature{"shoal::gemv", "A", {Option::alpha, Option::beta, Option::op_a}};
  return perform(signature, a, options, [&](const auto& call) {
    return make_gemv_problem(call.op_of_a(a), call.input("x", x, Holds::vectors), no_bias(call),
                             call.output("y", y, Holds::vectors),
                             {call.options.alpha, call.options.beta});
  });
}

int shoal_cholesky(const shoal_array* a, const shoal_array* factor, const shoal_array* info,
                   const shoal_options* options) {
  const Signature signature{"shoal::cholesky", "A", {Option::triangle}};
  return perform(signature, a, options, [&](const auto& call) {
    return make_cholesky_problem(call.input("A", a), call.output("L", factor), call.info(info),
                                 {call.options.triangle});
  });
}

int shoal_cholesky_solve(const shoal_array* factor, const shoal_array* b, const shoal_array* x,
                         const shoal_options* options) {
  const Signature signature{"shoal::cholesky_solve", "L", {Option::triangle}};
  return perform(signature, factor, options, [&](const auto& call) {
    return make_cholesky_solve_problem(call.input("L", factor), call.sides(b), call.solutions(x, b),
                                       {call.options.triangle});
  });
}

int shoal_spd_solve(const shoal_array* a, const shoal_array* b, const shoal_array* x,
                    const shoal_array* info, const shoal_options* options) {
  const Signature signature{"shoal::spd_solve", "A", {Option::triangle}};
  return perform(signature, a, options, [&](const auto& call) {
    return make_spd_solve_problem(call.input("A", a), call.sides(b), call.solutions(x, b),
                                  call.info(info), {call.options.triangle});
  });
}

int shoal_solve_triangular(const shoal_array* a, const shoal_array* b, const shoal_array* x,
                           const shoal_options* options) {
  const Signature signature{"shoal::solve_triangular",
                            "A",
                            {Option::op_a, Option::triangle, Option::side, Option::unit_diagonal}};
  return perform(signature, a, options, [&](const auto& call) {
    const Triangle triangle = triangle_after(call.options.op_a, call.options.triangle);
    return make_solve_triangular_problem(call.op_of_a(a), call.sides(b), call.solutions(x, b),
                                         {triangle, call.options.side, call.options.unit_diagonal});
  });
}

int shoal_lu(const shoal_array* a, const shoal_array* factors, const shoal_array* pivots,
             const shoal_array* info, const shoal_options* options) {
  const Signature signature{"shoal::lu", "A", {Option::pivot_base}};
  return perform(signature, a, options, [&](const auto& call) {
    auto problem =
        make_lu_problem(call.input("A", a), call.output("LU", factors),
                        call.integers("pivots", pivots, Holds::vectors), call.info(info));
    problem.pivot_base = call.options.pivot_base;
    return problem;
  });
}

int shoal_lu_solve(const shoal_array* factors, const shoal_array* pivots, const shoal_array* b,
                   const shoal_array* x, const shoal_options* options) {
  const Signature signature{"shoal::lu_solve", "LU", {Option::op_a, Option::pivot_base}};
  return perform(signature, factors, options, [&](const auto& call) {
    const OperandReader& operands = call.operands;
    auto problem = make_lu_solve_problem(call.input("LU", factors),
                                         operands.read<const int>("pivots", pivots, Holds::vectors),
                                         call.sides(b), call.solutions(x, b), {call.options.op_a});
    problem.pivot_base = call.options.pivot_base;
    return problem;
  });
}

int shoal_solve(const shoal_array* a, const shoal_array* b, const shoal_array* x,
                const shoal_array* info, const shoal_options* options) {
  const Signature signature{"shoal::solve", "A", {Option::op_a}};
  return perform(signature, a, options, [&](const auto& call) {
    return make_solve_problem(call.op_of_a(a), call.sides(b), call.solutions(x, b),
                              call.info(info));
  });
}

int shoal_inv(const shoal_array* a, const shoal_array* x, const shoal_array* info,
              const shoal_options* options) {
  const Signature signature{"shoal::inv", "A"};
  return perform(signature, a, options, [&](const auto& call) {
    return make_inv_problem(call.input("A", a), call.output("X", x), call.info(info));
  });
}

int shoal_det(const shoal_array* a, const shoal_array* det, const shoal_array* info,
              const shoal_options* options) {
  const Signature signature{"shoal::det", "A"};
  return perform(signature, a, options, [&](const auto& call) {
    return make_det_problem(call.input("A", a), call.output("det", det, Holds::scalars),
                            call.info(info));
  });
}

int shoal_slogdet(const shoal_array* a, const shoal_array* sign, const shoal_array* logabsdet,
                  const shoal_array* info, const shoal_options* options) {
  const Signature signature{"shoal::slogdet", "A"};
  return perform(signature, a, options, [&](const auto& call) {
    return make_slogdet_problem(call.input("A", a), call.output("sign", sign, Holds::scalars),
                                call.reals("logabsdet", logabsdet, Holds::scalars),
                                call.info(info));
  });
}

int shoal_qr(const shoal_array* a, const shoal_array* q, const shoal_array* r,
             const shoal_array* info, const shoal_options* options) {
  const Signature signature{"shoal::qr", "A"};
  return perform(signature, a, options, [&](const auto& call) {
    return make_qr_problem(call.input("A", a), call.output("Q", q), call.output("R", r),
                           call.info(info));
  });
}

int shoal_qr_compact(const shoal_array* a, const shoal_array* factors, const shoal_array* tau,
                     const shoal_array* info, const shoal_options* options) {
  const Signature signature{"shoal::qr_compact", "A"};
  return perform(signature, a, options, [&](const auto& call) {
    return make_qr_compact_problem(call.input("A", a), call.output("QR", factors),
                                   call.output("tau", tau, Holds::vectors), call.info(info));
  });
}

int shoal_apply_q(const shoal_array* factors, const shoal_array* tau, const shoal_array* b,
                  const shoal_array* x, const shoal_options* options) {
  const Signature signature{"shoal::apply_q", "QR", {Option::op_a, Option::side}};
  return perform(signature, factors, options, [&](const auto& call) {
    return make_apply_q_problem(call.input("QR", factors), call.input("tau", tau, Holds::vectors),
                                call.sides(b), call.solutions(x, b),
                                {call.options.side, call.options.op_a});
  });
}

int shoal_lstsq(const shoal_array* a, const shoal_array* b, const shoal_array* x,
                const shoal_array* rank, const shoal_array* info, const shoal_options* options) {
  const Signature signature{"shoal::lstsq", "A", {Option::op_a, Option::rtol, Option::atol}};
  return perform(signature, a, options, [&](const auto& call) {
    return make_lstsq_problem(call.op_of_a(a), call.sides(b), call.solutions(x, b),
                              call.integers("rank", rank, Holds::scalars), call.info(info),
                              {call.options.rtol, call.options.atol});
  });
}

int shoal_pinv(const shoal_array* a, const shoal_array* x, const shoal_array* info,
               const shoal_options* options) {
  const Signature signature{
      "shoal::pinv", "A", {Option::rtol, Option::atol, Option::hermitian, Option::triangle}};
  return perform(signature, a, options, [&](const auto& call) {
    return make_pinv_problem(
        call.input("A", a), call.output("X", x), call.info(info),
        {call.options.rtol, call.options.atol, call.options.hermitian, call.options.triangle});
  });
}

int shoal_eigh(const shoal_array* a, const shoal_array* w, const shoal_array* v,
               const shoal_array* info, const shoal_options* options) {
  const Signature signature{"shoal::eigh", "A", {Option::triangle}};
  return perform(signature, a, options, [&](const auto& call) {
    return make_eigh_problem(call.input("A", a), call.reals("w", w, Holds::vectors),
                             call.output("V", v), call.info(info), {call.options.triangle});
  });
}

int shoal_eigvalsh(const shoal_array* a, const shoal_array* w, const shoal_array* info,
                   const shoal_options* options) {
  const Signature signature{"shoal::eigvalsh", "A", {Option::triangle}};
  return perform(signature, a, options, [&](const auto& call) {
    return make_eigvalsh_problem(call.input("A", a), call.reals("w", w, Holds::vectors),
                                 call.info(info), {call.options.triangle});
  });
}

int shoal_svd(const shoal_array* a, const shoal_array* u, const shoal_array* s,
              const shoal_array* vh, const shoal_array* info, const shoal_options* options) {
  const Signature signature{"shoal::svd", "A"};
  return perform(signature, a, options, [&](const auto& call) {
    return make_svd_problem(call.input("A", a), call.output("U", u),
                            call.reals("s", s, Holds::vectors), call.output("Vh", vh),
                            call.info(info));
  });
}

int shoal_svdvals(const shoal_array* a, const shoal_array* s, const shoal_array* info,
                  const shoal_options* options) {
  const Signature signature{"shoal::svdvals", "A"};
  return perform(signature, a, options, [&](const auto& call) {
    return make_svdvals_problem(call.input("A", a), call.reals("s", s, Holds::vectors),
                                call.info(info));
  });
}
