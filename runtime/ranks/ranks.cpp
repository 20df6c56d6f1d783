#include <shoal/runtime/ranks/ranks.hpp>

#include <algorithm>
#include <array>
#include <exception>
#include <thread>

#include <shoal/runtime/host_cpu.hpp>

namespace shoal::detail {

void check_mpi(int status, const char* call) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(status, text.data(), &length);
  throw Error(std::string("shoal::mpi: ") + call + " failed: " + text.data());
}

std::string broadcast_text(std::string text, int root, MPI_Comm communicator) {
  int length = static_cast<int>(text.size());
  check_mpi(MPI_Bcast(&length, 1, MPI_INT, root, communicator), "MPI_Bcast");
  text.resize(length);
  check_mpi(MPI_Bcast(text.data(), length, MPI_CHAR, root, communicator), "MPI_Bcast");
  return text;
}

}  // namespace shoal::detail

namespace shoal::mpi {
namespace {

using detail::check_mpi;

/// MPI would abort.
void require_mpi() {
  int started = 0;
  int ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  if (started == 0 || ended != 0) throw Error("shoal::mpi: MPI is not initialised.");
}

}  // namespace

int rank(MPI_Comm communicator) {
  require_mpi();
  int found = 0;
  check_mpi(MPI_Comm_rank(communicator, &found), "MPI_Comm_rank");
  return found;
}

int rank_count(MPI_Comm communicator) {
  require_mpi();
  int found = 0;
  check_mpi(MPI_Comm_size(communicator, &found), "MPI_Comm_size");
  return found;
}

Share share_of(Index batch, MPI_Comm communicator) {
  return share_of(batch, rank(communicator), rank_count(communicator));
}

void together(const std::function<void()>& step, MPI_Comm communicator) {
  const int nobody = rank_count(communicator);
  int first_to_fail = rank(communicator);
  std::string cause;
  try {
    step();
    first_to_fail = nobody;
  } catch (const std::exception& error) {
    cause = error.what();
  } catch (...) {
    cause = "an exception that is no std::exception";
  }
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, &first_to_fail, 1, MPI_INT, MPI_MIN, communicator),
            "MPI_Allreduce");
  if (first_to_fail == nobody) return;
  throw RankError(first_to_fail, detail::broadcast_text(cause, first_to_fail, communicator),
                  rank_count(communicator) == rank_count(MPI_COMM_WORLD));
}

Placement place_on_node(MPI_Comm communicator) {
  MPI_Comm node = MPI_COMM_NULL;
  check_mpi(MPI_Comm_split_type(communicator, MPI_COMM_TYPE_SHARED, rank(communicator),
                                MPI_INFO_NULL, &node),
            "MPI_Comm_split_type");
  const int rank_on_node = rank(node);
  const int ranks_on_node = rank_count(node);
  MPI_Comm_free(&node);

  // The launcher may have bound this rank to fewer processors than its share.
  const int share = static_cast<int>(std::thread::hardware_concurrency()) / ranks_on_node;
  Placement placement{.host_threads = std::clamp(share, 1, detail::host_cpu_count())};
  together(
      [&] {
        if (const int devices = detail::count_devices(); devices > 0)
          placement.device = rank_on_node % devices;
      },
      communicator);
  return placement;
}

}  // namespace shoal::mpi
