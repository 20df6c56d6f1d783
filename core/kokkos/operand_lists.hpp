// For calls that take any number of inputs and outputs, and must tell them apart.
#pragma once

#include <tuple>

namespace shoal {

template <class... Operands>
struct Inputs {
  std::tuple<Operands...> operands;
};

template <class... Operands>
struct Outputs {
  std::tuple<Operands...> operands;
};

template <class... Operands>
Inputs<Operands...> inputs(const Operands&... operands) {
  return {{operands...}};
}

template <class... Operands>
Outputs<Operands...> outputs(const Operands&... operands) {
  return {{operands...}};
}

}  // namespace shoal
