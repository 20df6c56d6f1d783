#include "harness/workload.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "wording.hpp"

namespace shoal::bench {
namespace {

constexpr Index sample_count = 256;
constexpr double largest_test_ratio = 30;
constexpr unsigned char nan_byte = 0xff;
/// Each parameter has a working buffer and a pristine one for each layout.
constexpr std::size_t slots_per_parameter = 1 + layouts.size();
constexpr std::size_t most_parameters = 8;

/// Calls `visitor` with a zero of the type that the item's entries have.
template <class Visitor>
auto with_entry(Item item, Type type, const Visitor& visitor) {
  if (item == Item::integer || item == Item::pivots) return visitor(int{});
  return with_scalar(type, [&](auto zero) {
    return item == Item::real_vector ? visitor(RealOf<decltype(zero)>{}) : visitor(zero);
  });
}

constexpr bool is_matrix(Item item) {
  return item == Item::matrix || item == Item::hermitian_matrix ||
         item == Item::positive_definite_matrix;
}

bool is_shared(Item item, const Cell& cell) {
  return cell.shared_matrix && (is_matrix(item) || item == Item::pivots);
}

std::array<int, 2> extents_of(Item item, const Cell& cell) {
  if (is_matrix(item)) return {cell.rows, cell.n};
  if (item == Item::square) return {cell.n, cell.n};
  if (item == Item::right_side) return {cell.n, cell.columns};
  if (item == Item::product) return {cell.rows, cell.columns};
  return {item == Item::integer ? 1 : cell.n, 1};
}

template <class T>
Matrix decode(const std::byte* bytes, const Operand& shape) {
  return {shape.rows, shape.cols, [&](int i, int j) {
            T entry;
            std::memcpy(&entry, bytes + sizeof(T) * (i * shape.cols + j), sizeof(T));
            return Matrix::Entry(entry);
          }};
}

Matrix decode(const std::vector<std::byte>& samples, Index sample, const Operand& shape, Item item,
              Type type) {
  const std::byte* const bytes = samples.data() + sample * shape.matrix_bytes();
  return with_entry(item, type, [&](auto zero) { return decode<decltype(zero)>(bytes, shape); });
}

double epsilon(Type type) {
  return with_scalar(type, [](auto zero) -> double {
    return std::numeric_limits<RealOf<decltype(zero)>>::epsilon();
  });
}

bool all_finite(const std::vector<Matrix>& matrices) {
  return std::ranges::all_of(matrices, [](const Matrix& a) { return std::isfinite(norm(a)); });
}

}  // namespace

Workload::Workload(Device& device, const Cell& cell, std::size_t bank)
    : device_(device),
      first_slot_(bank * most_parameters * slots_per_parameter),
      cell_(cell),
      operation_(operation(cell.op)),
      samples_before_(operation_.parameters.size()),
      samples_after_(operation_.parameters.size()) {}

Workload::Workload(Device& device, const Cell& cell, SameInputs inputs) : Workload(device, cell) {
  same_inputs_ = std::move(inputs);
}

Operand Workload::describe(Item item, Layout layout) const {
  const std::size_t bytes = with_entry(item, cell_.type, [](auto zero) { return sizeof(zero); });
  const auto [rows, cols] = extents_of(item, cell_);
  const Index count = is_shared(item, cell_) ? 1 : cell_.count;
  const Index entries = Index{rows} * cols;
  if (layout == Layout::row) return {nullptr, bytes, count, rows, cols, entries, cols, 1};
  if (layout == Layout::col) return {nullptr, bytes, count, rows, cols, entries, 1, rows};
  return {nullptr, bytes, count, rows, cols, 1, count, count * rows};
}

void Workload::generate(const Operand& operand, std::size_t parameter) {
  if (same_inputs_ && same_inputs_->source) return upload(operand, parameter);
  const Item item = operation_.parameters[parameter].item;
  if (item == Item::pivots) return generate_pivots(operand);
  const std::uint64_t seed = (same_inputs_ ? same_inputs_->seed * most_parameters : 0) + parameter;
  const RandomKind kind =
      item == Item::positive_definite_matrix ? RandomKind::positive_definite : RandomKind::general;
  device_.fill_random(operand, cell_.type, {.seed = seed, .kind = kind});
  // A dominant diagonal would give Jacobi's method a head start.
  if (item == Item::hermitian_matrix) device_.make_hermitian(operand, cell_.type);
}

void Workload::upload(const Operand& operand, std::size_t parameter) {
  std::vector<std::byte> bytes(operand.span_bytes());
  Operand on_host = operand;
  on_host.data = bytes.data();
  same_inputs_->source(parameter, on_host);
  device_.copy(operand.data, bytes.data(), bytes.size());
  device_.fence();
  // Only the lower triangle counts, but some peers read the upper.
  const Item item = operation_.parameters[parameter].item;
  if (item != Item::matrix && is_matrix(item)) device_.make_hermitian(operand, cell_.type);
}

void Workload::generate_pivots(const Operand& operand) {
  std::vector<int> pivots(operand.span_bytes() / sizeof(int));
  for (Index member = 0; member < operand.count; ++member) {
    for (Index k = 0; k < operand.rows; ++k) {
      const Index scattered = (member + 7 * k + 3) % (operand.rows - k);
      pivots[member * operand.batch_stride + k * operand.row_stride] =
          static_cast<int>(k + scattered);
    }
  }
  device_.copy(operand.data, pivots.data(), operand.span_bytes());
  device_.fence();
}

const Operands& Workload::arrange(const Variant& variant, Index count) {
  const Layout layout = variant.layout;
  // `row` and `col` may share inputs: a transposed random matrix is one of the same kind.
  const bool shares_rows = layout == Layout::col && !same_inputs_;
  const auto family = static_cast<std::size_t>(shares_rows ? Layout::row : layout);
  pristine_.clear();
  working_.clear();
  for (std::size_t p = 0; p < operation_.parameters.size(); ++p) {
    const auto [item, role] = operation_.parameters[p];
    const std::size_t slot = first_slot_ + p * slots_per_parameter;
    Operand pristine =
        describe(item, is_read(role) ? layout : variant.output_layout.value_or(layout));
    Operand working = pristine;
    if (is_read(role)) {
      pristine.data = device_.buffer(slot + 1 + family, pristine.span_bytes());
      if (!generated_[family]) generate(pristine, p);
    }
    working.data = role == Role::input ? pristine.data : device_.buffer(slot, working.span_bytes());
    if (!is_shared(item, cell_)) pristine.count = working.count = count;
    if (!is_read(role)) {
      device_.fill_bytes(working.data, role == Role::status ? 0 : nan_byte, working.span_bytes());
    }
    pristine_.push_back(pristine);
    working_.push_back(working);
  }
  generated_[family] = true;
  return working_;
}

std::function<void()> Workload::refresher() const {
  return [this, working = working_, pristine = pristine_] {
    for (std::size_t p = 0; p < working.size(); ++p) {
      const Role role = operation_.parameters[p].role;
      if (role == Role::consumed || role == Role::in_place) {
        device_.copy(working[p].data, pristine[p].data, working[p].span_bytes());
      }
    }
  };
}

void Workload::require_none_flagged() {
  const Operand& info = working_.back();
  std::vector<std::byte>& bytes = samples_after_.back();
  device_.fetch_samples(info, info.count, bytes);
  const auto flagged =
      std::ranges::find_if(bytes, [](std::byte byte) { return byte != std::byte{0}; });
  if (flagged == bytes.end()) return;
  const std::size_t member = (flagged - bytes.begin()) / sizeof(int);
  int verdict = 0;
  std::memcpy(&verdict, &bytes[member * sizeof(int)], sizeof(int));
  throw std::runtime_error(concat("matrix ", member, " is flagged, with info ", verdict));
}

double Workload::check(const Conventions& conventions) {
  const std::vector<Parameter>& parameters = operation_.parameters;
  // Unlike the generator's matrices, any one of a user's may be bad, or lead to an overflow.
  const bool are_users = same_inputs_ && same_inputs_->source;
  if (are_users && parameters.back().role == Role::status) require_none_flagged();
  const Index samples = std::min(sample_count, working_.back().count);
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    const Role role = parameters[p].role;
    if (is_read(role)) device_.fetch_samples(pristine_[p], samples, samples_before_[p]);
    const Operand& result = working_[p == 0 && conventions.out_of_place ? 1 : p];
    if (is_result(role)) device_.fetch_samples(result, samples, samples_after_[p]);
  }

