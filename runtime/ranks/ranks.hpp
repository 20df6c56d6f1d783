// Starting ranks, and errors that they all agree on.
#pragma once

#include <mpi.h>

#include <functional>
#include <string>
#include <string_view>

#include <shoal/core/error.hpp>
#include <shoal/runtime/placement.hpp>
#include <shoal/runtime/ranks/share.hpp>

namespace shoal::mpi {

int rank(MPI_Comm communicator = MPI_COMM_WORLD);
int rank_count(MPI_Comm communicator = MPI_COMM_WORLD);

/// This rank's.
Share share_of(Index batch, MPI_Comm communicator = MPI_COMM_WORLD);

/// Thrown on every rank at once, with the message of the first that failed.
class RankError : public Error {
 public:
  RankError(int rank, const std::string& cause, bool known_to_all = false)
      : Error("rank " + std::to_string(rank) + ": " + cause),
        rank_(rank),
        known_to_all_(known_to_all) {}

  [[nodiscard]] int rank() const { return rank_; }
  /// The message without the rank.
  [[nodiscard]] const char* cause() const {
    return what() + std::string_view(what()).find(": ") + 2;
  }
  /// Whether the communicator that agreed on it holds every rank of the program.
  [[nodiscard]] bool is_known_to_all() const { return known_to_all_; }

 private:
  int rank_;
  bool known_to_all_;
};

/// Collective. Each rank does its `step`, which must not communicate. If any throws, all throw
/// RankError.
void together(const std::function<void()>& step, MPI_Comm communicator = MPI_COMM_WORLD);

/// Collective. The ranks of a node take its GPUs in turn, and divide its processors.
Placement place_on_node(MPI_Comm communicator = MPI_COMM_WORLD);

/// A whole main function. It starts MPI, and Kokkos at `place_on_node`, calls `body`, ends both,
/// and returns 0. An exception on any rank ends all, with its message and status 1.
int run(int argc, char** argv, const std::function<void()>& body);

}  // namespace shoal::mpi

namespace shoal::detail {

/// Throws Error if a call failed, as one may on a communicator with MPI_ERRORS_RETURN.
void check_mpi(int status, const char* call);

/// Collective. Every rank gets the text of `root`.
std::string broadcast_text(std::string text, int root, MPI_Comm communicator);

}  // namespace shoal::detail
