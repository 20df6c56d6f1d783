#include <shoal/runtime/batcher/request.hpp>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstdint>
#include <cstring>
#include <mutex>
#include <utility>

#include <shoal/runtime/batcher/options.hpp>
#include <shoal/runtime/host_copy.hpp>

namespace shoal::detail {
namespace {

struct WaitingRoom {
  std::mutex mutex;
  std::condition_variable someone_is_ready;
};

/// Few requests are ever waited for, so they share these. That keeps each within a cache line, of
/// which every one has to travel between two cores.
WaitingRoom& waiting_room_of(const Request* request) {
  constexpr std::size_t room_count = 127;
  // Never destroyed, since a batcher may be a static object too.
  static auto& rooms = *new std::array<WaitingRoom, room_count>;
  return rooms[reinterpret_cast<std::uintptr_t>(request) % room_count];
}

void prefetch_for_writing(const std::byte& memory) {
#ifdef __x86_64__
  // The builtin would only ask to read, unless the whole build were for a newer CPU.
  asm volatile("prefetchw %0" : : "m"(memory));
#else
  __builtin_prefetch(&memory, 1);
#endif
}

}  // namespace

Request::Request(const RequestShape& shape, std::span<const RequestInput> inputs)
    : count_(shape.count),
      bytes_(static_cast<std::size_t>(shape.kind.bytes_per_matrix()) * count_) {
  const Kind& kind = shape.kind;
  // Not make_unique, which would zero it.
  data_.reset(new std::byte[bytes_]);

  std::byte* next = data_.get();
  for (int operand = 0; operand < kind.input_count(); ++operand) {
    const std::size_t bytes = count_ * kind.item_bytes(operand);
    if (bytes == 0) continue;
    const AnyArray& input = inputs[operand].array;
    if (is_row_major(input, bytes)) {  // Planning a copy takes longer than this one.
      std::memcpy(next, input.data, bytes);
    } else {
      const auto [rows, cols] = kind.items[operand].extents;
      const ArrayLayout packed{1 + kind.type->item_ranks[operand],
                               {{{count_, rows * cols}, {rows, cols}, {cols, 1}}}};
      copy_entries(input, {{next, packed}, input.entry_bytes});
    }
    next += bytes;
  }
}

void Request::wait() {
  if (is_ready()) return;
  WaitingRoom& room = waiting_room_of(this);
  std::unique_lock lock(room.mutex);
  has_waiter_ = true;
  room.someone_is_ready.wait(lock, [&] { return is_ready(); });
}

bool Request::wait_for(Seconds time) {
  // A longer one could overflow the clock's count of nanoseconds.
  constexpr Seconds a_century{3e9};
  if (is_ready()) return true;
  WaitingRoom& room = waiting_room_of(this);
  std::unique_lock lock(room.mutex);
  has_waiter_ = true;
  return room.someone_is_ready.wait_for(lock, std::clamp(time, Seconds(0), a_century),
                                        [&] { return is_ready(); });
}

bool Request::cancel() {
  State found = State::queued;
  if (!state_.compare_exchange_strong(found, State::cancelled)) return found == State::cancelled;
  wake_waiter();
  return true;
}

void Request::throw_unless_completed() const {
  if (state_ == State::cancelled) {
    throw Cancelled(std::string(batcher_label) + ": the request was cancelled.");
  }
  if (error_) std::rethrow_exception(error_);
}

// The inputs too, and for writing, since the allocator is about to give this memory to the caller's
// next request. Their lines then travel together with those of the results.
void Request::prefetch() const {
  constexpr std::size_t line_bytes = 64;
  constexpr std::size_t most_prefetched_bytes = 32 * line_bytes;
  if (bytes_ == 0 || bytes_ > most_prefetched_bytes) return;
  prefetch_for_writing(data_[bytes_ - 1]);
  for (std::size_t at = 0; at < bytes_; at += line_bytes) prefetch_for_writing(data_[at]);
}

bool Request::claim() {
  State found = State::queued;
  return state_.compare_exchange_strong(found, State::running) ||
         (found == State::running && !error_);
}

void Request::fail(std::exception_ptr error) { error_ = std::move(error); }

void Request::abandon() {
  state_ = State::cancelled;
  wake_waiter();
}

Outcome Request::outcome() const {
  if (state_ == State::cancelled) return Outcome::cancelled;
  return error_ ? Outcome::failed : Outcome::completed;
}

void Request::make_ready() {
  State running = State::running;
  if (state_.compare_exchange_strong(running, State::finished)) wake_waiter();
}

// Either this sees the waiter, or the waiter sees the new state: both stores precede both loads.
void Request::wake_waiter() {
  if (!has_waiter_) return;
  WaitingRoom& room = waiting_room_of(this);
  const std::lock_guard lock(room.mutex);
  room.someone_is_ready.notify_all();
}

}  // namespace shoal::detail