  const int order = cell_.op == Op::gemm || cell_.op == Op::gemv ? cell_.n : cell_.rows;
  const double unit = order * epsilon(cell_.type);
  int wrong = 0;
  int flagged = 0;
  int not_finite = 0;
  double worst = 0;
#pragma omp parallel for reduction(+ : wrong, flagged, not_finite) reduction(max : worst)
  for (Index s = 0; s < samples; ++s) {
    Sample sample{std::vector<Matrix>(parameters.size()), std::vector<Matrix>(parameters.size()),
                  conventions};
    for (std::size_t p = 0; p < parameters.size(); ++p) {
      const Parameter parameter = parameters[p];
      if (is_read(parameter.role)) {
        sample.before[p] = decode(samples_before_[p], s, working_[p], parameter.item, cell_.type);
      }
      if (is_result(parameter.role)) {
        sample.after[p] = decode(samples_after_[p], s, working_[p], parameter.item, cell_.type);
      }
      if (parameter.role == Role::status && norm(sample.after[p]) != 0) ++flagged;
    }
    const double ratio = operation_.residual(sample) / unit;
    const bool passes = ratio < largest_test_ratio;  // Never true of NaN.
    if (!passes) ++(are_users && !all_finite(sample.after) ? not_finite : wrong);
    worst = std::max(worst, ratio);
  }

  if (wrong == 0 && flagged == 0 && not_finite == 0) return worst;
  std::ostringstream message;
  message << "of " << samples << " sampled results, " << wrong << " wrong and " << flagged
          << " flagged";
  if (not_finite > 0) message << ", and NaN or infinity in " << not_finite;
  throw std::runtime_error(message.str());
}

std::size_t Workload::traffic() const {
  std::size_t bytes = 0;
  for (const auto [item, role] : operation_.parameters) {
    if (role == Role::spare) continue;
    bytes += describe(item, Layout::row).matrix_bytes() * (role == Role::in_place ? 2 : 1) /
             (is_shared(item, cell_) ? cell_.count : 1);
  }
  return bytes;
}

double Workload::footprint() const {
  double bytes = 0;
  for (const auto [item, role] : operation_.parameters) {
    const std::size_t copies = (is_read(role) ? layouts.size() : 0) + (role == Role::input ? 0 : 1);
    const Operand shape = describe(item, Layout::row);
    bytes += static_cast<double>(copies * shape.matrix_bytes()) * static_cast<double>(shape.count);
  }
  return bytes;
}

}  // namespace shoal::bench
