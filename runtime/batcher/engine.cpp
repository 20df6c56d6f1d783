#include <shoal/runtime/batcher/engine.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <shoal/core/numbered_operands.hpp>
#include <shoal/runtime/batcher/first_guess.hpp>
#include <shoal/runtime/host_copy.hpp>
#include <shoal/runtime/host_cpu.hpp>
#include <shoal/runtime/host_image.hpp>

namespace shoal::detail {
namespace {

/// Sleeping and being woken takes about this long, and costs the caller a system call.
constexpr Seconds longest_spin = std::chrono::microseconds(50);
constexpr Seconds longest_spin_for_lock = std::chrono::microseconds(10);
/// Looking at the queues more often would keep the callers from the lock.
constexpr Seconds shortest_pause = std::chrono::microseconds(5);

/// What a request takes beside its operands, so that empty ones are bounded too.
constexpr std::size_t request_overhead = 256;

constexpr double most_bytes = 0x1p50;

std::uint64_t new_id() {
  static std::atomic<std::uint64_t> latest = 0;
  return ++latest;
}

std::string sentence(const std::string& text) { return batcher_label + (": " + text + "."); }

Cancelled shut_down() { return Cancelled{sentence("it has been shut down")}; }

const BatcherOptions& checked(const BatcherOptions& options) {
  if (!std::isfinite(options.latency_target.count()) || options.latency_target <= Seconds(0)) {
    throw InvalidArgument(sentence("latency_target must be positive and finite"));
  }
  if (options.max_batch < 1) throw InvalidArgument(sentence("max_batch must be at least 1"));
  if (options.max_queued_bytes < request_overhead ||
      static_cast<double>(options.max_queued_bytes) > most_bytes) {
    throw InvalidArgument(sentence("max_queued_bytes must be from 256 to 2^50"));
  }
  return options;
}

}  // namespace

Engine::Engine(std::shared_ptr<Device> device, const BatcherOptions& options)
    : id_(new_id()),
      max_bytes_(options.max_queued_bytes),
      when_full_(options.when_full),
      scheduler_(options, first_guesses(checked(options), *device), time_now()),
      device_(std::move(device)),
      launcher_(std::in_place, *device_),
      thread_([this] { serve(); }) {}

// It is rarely held for as long as going to sleep takes.
Engine::Lock Engine::lock() const {
  Lock held(mutex_, std::try_to_lock);
  if (held) return held;
  // Reading the clock also spaces the tries, each of which takes the lock's cache line from its
  // holder.
  const Seconds last_try = time_now() + longest_spin_for_lock;
  while (time_now() < last_try) {
    if (held.try_lock()) return held;
  }
  held.lock();
  return held;
}

// The callers' side

std::shared_ptr<Request> Engine::submit(const RequestShape& shape, const void* operation,
                                        std::span<const RequestInput> inputs) {
  const Seconds arrival = time_now();
  const std::size_t bytes = checked_bytes(shape, inputs);
  auto request = std::make_shared<Request>(shape, inputs);
  Portion part{request, 0, shape.count, arrival, bytes};

  Lock held = lock();
  if (shutting_down_) throw shut_down();
  Queue& queue = scheduler_.queue_for(shape.kind, operation);
  const BlockedCaller caller{&queue, bytes};
  if (!may_enter(caller, blocked_.end())) wait_for_room(held, caller);

  const bool was_idle = queue.bytes == 0;
  scheduler_.push(queue, std::move(part));
  for (std::size_t i = 0; was_idle && i < inputs.size(); ++i) {
    if (inputs[i].resident != nullptr) queue.residents[i] = *inputs[i].resident;
  }
  if (next_look_ != Seconds::min() && Scheduler::launch_time(queue) + shortest_pause < next_look_) {
    next_look_ = Seconds::min();
    is_called_ = true;
    held.unlock();
    called_.notify_one();
  }
  return request;
}

std::size_t Engine::checked_bytes(const RequestShape& shape,
                                  std::span<const RequestInput> inputs) const {
  for (const RequestInput& input : inputs) {
    if (input.resident != nullptr && (*input.resident)->batcher_id != id_) {
      throw InvalidArgument(sentence("a resident operand belongs to another batcher"));
    }
  }
  const double bytes =
      shape.kind.bytes_per_matrix() * static_cast<double>(std::max<Index>(shape.count, 1)) +
      request_overhead;
  if (bytes > static_cast<double>(max_bytes_)) {
    throw InvalidArgument(sentence("the request is larger than max_queued_bytes, which is " +
                                   std::to_string(max_bytes_) +
                                   ". Raise that, or give the batch to a Streamer"));
  }
  return static_cast<std::size_t>(bytes);
}

// A caller may not take the room that earlier ones of its own queue are waiting for, nor that of
// the first with nothing in its queue, or small requests could keep a large one out for ever. But
// where there is room for all, it need not wait for them to wake: such a line would never empty.
bool Engine::may_enter(const BlockedCaller& caller,
                       BlockedCallers::const_iterator place_in_line) const {
  Scheduler::Reserved reserved{};
  for (auto earlier = blocked_.begin(); earlier != place_in_line; ++earlier) {
    if (earlier->queue == caller.queue) {
      reserved.in_this_queue += earlier->bytes;
    } else if (reserved.in_others == 0 && earlier->queue->bytes == 0) {
      reserved.in_others = earlier->bytes;
    }
  }
  return scheduler_.has_room(*caller.queue, caller.bytes, reserved);
}

void Engine::wait_for_room(Lock& held, const BlockedCaller& caller) {
  if (when_full_ == WhenFull::refuse) {
    scheduler_.note_refusal();
    throw QueueFull(sentence("the queue is full"));
  }
  const auto place = blocked_.insert(blocked_.end(), caller);
  ++caller.queue->blocked_callers;
  room_changed_.wait(held, [&] { return shutting_down_ || may_enter(caller, place); });
  --caller.queue->blocked_callers;
  blocked_.erase(place);
  room_changed_.notify_all();
  if (shutting_down_) throw shut_down();
}

std::shared_ptr<ResidentOperand> Engine::keep(const AnyArray& array, bool is_on_host) {
  const NumberedOperands numbered(batcher_label, {&array, 1}, 1);
  numbered.checks().require_addressable();
  if (packed_bytes(array) > most_bytes) numbered.checks().fail("it is too large for any memory");

  const std::lock_guard using_device(device_mutex_);
  if (!device_) throw shut_down();

  constexpr const char* label = "shoal::Batcher::resident";
  const auto bytes = static_cast<std::size_t>(packed_bytes(array));
  const Memory packed = device_->allocate_pinned(bytes, label);
  copy_entries(HostImage(*device_, array, is_on_host, /*is_read=*/true).array(),
               row_major_at(packed.get(), array));
  const Memory memory = device_->is_host() ? packed : device_->allocate(bytes, label);
  if (!device_->is_host()) {
    device_->copy(Lane::upload, memory.get(), packed.get(), bytes);
    device_->fence(Lane::upload);
  }

  auto resident = std::make_shared<ResidentOperand>(
      ResidentOperand{new_id(), id_, row_major_at(memory.get(), array), memory});
  if (residents_.size() == residents_.capacity()) {
    std::erase_if(residents_, [](const auto& earlier) { return earlier.expired(); });
  }
  residents_.push_back(resident);
  return resident;
}

void Engine::shutdown(Pending pending) {
  {
    Lock held = lock();
    if (shutting_down_ != Pending::cancel) shutting_down_ = pending;
    is_called_ = true;
    called_.notify_one();
    room_changed_.notify_all();
    room_changed_.wait(held, [&] { return blocked_.empty(); });
  }
  const std::lock_guard using_device(device_mutex_);
  if (!thread_.joinable()) return;
  thread_.join();
  for (const auto& entry : residents_) {
    if (const auto resident = entry.lock()) resident->memory.reset();
  }
  launcher_.reset();
  device_.reset();
  const Lock held = lock();
  scheduler_.forget_unused_queues();  // Their copies of the operations may hold Views.
}

BatcherStatistics Engine::statistics() const {
  const Lock held = lock();
  BatcherStatistics found = scheduler_.statistics(time_now());
  found.blocked_callers = std::ssize(blocked_);
  return found;
}

void Engine::reset_statistics() {
  const Lock held = lock();
  scheduler_.reset_statistics(time_now());
}

// The thread's side

void Engine::serve() {
  spread_this_thread();
  device_->adopt_this_thread();
  Batch batch;
  while (take_next(batch)) {
    launcher_->run(batch);
    {
      const Lock held = lock();
      scheduler_.finish(batch, time_now());
      if (!blocked_.empty()) room_changed_.notify_all();
    }
    batch.released = {};
    // Only now, so that whoever has a result also finds it in the statistics.
    for (Portion& part : batch.parts) {
      if (part.is_last()) part.request->make_ready();
      part.request.reset();
    }
  }
}

bool Engine::take_next(Batch& batch) {
  Lock held = lock();
  Seconds now = time_now();
  while (!shutting_down_) {
    const Seconds due = scheduler_.launch_time();
    if (due <= now) break;
    pause_until(held, std::max(due, now + shortest_pause));
    now = time_now();
  }
  if (scheduler_.is_empty()) return false;

  scheduler_.take(shutting_down_ ? Seconds::max() : now, now, batch);
  if (shutting_down_ == Pending::cancel) {
    for (const Portion& part : batch.parts) part.request->abandon();
  }
  return true;
}

void Engine::pause_until(Lock& held, Seconds time) {
  next_look_ = time;
  is_called_ = false;
  held.unlock();
  const Seconds end_of_spin = std::min(time, time_now() + longest_spin);
  while (!is_called_ && time_now() < end_of_spin) std::this_thread::yield();
  held = lock();

  const auto is_called = [&] { return is_called_.load(); };
  if (time == Seconds::max()) {
    called_.wait(held, is_called);
  } else if (time > end_of_spin) {
    called_.wait_for(held, time - time_now(), is_called);
  }
  next_look_ = Seconds::min();
}

}  // namespace shoal::detail
