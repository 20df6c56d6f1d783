#include <shoal/runtime/batcher/scheduler.hpp>

#include <algorithm>
#include <utility>

namespace shoal::detail {
namespace {

/// An empty queue keeps what it has learnt, until there are this many.
constexpr std::size_t remembered_queues = 1024;

}  // namespace

Scheduler::Scheduler(const BatcherOptions& options, FirstGuess first_guess, Seconds now)
    : latency_target_(options.latency_target),
      max_bytes_(options.max_queued_bytes),
      max_batch_(options.max_batch),
      first_guess_(std::move(first_guess)),
      forget_at_(remembered_queues),
      statistics_start_(now) {}

Queue& Scheduler::queue_for(const Kind& kind, const void* operation) {
  const std::size_t hash = kind.hash();
  for (auto [entry, end] = queues_.equal_range(hash); entry != end; ++entry) {
    Queue& queue = entry->second;
    if (queue.kind == kind && kind.type->equal(queue.operation.get(), operation)) return queue;
  }
  if (queues_.size() >= forget_at_) forget_unused_queues();
  const auto fitting =
      static_cast<Index>(max_launch_bytes / std::max(kind.bytes_per_matrix(), 1.0));
  const Pacer pacer(first_guess_(kind), latency_target_, std::clamp<Index>(fitting, 1, max_batch_));
  return queues_.emplace(hash, Queue{kind, kind.type->clone(operation), pacer})->second;
}

void Scheduler::forget_unused_queues() {
  std::erase_if(queues_, [](const auto& entry) { return !entry.second.is_in_use(); });
  forget_at_ = queues_.size() + remembered_queues;
}

// A queue may not grow beyond the room that it leaves, so there is always some for a newcomer.
bool Scheduler::has_room(const Queue& queue, std::size_t bytes, Reserved reserved) const {
  const std::size_t ahead = queue.bytes + reserved.in_this_queue;
  const std::size_t taken =
      statistics_.queued_bytes + reserved.in_this_queue + reserved.in_others + bytes;
  return taken <= max_bytes_ && (ahead == 0 || ahead + bytes <= max_bytes_ - taken);
}

void Scheduler::push(Queue& queue, Portion whole_request) {
  waiting_queues_.reserve(queues_.size());  // So that nothing fails once the request is in.
  const Portion& part = queue.waiting.push(std::move(whole_request));
  if (queue.waiting.size() == 1) {
    waiting_queues_.push_back(&queue);
    // Time spent empty earns no credit.
    queue.served = std::max(queue.served, service_level_);
  }
  queue.pacer.note_arrival(part.arrival, queue.bytes > 0);
  queue.waiting_matrices += part.count;
  queue.bytes += part.bytes;

  BatcherStatistics& all = statistics_;
  all.queued_bytes += part.bytes;
  all.peak_queued_bytes = std::max(all.peak_queued_bytes, all.queued_bytes);
  all.peak_queued_requests = std::max(all.peak_queued_requests, ++all.queued_requests);
}

Seconds Scheduler::launch_time(const Queue& queue) {
  return queue.pacer.launch_time(queue.waiting_matrices, queue.waiting.front().arrival);
}

Seconds Scheduler::launch_time() const {
  Seconds earliest = Seconds::max();
  for (const Queue* queue : waiting_queues_) earliest = std::min(earliest, launch_time(*queue));
  return earliest;
}

void Scheduler::take(Seconds due_by, Seconds now, Batch& batch) {
  Queue& queue = **std::ranges::min_element(waiting_queues_, {}, [&](const Queue* candidate) {
    return std::pair(launch_time(*candidate) > due_by, candidate->served);
  });
  batch.queue = &queue;
  batch.parts.clear();
  for (Index room = queue.pacer.batch_limit(std::ssize(waiting_queues_));
       room > 0 && !queue.waiting.empty();) {
    Portion& next = queue.waiting.front();
    const Index count = std::min(next.count, room);
    if (count == next.count) {
      batch.parts.push_back(queue.waiting.pop());
    } else {
      batch.parts.push_back({next.request, next.first, count, next.arrival});
      next.first += count;
      next.count -= count;
    }
    room -= count;
    queue.waiting_matrices -= count;
  }
  if (queue.waiting.empty()) std::erase(waiting_queues_, &queue);

  service_level_ = std::max(service_level_, queue.served);
  is_launching_ = true;
  launch_start_ = now;
}

void Scheduler::finish(Batch& batch, Seconds now) {
  Queue& queue = *batch.queue;
  const Seconds duration = now - launch_start_;
  queue.served += duration;
  most_served_ = std::max(most_served_, queue.served);
  // Time that no other queue wanted is no debt.
  if (waiting_queues_.size() == (queue.waiting.empty() ? 0U : 1U)) {
    queue.served = service_level_ = most_served_;
  }
  busy_ += now - std::max(launch_start_, statistics_start_);
  is_launching_ = false;

  if (batch.matrices_run > 0) {
    queue.pacer.note_launch(batch.matrices_run, duration, now - batch.parts.front().arrival);
    statistics_.batch_size.add(static_cast<double>(batch.matrices_run));
  }
  for (const Portion& part : batch.parts) {
    if (!part.is_last()) continue;
    queue.bytes -= part.bytes;
    count(part, now);
  }
  if (queue.bytes == 0) batch.released = std::exchange(queue.residents, {});
}

void Scheduler::count(const Portion& last_part, Seconds now) {
  statistics_.queued_bytes -= last_part.bytes;
  --statistics_.queued_requests;
  if (last_part.outcome == Outcome::completed) {
    ++statistics_.completed;
    statistics_.matrices += last_part.first + last_part.count;
    statistics_.latency.add((now - last_part.arrival).count());
  } else {
    ++(last_part.outcome == Outcome::failed ? statistics_.failed : statistics_.cancelled);
  }
}

BatcherStatistics Scheduler::statistics(Seconds now) const {
  BatcherStatistics found = statistics_;
  found.elapsed = now - statistics_start_;
  found.idle = found.elapsed - busy_;
  if (is_launching_) found.idle -= now - std::max(launch_start_, statistics_start_);
  return found;
}

void Scheduler::reset_statistics(Seconds now) {
  BatcherStatistics fresh;
  fresh.queued_requests = fresh.peak_queued_requests = statistics_.queued_requests;
  fresh.queued_bytes = fresh.peak_queued_bytes = statistics_.queued_bytes;
  statistics_ = std::move(fresh);
  statistics_start_ = now;
  busy_ = {};
}

}  // namespace shoal::detail
