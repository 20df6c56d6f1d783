#include <shoal/runtime/streaming/conveyor.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include <shoal/core/error.hpp>
#include <shoal/core/numbered_operands.hpp>
#include <shoal/runtime/host_copy.hpp>
#include <shoal/runtime/host_cpu.hpp>
#include <shoal/runtime/streaming/chunks.hpp>
#include <shoal/runtime/streaming/parallel_copier.hpp>
#include <shoal/runtime/streaming/pipeline.hpp>

namespace shoal::detail {

/// One pass over a batch. The device holds the shared inputs and then a ring of chunks. The pinned
/// memory holds a ring for uploads and then one for downloads.
class Conveyor::Run {
 public:
  Run(Conveyor& conveyor, std::span<const AnyArray> operands, std::size_t input_count,
      const Chunks& chunks, const Call& call)
      : conveyor_(conveyor),
        device_(*conveyor.device_),
        operand_count_(operands.size()),
        input_count_(input_count),
        chunks_(chunks),
        call_(call),
        count_(chunks.count()) {}

  void in_place(StreamReport& report) {
    const std::array stages{Stage{bound(&Run::compute), &report.compute}};
    run_in_turn(stages, count_);
  }

  void through_device(StreamReport& report) {
    const Index in_flight = std::min(count_, chunks_on_device);
    conveyor_.reserve(
        chunks_.shared_bytes() + in_flight * chunks_.chunk_bytes(),
        std::max(chunks_.shared_bytes(), pinned_buffers_ * (upload_bytes() + download_bytes())));
    upload_shared_inputs();

    constexpr std::size_t uploading = 1;
    constexpr std::size_t computing = 2;
    constexpr std::size_t downloading = 3;
    constexpr std::size_t unpacking = 4;
    const std::array stages{
        Stage{bound(&Run::pack), &report.pack, pinned_buffers_, uploading},
        Stage{bound(&Run::upload), &report.upload, chunks_on_device, downloading},
        Stage{bound(&Run::compute), &report.compute},
        Stage{bound(&Run::download), &report.download, pinned_buffers_, unpacking},
        Stage{bound(&Run::unpack), &report.unpack}};
    if (conveyor_.options_.overlap) {
      run_overlapped(stages, count_, computing, [&] { device_.adopt_this_thread(); });
    } else {
      run_in_turn(stages, count_);
    }
  }

 private:
  using Role = Chunks::Role;

  std::function<void(Index)> bound(void (Run::*stage)(Index)) {
    return [this, stage](Index chunk) { (this->*stage)(chunk); };
  }

  void upload_shared_inputs() {
    for (std::size_t input = 0; input < input_count_; ++input) {
      if (chunks_.placement(input).role != Role::shared) continue;
      packer_.copy(chunks_.part_of(input, 0), packed(input, 0, conveyor_.pinned_.get()));
    }
    transfer(Lane::upload, conveyor_.on_device_.get(), conveyor_.pinned_.get(),
             chunks_.shared_bytes());
  }

  void pack(Index chunk) {
    for (std::size_t input = 0; input < input_count_; ++input) {
      if (chunks_.placement(input).role == Role::shared) continue;
      packer_.copy(chunks_.part_of(input, chunk), packed(input, chunk, upload_buffer(chunk)));
    }
  }

  void upload(Index chunk) {
    transfer(Lane::upload, device_buffer(chunk), upload_buffer(chunk), upload_bytes());
  }

  void compute(Index chunk) {
    std::vector<AnyArray> arrays;
    for (std::size_t operand = 0; operand < operand_count_; ++operand) {
      arrays.push_back(device_.is_host() ? chunks_.part_of(operand, chunk)
                                         : on_device(operand, chunk));
    }
    try {
      call_(arrays);
    } catch (...) {
      device_.fence(Lane::compute);  // What it did queue must not outlive the buffers.
      throw;
    }
    device_.fence(Lane::compute);
    matrices_done_ += chunks_.matrices_in(chunk);
    if (conveyor_.options_.progress)
      conveyor_.options_.progress(matrices_done_, chunks_.matrices());
  }

  void download(Index chunk) {
    transfer(Lane::download, download_buffer(chunk),
             device_buffer(chunk) + chunks_.download_start(), download_bytes());
  }

