// QR, eigh and the SVD. The complex forms of the last two take a real workspace as well.
#include "peers/fortran.hpp"
#include "peers/host_loop.hpp"
#include "peers/lapack.hpp"

namespace shoal::bench {
namespace {

using namespace fortran;

/// Calls a routine whose signature is that of the arguments: pointers, and lengths of strings.
template <class... Arguments>
void call(void (*routine)(), Arguments... arguments) {
  reinterpret_cast<void (*)(Arguments...)>(routine)(arguments...);
}

constexpr Length one_letter = 1;

template <class T>
TimedCall prepare_geqrf(const SharedLibrary& library, const Operands& operands) {
  auto* const geqrf =
      library.function<void(Int, Int, T*, Int, T*, T*, Int, int*)>(blas_name<T>("?geqrf_"));
  const Operand a = operands[0], tau = operands[1], info = operands[2];
  const int n = a.rows;
  const Workspace<T> work(n);
  return host_loop(a.count, [=](Index i) {
    geqrf(n, n, a.at<T>(i), n, tau.at<T>(i), work.mine(), work.length(), info.at<int>(i));
  });
}

template <class T>
TimedCall prepare_geqr2(const SharedLibrary& library, const Operands& operands) {
  auto* const geqr2 =
      library.function<void(Int, Int, T*, Int, T*, T*, int*)>(blas_name<T>("?geqr2_"));
  const Operand a = operands[0], tau = operands[1], info = operands[2];
  const int n = a.rows;
  const Workspace<T> work(n);
  return host_loop(a.count, [=](Index i) {
    geqr2(n, n, a.at<T>(i), n, tau.at<T>(i), work.mine(), info.at<int>(i));
  });
}

enum class Method : std::uint8_t { qr_iteration, divide_and_conquer };

template <class T, Method M>
TimedCall prepare_eigh(const SharedLibrary& library, const Operands& operands) {
  using Real = RealOf<T>;
  const std::string name =
      std::string(is_complex<T> ? "?heev" : "?syev") + (M == Method::qr_iteration ? "_" : "d_");
  auto* const routine = library.function<void()>(blas_name<T>(name));
  const Operand a = operands[0], w = operands[1], info = operands[2];
  const int n = a.rows;
  const Workspace<T> work(n);
  const Workspace<Real> reals(n);
  const Workspace<int> integers(n);
  const int length = work.length();
  return host_loop(a.count, [=](Index i) {
    const auto solve = [&](auto... more_workspace) {
      call(routine, "V", "L", &n, a.at<T>(i), &n, w.at<Real>(i), work.mine(), &length,
           more_workspace..., info.at<int>(i), one_letter, one_letter);
    };
    if (M == Method::qr_iteration) return is_complex<T> ? solve(reals.mine()) : solve();
    return is_complex<T> ? solve(reals.mine(), &length, integers.mine(), &length)
                         : solve(integers.mine(), &length);
  });
}

template <class T, Method M>
TimedCall prepare_svd(const SharedLibrary& library, const Operands& operands) {
  using Real = RealOf<T>;
  auto* const routine =
      library.function<void()>(blas_name<T>(M == Method::qr_iteration ? "?gesvd_" : "?gesdd_"));
  const Operand a = operands[0], u = operands[1], s = operands[2], vh = operands[3];
  const Operand info = operands[4];
  const int n = a.rows;
  const Workspace<T> work(n);
  const Workspace<Real> reals(n);
  const Workspace<int> integers(n);
  const int length = work.length();
  return host_loop(a.count, [=](Index i) {
    const auto factor = [&](auto... real_workspace) {
      if constexpr (M == Method::qr_iteration) {
        call(routine, "S", "S", &n, &n, a.at<T>(i), &n, s.at<Real>(i), u.at<T>(i), &n, vh.at<T>(i),
             &n, work.mine(), &length, real_workspace..., info.at<int>(i), one_letter, one_letter);
      } else {
        call(routine, "S", &n, &n, a.at<T>(i), &n, s.at<Real>(i), u.at<T>(i), &n, vh.at<T>(i), &n,
             work.mine(), &length, real_workspace..., integers.mine(), info.at<int>(i), one_letter);
      }
    };
    return is_complex<T> ? factor(reals.mine()) : factor();
  });
}

template <class T>
Variants variants(const SharedLibrary& library, Op op) {
  using enum Method;
  const auto variant = [&](const std::string& name, auto prepare) {
    return Variant{name, Layout::col, std::bind_front(prepare, library)};
  };
  switch (op) {
    case Op::qr:
      return {variant("geqr2", prepare_geqr2<T>), variant("geqrf", prepare_geqrf<T>)};
    case Op::eigh:
      return {variant("syevd", prepare_eigh<T, divide_and_conquer>),
              variant("syev", prepare_eigh<T, qr_iteration>)};
    case Op::svd:
      return {variant("gesdd", prepare_svd<T, divide_and_conquer>),
              variant("gesvd", prepare_svd<T, qr_iteration>)};
    default:
      return {};
  }
}

}  // namespace

Variants lapack_orthogonal_variants(const SharedLibrary& library, const Cell& cell) {
  return with_scalar(cell.type,
                     [&](auto zero) { return variants<decltype(zero)>(library, cell.op); });
}

}  // namespace shoal::bench
