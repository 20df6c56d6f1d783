// The state that a Future shares with the batcher's thread.
#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <span>

#include <shoal/runtime/batcher/kind.hpp>
#include <shoal/runtime/seconds.hpp>

namespace shoal::detail {

enum class Outcome { completed, failed, cancelled };

/// It owns a copy of its inputs and the room for its results, so nothing that its caller does
/// afterwards can harm a launch.
class Request {
 public:
  Request(const RequestShape& shape, std::span<const RequestInput> inputs);

  [[nodiscard]] Index count() const { return count_; }
  /// The operands lie one after another, each packed by rows.
  [[nodiscard]] std::byte* data() const { return data_.get(); }

  // For the caller

  [[nodiscard]] bool is_ready() const { return state_ >= State::finished; }
  void wait();
  bool wait_for(Seconds time);
  /// Fails once a launch has taken any of it.
  bool cancel();
  /// Once it is ready.
  void throw_unless_completed() const;
  /// Once it is ready, starts bringing its memory back from the cache of the batcher's thread.
  void prefetch() const;

  // For the batcher's thread

  /// Returns whether the next part of it is still worth running.
  bool claim();
  void fail(std::exception_ptr error);
  /// Cancels it even if some parts have run.
  void abandon();
  [[nodiscard]] Outcome outcome() const;
  void make_ready();

 private:
  enum class State { queued, running, finished, cancelled };

  void wake_waiter();

  std::atomic<State> state_ = State::queued;
  /// Spares most requests the lock.
  std::atomic<bool> has_waiter_ = false;
  Index count_;
  std::size_t bytes_;
  std::unique_ptr<std::byte[]> data_;
  std::exception_ptr error_;
};

}  // namespace shoal::detail
