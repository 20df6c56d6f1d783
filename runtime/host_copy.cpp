#include <shoal/runtime/host_copy.hpp>

#include <algorithm>
#include <array>
#include <cstring>

#include <shoal/core/map.hpp>

namespace shoal::detail {
namespace {

/// One loop of a copy, in bytes.
struct Loop {
  Index count = 1;
  Index from_step = 0;
  Index to_step = 0;
};

/// Runs of bytes that are contiguous on both sides, and the loops around them, innermost first.
struct CopyPlan {
  std::size_t run_bytes;
  std::array<Loop, max_rank> loops{};
  int loop_count = 0;
};

CopyPlan plan_copy(const AnyArray& from, const AnyArray& to, bool entry_by_entry) {
  CopyPlan plan{to.entry_bytes};
  const auto entry_bytes = static_cast<Index>(to.entry_bytes);
  for (const int place : places_by_distance(to.layout)) {
    const Dimension target = to.layout.from_last(place);
    if (target.extent == 1) continue;
    const Loop loop{target.extent, from.layout.from_last(place).stride * entry_bytes,
                    target.stride * entry_bytes};
    const auto run = static_cast<Index>(plan.run_bytes);
    if (!entry_by_entry && plan.loop_count == 0 && loop.from_step == run && loop.to_step == run) {
      plan.run_bytes *= loop.count;
    } else {
      plan.loops[plan.loop_count++] = loop;
    }
  }
  return plan;
}

template <class Copy>
void for_each_run(const CopyPlan& plan, int level, const std::byte* from, std::byte* to,
                  const Copy& copy_run) {
  const Loop loop = plan.loops[level];
  for (Index i = 0; i < loop.count; ++i) {
    if (level == 0) {
      copy_run(to + i * loop.to_step, from + i * loop.from_step);
    } else {
      for_each_run(plan, level - 1, from + i * loop.from_step, to + i * loop.to_step, copy_run);
    }
  }
}

template <class Copy>
void for_each_run(const CopyPlan& plan, const AnyArray& from, const AnyArray& to,
                  const Copy& copy_run) {
  for_each_run(plan, std::max(plan.loop_count - 1, 0), from.entries<const std::byte>(),
               to.entries<std::byte>(), copy_run);
}

template <class Real>
void copy_conjugate(std::byte* to, const std::byte* from) {
  std::array<Real, 2> parts{};
  std::memcpy(parts.data(), from, sizeof(parts));
  parts[1] = -parts[1];
  std::memcpy(to, parts.data(), sizeof(parts));
}

}  // namespace

double packed_bytes(const AnyArray& array) {
  auto bytes = static_cast<double>(array.entry_bytes);
  for (int d = 0; d < array.layout.rank; ++d) {
    bytes *= static_cast<double>(array.layout.dimensions[d].extent);
  }
  return bytes;
}

bool is_row_major(const AnyArray& array, std::size_t bytes) {
  Index entries = 1;
  for (int d = array.layout.rank - 1; d >= 0; --d) {
    const auto& [extent, stride] = array.layout.dimensions[d];
    if (extent != 1 && stride != entries) return false;
    entries *= extent;
  }
  return !array.conjugated && entries * array.entry_bytes == bytes;
}

ByteRange bytes_spanned(const AnyArray& array) {
  Index lowest = 0;
  Index highest = 0;
  for (int d = 0; d < array.layout.rank; ++d) {
    const Index reach = (array.layout.dimensions[d].extent - 1) * array.layout.dimensions[d].stride;
    (reach < 0 ? lowest : highest) += reach;
  }
  return {lowest * static_cast<Index>(array.entry_bytes),
          (highest - lowest + 1) * array.entry_bytes};
}

AnyArray slice(AnyArray array, int dimension, Index first, Index count) {
  Dimension& sliced = array.layout.dimensions[dimension];
  sliced.extent = count;
  if (!array.layout.empty()) {
    array.data = array.entries<const std::byte>() +
                 first * sliced.stride * static_cast<Index>(array.entry_bytes);
  }
  return array;
}

AnyArray row_major_at(const void* memory, AnyArray array) {
  array.data = memory;
  array.conjugated = false;
  Index stride = 1;
  for (int d = array.layout.rank - 1; d >= 0; --d) {
    array.layout.dimensions[d].stride = stride;
    stride *= std::max<Index>(array.layout.dimensions[d].extent, 1);
  }
  return array;
}

AnyArray packed_at(const void* memory, AnyArray array) {
  array.data = memory;
  Index stride = 1;
  for (const int place : places_by_distance(array.layout)) {
    if (place >= array.layout.rank) continue;
    Dimension& dimension = array.layout.dimensions[array.layout.rank - 1 - place];
    dimension.stride = stride;
    stride *= std::max<Index>(dimension.extent, 1);
  }
  return array;
}

void copy_entries(const AnyArray& from, const AnyArray& to) {
  if (to.layout.empty()) return;
  const bool conjugates = from.conjugated != to.conjugated;
  const CopyPlan plan = plan_copy(from, to, conjugates);
  const auto copy_with = [&](const auto& copy_run) { for_each_run(plan, from, to, copy_run); };
  if (conjugates) {
    copy_with(to.entry_bytes == 2 * sizeof(float) ? copy_conjugate<float> : copy_conjugate<double>);
  } else if (plan.run_bytes == sizeof(float)) {  // A size that is constant spares a call.
    copy_with([](void* target, const void* source) { std::memcpy(target, source, sizeof(float)); });
  } else if (plan.run_bytes == sizeof(double)) {
    copy_with(
        [](void* target, const void* source) { std::memcpy(target, source, sizeof(double)); });
  } else {
    copy_with(
        [&](void* target, const void* source) { std::memcpy(target, source, plan.run_bytes); });
  }
}

void copy_runs(const AnyArray& from, const AnyArray& to, const CopyRun& copy) {
  if (to.layout.empty()) return;
  const CopyPlan plan = plan_copy(from, to, /*entry_by_entry=*/false);
  for_each_run(plan, from, to,
               [&](void* target, const void* source) { copy(target, source, plan.run_bytes); });
}

std::size_t bytes_in_a_run(const AnyArray& from, const AnyArray& to) {
  return plan_copy(from, to, /*entry_by_entry=*/false).run_bytes;
}

}  // namespace shoal::detail
