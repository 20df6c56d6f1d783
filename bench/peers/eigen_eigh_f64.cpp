#include <shoal/config.hpp>

#if SHOAL_ENABLE_F64
#include "peers/eigen_eigh.hpp"

template shoal::bench::Variants shoal::bench::eigen::eigh<double>(int n);
#endif
