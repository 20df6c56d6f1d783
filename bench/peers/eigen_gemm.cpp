#include "peers/eigen.hpp"

namespace shoal::bench::eigen {
namespace {

/// Eigen's own choice turns to its blocked kernel from order 8, which is often too soon.
template <class Size, bool Lazy>
TimedCall prepare(const Operands& operands) {
  const Operand a = operands[0], b = operands[1], c = operands[2];
  return host_loop(a.count, [=](Index i) {
    if constexpr (Lazy) {
      Size::matrix(c, i).noalias() = Size::matrix(a, i).lazyProduct(Size::matrix(b, i));
    } else {
      Size::matrix(c, i).noalias() = Size::matrix(a, i) * Size::matrix(b, i);
    }
  });
}

}  // namespace

Variants gemm(const Cell& cell) {
  return with_fixed_size(cell, [](auto size) {
    using Size = decltype(size);
    Variants variants{{"lazy", Layout::col, prepare<Size, true>}};
    if constexpr (Size::n >= 8) variants.push_back({"blocked", Layout::col, prepare<Size, false>});
    return variants;
  });
}

}  // namespace shoal::bench::eigen
