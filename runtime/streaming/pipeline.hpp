// Takes numbered chunks through stages that run at once, each on a thread of its own.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include <shoal/core/portability.hpp>
#include <shoal/runtime/seconds.hpp>

namespace shoal::detail {

struct Stage {
  /// Returns once the chunk is ready for the next stage.
  std::function<void(Index chunk)> work;
  /// The time spent in `work` is added to it.
  Seconds* busy;
  /// If it writes to a ring of buffers: their number, and the stage that is the last to read one.
  Index buffers = 0;
  std::size_t last_reader = 0;
};

/// The calling thread takes the stage `own`. If one throws, all stop, and that error is thrown.
void run_overlapped(std::span<const Stage> stages, Index chunks, std::size_t own,
                    const std::function<void()>& on_new_thread);

/// The same on the calling thread alone.
void run_in_turn(std::span<const Stage> stages, Index chunks);

}  // namespace shoal::detail
