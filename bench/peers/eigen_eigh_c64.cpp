#include <shoal/config.hpp>

#if SHOAL_ENABLE_C64
#include "peers/eigen_eigh.hpp"

template shoal::bench::Variants shoal::bench::eigen::eigh<std::complex<float>>(int n);
#endif
