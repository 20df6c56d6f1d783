#include <shoal/runtime/batcher/launcher.hpp>

#include <cstring>

#include <shoal/runtime/batcher/scheduler.hpp>

namespace shoal::detail {
namespace {

/// Where each operand of a launch starts in the staging memory, and where the last one ends.
using StagingOffsets = std::array<std::size_t, Signature::max_operands + 1>;

StagingOffsets offsets_for(const Kind& kind, Index count) {
  StagingOffsets offsets{};
  for (int operand = 0; operand < kind.operand_count(); ++operand) {
    offsets[operand + 1] = offsets[operand] + aligned_size(count * kind.item_bytes(operand));
  }
  return offsets;
}

/// Calls `copy(in_staging, in_request, bytes)` for each part of the operands `first` to `end`.
template <class Copy>
void for_each_piece(const Kind& kind, std::span<Portion* const> parts, int first, int end,
                    std::byte* staging, const StagingOffsets& offsets, const Copy& copy) {
  std::size_t earlier_item_bytes = 0;
  for (int operand = 0; operand < end; ++operand) {
    const std::size_t item_bytes = kind.item_bytes(operand);
    if (operand >= first && item_bytes > 0) {
      std::byte* next = staging + offsets[operand];
      for (const Portion* part : parts) {
        const Request& request = *part->request;
        copy(next, request.data() + request.count() * earlier_item_bytes + part->first * item_bytes,
             part->count * item_bytes);
        next += part->count * item_bytes;
      }
    }
    earlier_item_bytes += item_bytes;
  }
}

}  // namespace

// Pinning memory takes milliseconds, which no request should have to wait for.
Launcher::Launcher(Device& device) : device_(device) {
  reserve(max_launch_bytes + Signature::max_operands * operand_alignment);
}

void Launcher::run(Batch& batch) {
  batch.matrices_run = 0;
  claimed_.clear();
  for (Portion& part : batch.parts) {
    if (part.request->claim() && part.count > 0) claimed_.push_back(&part);
  }
  if (claimed_.size() == 1) {
    batch.matrices_run = launch_alone(*batch.queue, claimed_.front());
  } else if (!claimed_.empty()) {
    try {
      batch.matrices_run = launch(*batch.queue, claimed_);
    } catch (...) {
      for (Portion* part : claimed_) batch.matrices_run += launch_alone(*batch.queue, part);
    }
  }
  for (Portion& part : batch.parts) part.outcome = part.request->outcome();
}

Index Launcher::launch_alone(const Queue& queue, Portion* part) {
  try {
    return launch(queue, {&part, 1});
  } catch (...) {
    part->request->fail(std::current_exception());
    return 0;
  }
}

Index Launcher::launch(const Queue& queue, std::span<Portion* const> parts) {
  const Kind& kind = queue.kind;
  Index count = 0;
  for (const Portion* part : parts) count += part->count;
  const StagingOffsets offsets = offsets_for(kind, count);
  const std::size_t input_bytes = offsets[kind.input_count()];
  const std::size_t all_bytes = offsets[kind.operand_count()];
  reserve(all_bytes);

  PerOperand<PackedOperand> operands{};
  for (int operand = 0; operand < kind.operand_count(); ++operand) {
    const ResidentOperand* resident = queue.residents[operand].get();
    operands[operand] =
        resident != nullptr
            ? PackedOperand{resident->memory.get(), 1, kind.items[operand]}
            : PackedOperand{on_device_.get() + offsets[operand], count, kind.items[operand]};
  }

  for_each_piece(
      kind, parts, 0, kind.input_count(), pinned_.get(), offsets,
      [](void* staged, const void* own, std::size_t bytes) { std::memcpy(staged, own, bytes); });
  if (!device_.is_host()) device_.copy(Lane::compute, on_device_.get(), pinned_.get(), input_bytes);
  try {
    kind.type->call(queue.operation.get(), device_.space(), operands.data());
  } catch (...) {
    device_.fence(Lane::compute);  // The next launch overwrites what the upload is reading.
    throw;
  }
  if (!device_.is_host()) {
    device_.copy(Lane::compute, pinned_.get() + input_bytes, on_device_.get() + input_bytes,
                 all_bytes - input_bytes);
  }
  device_.fence(Lane::compute);
  for_each_piece(
      kind, parts, kind.input_count(), kind.operand_count(), pinned_.get(), offsets,
      [](const void* staged, void* own, std::size_t bytes) { std::memcpy(own, staged, bytes); });
  return count;
}

void Launcher::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return;
  constexpr const char* label = "shoal::Batcher::staging";
  const Memory pinned = device_.allocate_pinned(bytes, label);
  on_device_ = device_.is_host() ? pinned : device_.allocate(bytes, label);
  pinned_ = pinned;
  capacity_ = bytes;
}

}  // namespace shoal::detail
