// In the batch layout, one entry of many neighbouring matrices is a run of memory.
#pragma once

#include <span>

#include <shoal/backends/openmp/tuning.hpp>

namespace shoal::detail::openmp {

/// Prefetches runs while a kernel does arithmetic, in the order in which they will be loaded.
class RunLookahead {
 public:
  RunLookahead() = default;
  /// The runs start so many bytes after `first`. `interleaved_entries` more offsets must follow.
  RunLookahead(const void* first, std::span<const Index> offsets, Index run_bytes)
      : first_(static_cast<const std::byte*>(first)),
        next_(offsets.data()),
        end_(offsets.data() + offsets.size()),
        run_bytes_(run_bytes) {}

  /// Asks for about so many more bytes.
  template <int Bytes>
  SHOAL_INLINE void advance() {
    for (int asked = 0; asked < Bytes && next_ < end_; asked += bytes_per_step) {
      SHOAL_UNROLL
      for (int k = 0; k < interleaved_entries; ++k) prefetch(first_ + next_[k] + done_in_run_);
      done_in_run_ += cache_line_bytes;
      if (done_in_run_ == run_bytes_) {
        done_in_run_ = 0;
        next_ += interleaved_entries;
      }
    }
  }

 private:
  static constexpr int bytes_per_step = interleaved_entries * cache_line_bytes;

  const std::byte* first_ = nullptr;
  const Index* next_ = nullptr;
  const Index* end_ = nullptr;
  Index run_bytes_ = 0;
  Index done_in_run_ = 0;
};

}  // namespace shoal::detail::openmp