  void unpack(Index chunk) {
    for (std::size_t output = input_count_; output < operand_count_; ++output) {
      const AnyArray part = chunks_.part_of(output, chunk);
      const std::size_t offset = chunks_.placement(output).offset - chunks_.download_start();
      unpacker_.copy(packed_at(download_buffer(chunk) + offset, part), part);
    }
  }

  void transfer(Lane lane, void* to, const void* from, std::size_t bytes) const {
    device_.copy(lane, to, from, bytes);
    device_.fence(lane);
  }

  [[nodiscard]] AnyArray packed(std::size_t operand, Index chunk, const std::byte* buffer) const {
    return packed_at(buffer + chunks_.placement(operand).offset, chunks_.part_of(operand, chunk));
  }
  [[nodiscard]] AnyArray on_device(std::size_t operand, Index chunk) const {
    const bool is_shared = chunks_.placement(operand).role == Role::shared;
    return packed(operand, chunk, is_shared ? conveyor_.on_device_.get() : device_buffer(chunk));
  }

  [[nodiscard]] std::size_t upload_bytes() const { return chunks_.upload_end(); }
  [[nodiscard]] std::size_t download_bytes() const {
    return chunks_.chunk_bytes() - chunks_.download_start();
  }
  [[nodiscard]] std::byte* device_buffer(Index chunk) const {
    return conveyor_.on_device_.get() + chunks_.shared_bytes() +
           chunk % chunks_on_device * chunks_.chunk_bytes();
  }
  [[nodiscard]] std::byte* upload_buffer(Index chunk) const {
    return conveyor_.pinned_.get() + chunk % pinned_buffers_ * upload_bytes();
  }
  [[nodiscard]] std::byte* download_buffer(Index chunk) const {
    return conveyor_.pinned_.get() + pinned_buffers_ * upload_bytes() +
           chunk % pinned_buffers_ * download_bytes();
  }

  Conveyor& conveyor_;
  Device& device_;
  std::size_t operand_count_;
  std::size_t input_count_;
  const Chunks& chunks_;
  const Call& call_;
  Index count_;
  Index pinned_buffers_ = std::min<Index>(count_, 2);
  Index matrices_done_ = 0;
  ParallelCopier packer_{conveyor_.options_.copy_threads};
  ParallelCopier unpacker_{conveyor_.options_.copy_threads};
};

Conveyor::Conveyor(std::shared_ptr<Device> device, StreamOptions options)
    : device_(std::move(device)), options_(std::move(options)) {
  if (options_.copy_threads < 0) {
    throw InvalidArgument(std::string(streamer_label) + ": copy_threads cannot be negative.");
  }
  if (options_.copy_threads == 0) options_.copy_threads = std::clamp(host_cpu_count() / 4, 1, 4);
}

StreamReport Conveyor::run(std::span<const AnyArray> operands, std::size_t input_count,
                           const Call& call) {
  const Seconds start = time_now();
  const NumberedOperands numbered(streamer_label, operands, input_count, /*in_place=*/true);
  numbered.checks().require_addressable();
  numbered.checks().require_separate_outputs();
  const Chunks chunks(operands, input_count, options_.batch_rank, options_.device_bytes,
                      numbered.checks());

  StreamReport report{.chunks = chunks.count()};
  device_->fence(Lane::compute);  // Earlier work may still be writing the inputs.
  if (report.chunks > 0) {
    Run pass(*this, operands, input_count, chunks, call);
    if (device_->is_host()) {
      pass.in_place(report);
    } else {
      pass.through_device(report);
    }
  }
  report.elapsed = time_now() - start;
  return report;
}

void Conveyor::reserve(std::size_t device_bytes, std::size_t pinned_bytes) {
  constexpr const char* label = "shoal::Streamer::chunks";
  if (device_bytes > device_capacity_) {
    device_capacity_ = 0;
    on_device_.reset();  // First, since the two together could pass the budget.
    on_device_ = device_->allocate(device_bytes, label);
    device_capacity_ = device_bytes;
  }
  if (pinned_bytes > pinned_capacity_) {
    pinned_ = device_->allocate_pinned(pinned_bytes, label);
    pinned_capacity_ = pinned_bytes;
  }
}

}  // namespace shoal::detail
