// What sets einsum apart from the other operations: any number of inputs, of any rank.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include <shoal/core/any_array.hpp>

#include "command/job.hpp"

namespace shoal::command {

inline constexpr std::array einsum_parameters{input("A...", ""), result("out", "")};
inline constexpr Operation einsum_operation{.name = "einsum",
                                            .summary = "A sum of products, in NumPy's notation",
                                            .parameters = einsum_parameters,
                                            .accepted = {},
                                            .check = nullptr,
                                            .takes_subscripts = true};

/// The inputs and the result, laid out but with no data. Throws Failure, naming the files, if the
/// subscripts are wrong or do not fit them.
std::vector<Operand> plan_einsum_operands(const std::string& subscripts, Scalar scalar,
                                          std::span<const npy::Reader> files);

/// As the library takes it, with its entries at this address.
detail::AnyArray einsum_array(const Operand& operand, const void* data);

/// The worst error of an entry, relative to the sum of the sizes of its terms.
std::string describe_einsum_residual(const Job& job);

}  // namespace shoal::command
