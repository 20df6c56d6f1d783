#include <shoal/config.hpp>

#if SHOAL_ENABLE_F32
#include "peers/eigen_eigh.hpp"

template shoal::bench::Variants shoal::bench::eigen::eigh<float>(int n);
#endif
