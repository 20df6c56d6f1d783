#include <omp.h>

#include <cstdlib>

#include "peers/lapack.hpp"
#include "peers/library_paths.hpp"
#include "peers/peers.hpp"

namespace shoal::bench {
namespace {

/// OpenBLAS picks kernels by the CPU's model, and may give slow ones to a model newer than itself.
/// So pick by the CPU's features.
void choose_core_type() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    setenv("OPENBLAS_CORETYPE", "SkylakeX", /*replace=*/0);
  } else if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    setenv("OPENBLAS_CORETYPE", "Haswell", /*replace=*/0);
  }
#endif
}

void turn_threading_off(const SharedLibrary& library) {
  // An OpenMP build of OpenBLAS passes the number on to OpenMP, and so to everyone's loops.
  const int threads = omp_get_max_threads();
  library.function<void(int)>("openblas_set_num_threads")(1);
  omp_set_num_threads(threads);
}

}  // namespace

Contender load_openblas(const Device& /*device*/) {
  const bool user_chose_core = std::getenv("OPENBLAS_CORETYPE") != nullptr;
  if (!user_chose_core) choose_core_type();
  const SharedLibrary library(openblas_path, "libopenblas.so.0",
                              SharedLibrary::Binding::own_names_first);
  if (library.function<int()>("openblas_get_parallel")() == 0) {
    throw std::runtime_error("this is its serial build, which several threads may not call");
  }
  turn_threading_off(library);
  const std::string configuration = library.function<char*()>("openblas_get_config")();
  const std::string core = library.function<char*()>("openblas_get_corename")();
  return {
      "openblas",
      configuration + "; core " + core + (user_chose_core ? ", forced by OPENBLAS_CORETYPE" : ""),
      [=](const Cell& cell) { return lapack_variants(library, cell); }};
}

}  // namespace shoal::bench
