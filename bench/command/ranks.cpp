#include "command/ranks.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <exception>

#include <shoal/config.hpp>

#if SHOAL_ENABLE_MPI
#include <shoal/runtime/ranks/exchange.hpp>
#endif

#include "command/failure.hpp"
#include "command/text.hpp"

namespace shoal::command {
namespace {

/// Starting MPI for one rank works too, but takes longer than most runs.
bool has_other_ranks() {
  const auto is_set = [](const char* variable) { return std::getenv(variable) != nullptr; };
  for (const char* size : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (is_set(size) && std::string_view(std::getenv(size)) == "1") return false;
    if (is_set(size)) break;  // That is the innermost launcher's.
  }
  return std::ranges::any_of(
      std::array{"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PALS_RANKID"}, is_set);
}

}  // namespace

#if SHOAL_ENABLE_MPI

int Ranks::run(bool without_mpi, const std::function<int(const Ranks&)>& body) {
  if (without_mpi || !has_other_ranks()) return body({0, 1});

  int thread_level = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &thread_level);
  const Ranks ranks(mpi::rank(), mpi::rank_count());
  int status = exit_failure;
  try {
    status = body(ranks);
  } catch (const mpi::RankError& error) {
    if (ranks.is_first()) print_failure(error.rank() == 0 ? error.cause() : error.what());
  } catch (const std::exception& error) {
    print_failure(ranks.count() == 1 ? error.what()
                                     : concat("rank ", ranks.own(), ": ", error.what()));
    if (ranks.count() > 1) MPI_Abort(MPI_COMM_WORLD, exit_failure);
  }
  // The launcher kills every rank once one has ended with a failure.
  std::cout.flush();
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return status;
}

void Ranks::together(const std::function<void()>& step) const {
  if (count_ == 1) return step();
  mpi::together(step);
}

Placement Ranks::placement() const { return count_ == 1 ? Placement() : mpi::place_on_node(); }

double Ranks::sum_on_node(double value) const {
  if (count_ == 1) return value;
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, own_, MPI_INFO_NULL, &node);
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, node);
  MPI_Comm_free(&node);
  return value;
}

std::string Ranks::text_of_first(const std::string& text) const {
  return count_ == 1 ? text : detail::broadcast_text(text, 0, MPI_COMM_WORLD);
}

void Ranks::gather(const detail::AnyArray& share, const detail::AnyArray& whole,
                   int dimension) const {
  if (count_ > 1) detail::gather_on_host(share, whole, {.dimension = dimension});
}

#else

int Ranks::run(bool without_mpi, const std::function<int(const Ranks&)>& body) {
  if (without_mpi || !has_other_ranks()) return body({0, 1});
  throw Failure(
      "this build has no MPI, so every rank would do the whole job. Configure with "
      "-DSHOAL_ENABLE_MPI=ON, or pass --no-mpi if each has a job of its own");
}

void Ranks::together(const std::function<void()>& step) const { step(); }
Placement Ranks::placement() const { return {}; }
double Ranks::sum_on_node(double value) const { return value; }
std::string Ranks::text_of_first(const std::string& text) const { return text; }
void Ranks::gather(const detail::AnyArray& /*share*/, const detail::AnyArray& /*whole*/,
                   int /*dimension*/) const {}

#endif

}  // namespace shoal::command
