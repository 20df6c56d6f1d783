#include "command/job.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "command/einsum.hpp"
#include "command/failure.hpp"
#include "command/text.hpp"

namespace shoal::command {
namespace {

Scalar working_scalar(const Operation& operation, std::span<const npy::Reader> files) {
  Scalar scalar = Scalar::f32;
  std::vector<std::string> paths;
  for (const npy::Reader& file : files) {
    scalar = promote(scalar, file.header().dtype.working_scalar);
    paths.push_back(file.path());
    if (operation.real_only && is_complex(scalar)) {
      throw Failure(
          concat(file.path(), ": it is complex, but ", operation.name, " takes real numbers"));
    }
  }
  const ScalarTraits traits = traits_of(scalar);
  if (!traits.built) {
    throw Failure(concat(join(paths, " and "), ": the work would be in ", traits.numpy_name,
                         ", which this build leaves out. Convert the data to a type that ",
                         "'shoal info' lists, or add ", traits.name, " to SHOAL_SCALARS"));
  }
  return scalar;
}

/// Finds the batch shape and the extent of each axis letter, and from them any operand's layout.
class ShapeMatcher {
 public:
  ShapeMatcher(const Operation& operation, Flags flags, std::span<const npy::Reader> files)
      : operation_(operation), flags_(flags), files_(files) {
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (!operation.parameters[i].holds_columns) continue;
      is_solve_ = true;
      solves_vectors_ = shape_of(i).size() + 1 == shape_of(0).size();
    }
    for (std::size_t i = 0; i < files.size(); ++i) match(operation.parameters[i], shape_of(i));
    if (extents_.contains('m') && extents_.contains('n')) {
      extents_['r'] = std::min(extents_['m'], extents_['n']);
    }
  }

  [[nodiscard]] const Shape& batch() const { return batch_; }

  [[nodiscard]] Shape result_shape(const Parameter& parameter) const {
    Shape shape = parameter.batch_of == 0 ? batch_ : Shape();
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if ((parameter.batch_of >> i & 1) == 0) continue;
      broadcast(shape, std::span(shape_of(i))
                           .first(shape_of(i).size() - axes_of(operation_.parameters[i]).size()));
    }
    for (const char axis : axes_of(parameter)) shape.push_back(extents_.at(axis));
    require_addressable(parameter.name, shape, files_);
    return shape;
  }

  [[nodiscard]] std::size_t batch_rank_of(const Parameter& parameter, const Shape& shape) const {
    return shape.size() - axes_of(parameter).size();
  }

  [[nodiscard]] Layout layout(const Parameter& parameter, const Shape& shape,
                              bool fortran_order) const {
    const std::size_t batch_rank = batch_rank_of(parameter, shape);
    // On the right of a solve, a vector is a row.
    const bool is_row =
        parameter.is_row || (parameter.holds_columns && solves_vectors_ && flags_.right);
    Layout padded;
    Index stride = 1;
    for (std::size_t step = 0; step < shape.size(); ++step) {
      const std::size_t d = fortran_order ? step : shape.size() - 1 - step;
      const std::size_t place =
          is_row && d == batch_rank ? Layout::cols : d + max_batch_rank - batch_rank;
      padded.extents.at(place) = shape[d];
      padded.strides.at(place) = shape[d] == 1 ? 0 : stride;
      stride *= std::max<Index>(shape[d], 1);
    }
    return padded;
  }

 private:
  [[nodiscard]] const Shape& shape_of(std::size_t file) const {
    return files_[file].header().shape;
  }

  [[nodiscard]] std::string axes_of(const Parameter& parameter) const {
    std::string axes(parameter.axes);
    if (flags_.hermitian) std::ranges::replace(axes, 'm', 'n');
    if (parameter.holds_columns && solves_vectors_) axes.pop_back();
    if (parameter.holds_columns && flags_.right) std::ranges::reverse(axes);
    return axes;
  }

