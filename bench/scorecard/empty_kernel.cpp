#include "scorecard/empty_kernel.hpp"

namespace shoal::scorecard {
namespace {

__global__ void do_nothing() {}

}  // namespace

void launch_empty_kernel(cudaStream_t stream) { do_nothing<<<1, 1, 0, stream>>>(); }

}  // namespace shoal::scorecard
