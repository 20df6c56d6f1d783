// One core cannot copy as fast as a GPU's link takes it.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include <shoal/core/any_array.hpp>

namespace shoal::detail {

/// `copy_entries` on several threads, of which the caller's is one. The others last from copy to
/// copy: a new thread starts on its parent's processor, and a bound parent keeps it waiting there.
class ParallelCopier {
 public:
  explicit ParallelCopier(int threads) : threads_(threads) {}
  ~ParallelCopier();
  ParallelCopier(const ParallelCopier&) = delete;
  ParallelCopier& operator=(const ParallelCopier&) = delete;

  /// For arrays of one shape, and one caller at a time.
  void copy(const AnyArray& from, const AnyArray& to);

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// A copy, cut into pieces along one dimension.
  struct Task {
    AnyArray from{};
    AnyArray to{};
    int dimension = 0;
    Index pieces = 0;

    void copy_piece(Index piece) const;
  };

  void help();
  void take_pieces(Lock& held);

  int threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Task task_;
  Index taken_ = 0;
  Index finished_ = 0;
  bool is_ending_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace shoal::detail
