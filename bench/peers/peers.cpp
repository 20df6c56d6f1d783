#include "peers/peers.hpp"

#include <exception>
#include <map>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "wording.hpp"

namespace shoal::bench {
namespace {

std::map<std::string, Contender (*)(const Device&)> built_peers() {
  std::map<std::string, Contender (*)(const Device&)> loaders;
#ifdef SHOAL_PEER_CUBLAS
  loaders["cublas"] = load_cublas;
#endif
#ifdef SHOAL_PEER_CUSOLVER
  loaders["cusolver"] = load_cusolver;
#endif
#ifdef SHOAL_PEER_EIGEN
  loaders["eigen"] = load_eigen;
#endif
#ifdef SHOAL_PEER_KOKKOSBATCHED
  loaders["kokkosbatched"] = load_kokkos_batched;
#endif
#ifdef SHOAL_PEER_LIBXSMM
  loaders["libxsmm"] = load_libxsmm;
#endif
#ifdef SHOAL_PEER_MKL
  loaders["mkl"] = load_mkl;
#endif
#ifdef SHOAL_PEER_OPENBLAS
  loaders["openblas"] = load_openblas;
#endif
  return loaders;
}

}  // namespace

std::vector<std::string> peer_names(Backend backend) {
  if (backend == Backend::cuda) return {"cublas", "cusolver", "kokkosbatched"};
  return {"libxsmm", "eigen", "openblas", "mkl", "kokkosbatched"};
}

Variant on_one_thread(Variant variant) {
#ifdef _OPENMP
  variant.name += " on one thread";
  variant.prepare = [prepare = variant.prepare](const Operands& operands) -> TimedCall {
    return [call = prepare(operands), threads = omp_get_max_threads()] {
      omp_set_num_threads(1);
      call();
      omp_set_num_threads(threads);
    };
  };
#endif
  return variant;
}

Peers load_peers(const Device& device, const Prefixes& only) {
  const auto loaders = built_peers();
  Peers peers;
  std::vector<std::string> unbuilt;
  for (const std::string& name : peer_names(device.backend())) {
    if (!may_be_wanted(name, only)) continue;
    if (!loaders.contains(name)) {
      unbuilt.push_back(name);
      continue;
    }
    try {
      peers.loaded.push_back(loaders.at(name)(device));
    } catch (const std::exception& error) {
      peers.missing.push_back(name + ": " + error.what());
    }
  }
  if (!unbuilt.empty()) {
    peers.missing.push_back(join(unbuilt) + ": not in this build" +
                            (loaders.empty() ? " (see ./quickstart.sh bench)" : ""));
  }
  return peers;
}

}  // namespace shoal::bench
