#include <shoal/runtime/streaming/pipeline.hpp>

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <shoal/runtime/host_cpu.hpp>

namespace shoal::detail {
namespace {

void do_timed(const Stage& stage, Index chunk) {
  const Seconds start = time_now();
  stage.work(chunk);
  *stage.busy += time_now() - start;
}

class Pipeline {
 public:
  Pipeline(std::span<const Stage> stages, Index chunks)
      : stages_(stages), chunks_(chunks), done_(stages.size()) {}

  void run_stage(std::size_t place) {
    try {
      for (Index chunk = 0; chunk < chunks_ && wait_for_turn(place, chunk); ++chunk) {
        do_timed(stages_[place], chunk);
        const std::lock_guard lock(mutex_);
        ++done_[place];
        changed_.notify_all();
      }
    } catch (...) {
      stop(std::current_exception());
    }
  }

  void stop(const std::exception_ptr& error) {
    const std::lock_guard lock(mutex_);
    if (!error_) error_ = error;
    changed_.notify_all();
  }

  void throw_if_stopped() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  bool wait_for_turn(std::size_t place, Index chunk) {
    const Stage& stage = stages_[place];
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] {
      const bool has_arrived = place == 0 || done_[place - 1] > chunk;
      const bool has_buffer =
          stage.buffers == 0 || done_[stage.last_reader] > chunk - stage.buffers;
      return error_ || (has_arrived && has_buffer);
    });
    return !error_;
  }

  std::span<const Stage> stages_;
  Index chunks_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Index> done_;
  std::exception_ptr error_;
};

}  // namespace

void run_overlapped(std::span<const Stage> stages, Index chunks, std::size_t own,
                    const std::function<void()>& on_new_thread) {
  Pipeline pipeline(stages, chunks);
  std::vector<std::thread> threads;
  try {
    for (std::size_t place = 0; place < stages.size(); ++place) {
      if (place == own) continue;
      threads.emplace_back([&, place] {
        spread_this_thread();
        on_new_thread();
        pipeline.run_stage(place);
      });
    }
  } catch (...) {
    pipeline.stop(std::current_exception());
  }
  pipeline.run_stage(own);
  for (std::thread& thread : threads) thread.join();
  pipeline.throw_if_stopped();
}

void run_in_turn(std::span<const Stage> stages, Index chunks) {
  for (Index chunk = 0; chunk < chunks; ++chunk) {
    for (const Stage& stage : stages) do_timed(stage, chunk);
  }
}

}  // namespace shoal::detail
