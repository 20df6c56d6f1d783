#include <shoal/runtime/batcher/request.hpp>

#include <algorithm>
#include <utility>

#include <shoal/runtime/batcher/options.hpp>
#include <shoal/runtime/host_copy.hpp>

namespace shoal::detail {

Request::Request(const RequestShape& shape, std::span<const RequestInput> inputs)
    : count_(shape.count) {
  const Kind& kind = shape.kind;
  // Not make_unique, which would zero it.
  data_.reset(new std::byte[static_cast<std::size_t>(kind.bytes_per_matrix()) * count_]);

  std::byte* next = data_.get();
  for (int operand = 0; operand < kind.input_count(); ++operand) {
    if (kind.item_bytes(operand) == 0) continue;
    const auto [rows, cols] = kind.items[operand].extents;
    const ArrayLayout packed{1 + kind.type->item_ranks[operand],
                             {{{count_, rows * cols}, {rows, cols}, {cols, 1}}}};
    const AnyArray& input = inputs[operand].array;
    copy_entries(input, {{next, packed}, input.entry_bytes});
    next += count_ * kind.item_bytes(operand);
  }
}

void Request::wait() {
  if (is_ready()) return;
  std::unique_lock lock(mutex_);
  has_waiter_ = true;
  became_ready_.wait(lock, [&] { return is_ready(); });
}

bool Request::wait_for(Seconds time) {
  // A longer one could overflow the clock's count of nanoseconds.
  constexpr Seconds a_century{3e9};
  if (is_ready()) return true;
  std::unique_lock lock(mutex_);
  has_waiter_ = true;
  return became_ready_.wait_for(lock, std::clamp(time, Seconds(0), a_century),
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
  const std::lock_guard lock(mutex_);
  became_ready_.notify_all();
}

}  // namespace shoal::detail