  void match(const Parameter& parameter, const Shape& shape) {
    const std::string axes = axes_of(parameter);
    if (shape.size() < axes.size()) fail(concat(parameter.name, " has too few dimensions"));
    const std::size_t batch_rank = shape.size() - axes.size();
    if (batch_rank > max_batch_rank) {
      fail(concat(parameter.name, " has more than ", max_batch_rank, " batch dimensions"));
    }
    if (axes.size() == 2 && axes[0] == axes[1] && shape[batch_rank] != shape.back()) {
      fail(concat("the matrices of ", parameter.name, " are not square"));
    }
    for (std::size_t d = 0; d < axes.size(); ++d) {
      const Index extent = shape[batch_rank + d];
      const Index earlier = extents_.try_emplace(axes[d], extent).first->second;
      if (extent != earlier) {
        fail(concat("the shapes do not match (", axes[d], " is both ", earlier, " and ", extent,
                    ")"));
      }
    }
    broadcast(batch_, std::span(shape).first(batch_rank));
  }

  void broadcast(Shape& whole, std::span<const Index> batch) const {
    if (batch.size() > whole.size()) whole.insert(whole.begin(), batch.size() - whole.size(), 1);
    const std::span<Index> common = std::span(whole).last(batch.size());
    for (std::size_t d = 0; d < batch.size(); ++d) {
      if (common[d] == 1) common[d] = batch[d];
      if (batch[d] != 1 && batch[d] != common[d]) {
        fail(concat("the batch extents ", common[d], " and ", batch[d], " do not broadcast"));
      }
    }
  }

  [[noreturn]] void fail(const std::string& cause) const {
    std::vector<std::string> wanted;
    for (const Parameter& parameter : operation_.inputs()) {
      wanted.push_back(concat(parameter.name, " (..., ", join(axes_of(parameter)), ")"));
    }
    throw Failure(concat(cause, ": ", describe_shapes(files_), ". ", operation_.name, " takes ",
                         join(wanted, " and "), is_solve_ ? vector_rule() : ""));
  }

  /// Most shape errors in a solve come from this rule.
  [[nodiscard]] std::string vector_rule() const {
    return concat(". B holds vectors if it has exactly one dimension fewer than ",
                  operation_.parameters.front().name, ", and otherwise matrices");
  }

  const Operation& operation_;
  Flags flags_;
  std::span<const npy::Reader> files_;
  bool is_solve_ = false;
  bool solves_vectors_ = false;
  Shape batch_;
  std::map<char, Index> extents_;
};

}  // namespace

Shape Job::coordinates(Index place) const {
  Shape found(batch.size());
  for (std::size_t d = batch.size(); d-- > 0;) {
    found[d] = place % batch[d];
    place /= batch[d];
  }
  return found;
}

void require_addressable(std::string_view name, const Shape& shape,
                         std::span<const npy::Reader> files) {
  if (is_addressable(shape)) return;
  throw Failure(concat("the result ", name, " would have shape ", format_tuple(shape),
                       ", which is too large for any memory: ", describe_shapes(files)));
}

Job plan_job(const Operation& operation, Flags flags, const std::string& subscripts,
             std::span<const npy::Reader> files) {
  if (operation.takes_subscripts) {
    const Scalar scalar = working_scalar(operation, files);
    return {&operation, flags, scalar, {}, plan_einsum_operands(subscripts, scalar, files),
            subscripts};
  }
  const ShapeMatcher matcher(operation, flags, files);
  Job job{&operation, flags, working_scalar(operation, files), matcher.batch(), {}};
  for (std::size_t i = 0; i < operation.parameters.size(); ++i) {
    const Parameter& parameter = operation.parameters[i];
    const bool is_input = !parameter.is_result;
    Shape shape = is_input ? files[i].header().shape : matcher.result_shape(parameter);
    const Layout layout =
        matcher.layout(parameter, shape, is_input && files[i].header().fortran_order);
    const std::size_t batch_rank = matcher.batch_rank_of(parameter, shape);
    job.operands.push_back(
        {parameter.scalar_for(job.scalar), std::move(shape), layout, {}, batch_rank});
  }
  return job;
}

std::string describe_shapes(std::span<const npy::Reader> files) {
  std::vector<std::string> clauses;
  for (const npy::Reader& file : files) {
    clauses.push_back(concat(file.path(), " has shape ", format_tuple(file.whole_shape())));
  }
  return join(clauses, ", and ");
}

}  // namespace shoal::command
