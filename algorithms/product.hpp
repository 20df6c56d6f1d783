// What the products with an optional bias share.
#pragma once

#include <shoal/algorithms/run.hpp>

namespace shoal::detail {

/// B and C hold `Items`. There is one `Bias`, or none.
template <Holds Items, class Exec, class A, class B, class C, class... Bias>
constexpr Misuse find_misuse_in_product() {
  constexpr Misuse misuse =
      find_misuse<Exec, Parameter<A, Holds::matrices, Entries::factor, false>,
                  Parameter<B, Items, Entries::factor, false>,
                  Parameter<C, Items, Entries::product, true>,
                  Parameter<Bias, smaller(Items, innermost<Bias>), Entries::product, false>...>();
  if constexpr (misuse == Misuse::none) {
    if (!(std::is_same_v<ScalarOf<Bias>, ScalarOf<C>> && ...)) return Misuse::wrong_bias;
  }
  return misuse;
}

/// The address of an Array, for as long as the expression that made it. With none, a null pointer.
template <class Result>
const Array<const Result>* address_or_null() {
  return nullptr;
}
template <class Result>
const Array<const Result>* address_or_null(const Array<const Result>& array) {
  return &array;
}

}  // namespace shoal::detail
