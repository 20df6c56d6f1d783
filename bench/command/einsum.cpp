#include "command/einsum.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include <shoal/core/einsum.hpp>
#include <shoal/core/einsum/order.hpp>
#include <shoal/core/error.hpp>

#include "command/failure.hpp"
#include "command/residual.hpp"
#include "command/text.hpp"
#include "command/verdict.hpp"

namespace shoal::command {
namespace {

namespace contraction = detail::contraction;

/// Its dimensions take the layout's first places.
Operand dense_operand(Scalar scalar, const Shape& shape, bool fortran_order) {
  Operand operand{scalar, shape, {}, {}};
  Index stride = 1;
  for (std::size_t step = 0; step < shape.size(); ++step) {
    const std::size_t d = fortran_order ? step : shape.size() - 1 - step;
    operand.layout.extents.at(d) = shape[d];
    operand.layout.strides.at(d) = shape[d] == 1 ? 0 : stride;
    stride *= std::max<Index>(shape[d], 1);
  }
  return operand;
}

/// Evaluates single entries straight from the definition, in extended precision.
class EinsumDefinition {
 public:
  explicit EinsumDefinition(const Job& job) : job_(job), expression_(parse(job)) {
    contraction::LabelSet labels = 0;
    for (const auto& input : expression_.inputs) labels |= contraction::set_of(input);
    labels &= ~contraction::set_of(expression_.output);
    terms_ = contraction::size_of(labels, expression_.extents);
    for (contraction::Label label = 0; label < contraction::label_count; ++label) {
      if (contraction::contains(labels, label)) summed_.push_back(label);
    }
  }

  [[nodiscard]] double work_per_entry() const {
    return (terms_ + 1) * static_cast<double>(job_.operands.size());
  }

  [[nodiscard]] WideReal relative_error(Index place) {
    move_to(place, expression_.output);
    Wide sum = 0;
    WideReal sizes = 0;
    for (Index term = 0; term < static_cast<Index>(terms_); ++term) {
      move_to(term, summed_);
      Wide product = 1;
      for (std::size_t k = 0; k < job_.input_count(); ++k) {
        product *= entry(job_.operands[k], expression_.inputs[k]);
      }
      sum += product;
      sizes += std::sqrt(squared(product));
    }
    const WideReal error = std::abs(entry(job_.operands.back(), expression_.output) - sum);
    return error == 0 ? 0 : error / sizes;
  }

 private:
  static contraction::Expression parse(const Job& job) {
    std::vector<detail::ArrayLayout> layouts;
    for (std::size_t k = 0; k < job.input_count(); ++k) {
      layouts.push_back(einsum_array(job.operands[k], nullptr).layout);
    }
    return contraction::parse(job.subscripts, layouts);
  }

  void move_to(Index place, std::span<const contraction::Label> labels) {
    for (const contraction::Label label : labels) {
      index_[label] = place % expression_.extents[label];
      place /= expression_.extents[label];
    }
  }

  [[nodiscard]] Wide entry(const Operand& operand,
                           std::span<const contraction::Label> labels) const {
    Index offset = 0;
    for (std::size_t d = 0; d < labels.size(); ++d) {
      offset += index_[labels[d]] * operand.layout.strides[d];
    }
    return load_entry(operand, offset);
  }

  const Job& job_;
  contraction::Expression expression_;
  std::vector<contraction::Label> summed_;
  double terms_ = 0;
  contraction::ForEachLabel index_{};
};

}  // namespace

detail::AnyArray einsum_array(const Operand& operand, const void* data) {
  detail::AnyArray array{{data, {static_cast<int>(operand.shape.size())}},
                         traits_of(operand.scalar).size};
  for (int d = 0; d < array.layout.rank; ++d) {
    array.layout.dimensions[d] = {operand.layout.extents[d], operand.layout.strides[d]};
  }
  return array;
}

std::vector<Operand> plan_einsum_operands(const std::string& subscripts, Scalar scalar,
                                          std::span<const npy::Reader> files) {
  std::vector<Operand> operands;
  std::vector<detail::AnyArray> inputs;
  for (const npy::Reader& file : files) {
    if (file.header().shape.size() > max_rank) {
      throw Failure(
          concat("einsum takes at most ", max_rank, " dimensions: ", describe_shapes({&file, 1})));
    }
    operands.push_back(dense_operand(scalar, file.header().shape, file.header().fortran_order));
    inputs.push_back(einsum_array(operands.back(), nullptr));
  }

  Shape shape;
  try {
    shape = detail::einsum_output_extents(subscripts, inputs);
  } catch (const InvalidArgument& error) {
    throw Failure(concat(error.what(), "\n", describe_shapes(files)));
  }
  require_addressable("out", shape, files);
  operands.push_back(dense_operand(scalar, shape, /*fortran_order=*/false));
  return operands;
}

std::string describe_einsum_residual(const Job& job) {
  const auto count = static_cast<Index>(count_entries(job.operands.back().shape));
  if (count == 0) return "none (no entry to check)";
  EinsumDefinition definition(job);
  const auto affordable = static_cast<Index>(Residual::budget / definition.work_per_entry());
  if (affordable == 0) return residual_too_large;

  const Index step = scattering_step(count);
  const Index checked = std::min(count, affordable);
  Residual residual;
  for (Index done = 0, place = 0; done < checked; ++done, place = (place + step) % count) {
    residual.record(definition.relative_error(place), 0);
  }
  if (std::isnan(residual.worst())) return residual_not_finite;
  return format_residual(residual.worst(),
                         checked < count ? concat(checked, " of ", count, " entries") : "");
}

}  // namespace shoal::command
