#include <shoal/runtime/streaming/chunks.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <string>

#include <shoal/core/numbered_operands.hpp>
#include <shoal/runtime/device.hpp>
#include <shoal/runtime/host_copy.hpp>

namespace shoal::detail {
namespace {

// Many chunks hide the filling and emptying of the pipeline. A small one costs too much to hand
// from thread to thread, and a large one too much to pin.
constexpr double wanted_chunks = 32;
constexpr double smallest_wanted_bytes = 4 << 20;
constexpr double largest_wanted_bytes = 128 << 20;
// Pinned buffers that stay in the host's last cache spare its memory two passes over the batch. But
// a chunk must have enough matrices to fill the device.
constexpr double cached_bytes = 16 << 20;
constexpr double matrices_that_fill = 4096;

bool are_one_array(const AnyArray& one, const AnyArray& other) {
  return !one.layout.empty() && same_elements(footprint_of(one), footprint_of(other));
}

}  // namespace

Chunks::Chunks(std::span<const AnyArray> operands, std::size_t input_count, int batch_rank,
               std::size_t device_bytes, const Checks& checks)
    : operands_(operands), input_count_(input_count), rank_(batch_rank) {
  find_batch(checks);
  find_roles(checks);
  const auto is_empty = [](const AnyArray& output) { return output.layout.empty(); };
  // Even without matrices, an output may hold their sum.
  has_work_ = matrices() > 0 || !std::ranges::all_of(operands.subspan(input_count), is_empty);
  if (!has_work_) return;
  choose_box(device_bytes, checks);
  place_operands();
}

void Chunks::find_batch(const Checks& checks) {
  if (rank_ < 1 || rank_ > max_batch_rank) checks.fail("batch_rank must be from 1 to 4");
  for (std::size_t operand = 0; operand < operands_.size(); ++operand) {
    const std::string name = checks.operands[operand]->name;
    if (operands_[operand].layout.rank < rank_) checks.fail(name + " lacks a batch dimension");
    for (int d = 0; d < rank_; ++d) {
      if (batch_[d] == 1) batch_[d] = extent(operand, d);
      if (extent(operand, d) != 1 && extent(operand, d) != batch_[d]) {
        checks.fail(name + " has another batch than the operands before it. If all matrices " +
                    "share it, pass it through shoal::broadcast");
      }
    }
  }
  const double count = std::accumulate(batch_.begin(), batch_.end(), 1.0, std::multiplies());
  if (count > 0x1p60) checks.fail("the batch is too large to count");
}

void Chunks::find_roles(const Checks& checks) {
  for (std::size_t operand = 0; operand < operands_.size(); ++operand) {
    places_.push_back({operand < input_count_ ? Role::shared : Role::output});
  }
  for (std::size_t output = input_count_; output < operands_.size(); ++output) {
    for (std::size_t input = 0; input < input_count_; ++input) {
      if (!are_one_array(operands_[input], operands_[output])) continue;
      if (operands_[input].layout.rank != operands_[output].layout.rank) {
        checks.fail("to work in place, pass the same View as an input and as an output");
      }
      places_[input].role = places_[output].role = Role::updated;
    }
  }
}

// An output with one member there holds a sum, which one call must form.
bool Chunks::can_cut(int dimension) const {
  for (std::size_t output = input_count_; output < operands_.size(); ++output) {
    if (extent(output, dimension) == 1) return false;
  }
  return true;
}

// Cuts the outer dimensions down to one member, until some of the next one's fit.
void Chunks::choose_box(std::size_t device_bytes, const Checks& checks) {
  box_ = batch_;
  const double all_bytes = bytes_of(Role::shared) + bytes_of_chunk();
  const double filling_bytes =
      matrices_that_fill * all_bytes / static_cast<double>(std::max<Index>(matrices(), 1));
  const double wanted = std::clamp(all_bytes / wanted_chunks, smallest_wanted_bytes,
                                   std::clamp(filling_bytes, cached_bytes, largest_wanted_bytes));
  const auto padding = static_cast<double>(operands_.size() * operand_alignment);
  const auto room = [&] {
    const double unshared = static_cast<double>(device_bytes) - bytes_of(Role::shared) - padding;
    return unshared / chunks_on_device - padding;
  };

  for (int d = 0; d < rank_; ++d) {
    if (!can_cut(d)) continue;
    box_[d] = 1;
    for (std::size_t input = 0; input < input_count_; ++input) {
      Role& role = places_[input].role;
      if (role == Role::shared && extent(input, d) != 1) role = Role::input;
    }
    const double members = std::min(wanted, room()) / std::max(bytes_of_chunk(), 1.0);
    if (members < 1) continue;
    box_[d] = static_cast<Index>(std::min(members, static_cast<double>(batch_[d])));
    return;
  }
  if (bytes_of_chunk() <= room()) return;
  const double needed =
      bytes_of(Role::shared) + padding + chunks_on_device * (bytes_of_chunk() + padding);
  checks.fail("the smallest chunks need " + std::to_string(std::llround(std::min(needed, 1e18))) +
              " bytes of device memory, and the budget is " + std::to_string(device_bytes));
}

void Chunks::place_operands() {
  const auto place_all = [&](Role role, std::size_t& end) {
    for (std::size_t operand = 0; operand < operands_.size(); ++operand) {
      if (places_[operand].role != role) continue;
      const std::size_t first = first_with_memory_of(operand);
      places_[operand].offset = first == operand ? end : places_[first].offset;
      if (first == operand) {
        end += aligned_size(static_cast<std::size_t>(packed_bytes(part_of(operand, 0))));
      }
    }
    return end;
  };
  place_all(Role::shared, shared_bytes_);
  download_start_ = place_all(Role::input, chunk_bytes_);
  upload_end_ = place_all(Role::updated, chunk_bytes_);
  place_all(Role::output, chunk_bytes_);
}

std::size_t Chunks::first_with_memory_of(std::size_t operand) const {
  if (places_[operand].role != Role::updated) return operand;
  std::size_t first = 0;
  while (!are_one_array(operands_[first], operands_[operand])) ++first;
  return first;
}

double Chunks::bytes_of(Role role) const {
  double bytes = 0;
  for (std::size_t operand = 0; operand < operands_.size(); ++operand) {
    if (places_[operand].role == role && first_with_memory_of(operand) == operand) {
      bytes += packed_bytes(part_of(operand, 0));
    }
  }
  return bytes;
}

double Chunks::bytes_of_chunk() const {
  return bytes_of(Role::input) + bytes_of(Role::updated) + bytes_of(Role::output);
}

Index Chunks::matrices() const {
  return std::accumulate(batch_.begin(), batch_.end(), Index{1}, std::multiplies());
}

Index Chunks::pieces_along(int dimension) const {
  return batch_[dimension] == 0 ? 1 : divide_rounding_up(batch_[dimension], box_[dimension]);
}

Index Chunks::count() const {
  Index chunks = has_work_ ? 1 : 0;
  for (int d = 0; d < rank_; ++d) chunks *= pieces_along(d);
  return chunks;
}

Chunks::Range Chunks::range_of(Index chunk, int dimension) const {
  for (int d = rank_ - 1; d > dimension; --d) chunk /= pieces_along(d);
  const Index first = chunk % pieces_along(dimension) * box_[dimension];
  return {first, std::min(box_[dimension], batch_[dimension] - first)};
}

Index Chunks::matrices_in(Index chunk) const {
  Index matrices = 1;
  for (int d = 0; d < rank_; ++d) matrices *= range_of(chunk, d).count;
  return matrices;
}

AnyArray Chunks::part_of(std::size_t operand, Index chunk) const {
  AnyArray part = operands_[operand];
  for (int d = 0; d < rank_; ++d) {
    if (extent(operand, d) == 1) continue;
    const Range range = range_of(chunk, d);
    part = slice(part, d, range.first, range.count);
  }
  return part;
}

}  // namespace shoal::detail
