#include <shoal/runtime/streaming/parallel_copier.hpp>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include <shoal/runtime/host_copy.hpp>
#include <shoal/runtime/host_cpu.hpp>

namespace shoal::detail {
namespace {

/// Copying less takes little longer than waking a thread.
constexpr double least_piece_bytes = 256 << 10;
/// With several each, a thread that starts late or runs slowly holds the others up less.
constexpr double pieces_per_thread = 8;

/// The outermost that is long enough, so that the runs stay long. Failing that, the longest.
int dimension_to_cut(const ArrayLayout& layout, Index pieces) {
  const auto dimensions = std::span(layout.dimensions).first(layout.rank);
  const auto best = std::ranges::max_element(dimensions, {}, [&](const Dimension& dimension) {
    return std::pair(std::min(dimension.extent, pieces), std::abs(dimension.stride));
  });
  return static_cast<int>(best - dimensions.begin());
}

}  // namespace

ParallelCopier::~ParallelCopier() {
  {
    const Lock held(mutex_);
    is_ending_ = true;
  }
  changed_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ParallelCopier::copy(const AnyArray& from, const AnyArray& to) {
  const auto pieces = static_cast<Index>(
      std::min(packed_bytes(to) / least_piece_bytes, pieces_per_thread * threads_));
  if (threads_ == 1 || pieces <= 1) return copy_entries(from, to);

  while (std::ssize(helpers_) + 1 < std::min<Index>(threads_, pieces)) {
    helpers_.emplace_back([this] { help(); });
  }

  Lock held(mutex_);
  task_ = {from, to, dimension_to_cut(to.layout, pieces), pieces};
  taken_ = finished_ = 0;
  changed_.notify_all();
  take_pieces(held);
  changed_.wait(held, [&] { return finished_ == pieces; });
}

void ParallelCopier::help() {
  spread_this_thread();
  Lock held(mutex_);
  while (!is_ending_) {
    take_pieces(held);
    changed_.wait(held, [&] { return is_ending_ || taken_ < task_.pieces; });
  }
}

void ParallelCopier::take_pieces(Lock& held) {
  while (taken_ < task_.pieces) {
    const Index piece = taken_++;
    held.unlock();
    task_.copy_piece(piece);  // The task stays as it is until every piece is finished.
    held.lock();
    if (++finished_ == task_.pieces) changed_.notify_all();
  }
}

void ParallelCopier::Task::copy_piece(Index piece) const {
  const Index extent = to.layout.dimensions[dimension].extent;
  const Index first = extent * piece / pieces;
  const Index count = extent * (piece + 1) / pieces - first;
  copy_entries(slice(from, dimension, first, count), slice(to, dimension, first, count));
}

}  // namespace shoal::detail
