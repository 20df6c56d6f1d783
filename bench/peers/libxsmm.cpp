#include <libxsmm.h>

#include <algorithm>

#include "peers/host_loop.hpp"
#include "peers/peers.hpp"

namespace shoal::bench {
namespace {

template <class T>
TimedCall prepare_gemm(const Operands& operands, int prefetch) {
  const Operand a = operands[0], b = operands[1], c = operands[2];
  const int n = a.rows;
  const libxsmm_mmfunction<T> multiply(LIBXSMM_GEMM_FLAG_NONE, n, n, n, T(1), T(0), prefetch);
  if (!multiply) throw std::runtime_error("libxsmm could not generate a kernel");
  return host_loop(a.count, [=](Index i) {
    const Index next = std::min(i + 1, a.count - 1);
    multiply(a.at<T>(i), b.at<T>(i), c.at<T>(i), a.at<T>(next), b.at<T>(next), c.at<T>(next));
  });
}

template <class T>
Variants gemm() {
  const auto with = [](int prefetch) {
    return [=](const Operands& operands) { return prepare_gemm<T>(operands, prefetch); };
  };
  return {{"jit", Layout::col, with(LIBXSMM_GEMM_PREFETCH_NONE)},
          {"jit-prefetch", Layout::col, with(LIBXSMM_GEMM_PREFETCH_AL2BL2_VIA_C)}};
}

/// It has real products only.
Variants variants(const Cell& cell) {
  if (cell.op == Op::gemm && cell.type == Type::f32) return gemm<float>();
  if (cell.op == Op::gemm && cell.type == Type::f64) return gemm<double>();
  return {};
}

}  // namespace

Contender load_libxsmm(const Device& /*device*/) {
  libxsmm_init();
  return {"libxsmm",
          std::string("libxsmm " LIBXSMM_VERSION "; target ") + libxsmm_get_target_arch(),
          variants};
}

}  // namespace shoal::bench
