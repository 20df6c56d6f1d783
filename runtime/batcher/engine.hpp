// The batcher without its C++ types or Kokkos: a Scheduler behind a lock, and the thread that
// launches.
#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include <shoal/runtime/batcher/launcher.hpp>
#include <shoal/runtime/batcher/scheduler.hpp>

namespace shoal::detail {

class Engine {
 public:
  /// Throws InvalidArgument for a bad option.
  Engine(std::shared_ptr<Device> device, const BatcherOptions& options);
  ~Engine() { shutdown(Pending::complete); }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  std::shared_ptr<Request> submit(const RequestShape& shape, const void* operation,
                                  std::span<const RequestInput> inputs);
  std::shared_ptr<ResidentOperand> keep(const AnyArray& array, bool is_on_host);
  /// Returns once every request is ready, and the device's memory is free.
  void shutdown(Pending pending);

  [[nodiscard]] BatcherStatistics statistics() const;
  void reset_statistics();

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct BlockedCaller {
    Queue* queue;
    std::size_t bytes;
  };
  using BlockedCallers = std::list<BlockedCaller>;

  [[nodiscard]] Lock lock() const;
  [[nodiscard]] std::size_t checked_bytes(const RequestShape& shape,
                                          std::span<const RequestInput> inputs) const;
  [[nodiscard]] bool may_enter(const BlockedCaller& caller,
                               BlockedCallers::const_iterator place_in_line) const;
  void wait_for_room(Lock& held, const BlockedCaller& caller);

  void serve();
  [[nodiscard]] bool take_next(Batch& batch);
  void pause_until(Lock& held, Seconds time);

  const std::uint64_t id_;
  const std::size_t max_bytes_;
  const WhenFull when_full_;

  mutable std::mutex mutex_;
  Scheduler scheduler_;
  BlockedCallers blocked_;
  std::condition_variable room_changed_;
  std::optional<Pending> shutting_down_;

  /// While the thread pauses: when it will look at the queues again, unless it is called.
  Seconds next_look_ = Seconds::min();
  std::atomic<bool> is_called_ = false;
  std::condition_variable called_;

  /// Taken before `mutex_`, for the members below. The thread needs none: they outlast it.
  std::mutex device_mutex_;
  std::shared_ptr<Device> device_;
  std::optional<Launcher> launcher_;
  std::vector<std::weak_ptr<ResidentOperand>> residents_;
  std::thread thread_;
};

}  // namespace shoal::detail
