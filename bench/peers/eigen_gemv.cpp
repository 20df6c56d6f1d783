#include "peers/eigen.hpp"

namespace shoal::bench::eigen {
namespace {

template <class Size, bool Lazy>
TimedCall prepare(const Operands& operands) {
  const Operand a = operands[0], x = operands[1], y = operands[2];
  return host_loop(a.count, [=](Index i) {
    if constexpr (Lazy) {
      Size::vector(y, i).noalias() = Size::matrix(a, i).lazyProduct(Size::vector(x, i));
    } else {
      Size::vector(y, i).noalias() = Size::matrix(a, i) * Size::vector(x, i);
    }
  });
}

}  // namespace

Variants gemv(const Cell& cell) {
  return with_fixed_size(cell, [](auto size) {
    using Size = decltype(size);
    Variants variants{{"lazy", Layout::col, prepare<Size, true>}};
    if constexpr (Size::n >= 8) variants.push_back({"blocked", Layout::col, prepare<Size, false>});
    return variants;
  });
}

}  // namespace shoal::bench::eigen
