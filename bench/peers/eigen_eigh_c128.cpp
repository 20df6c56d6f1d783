#include <shoal/config.hpp>

#if SHOAL_ENABLE_C128
#include "peers/eigen_eigh.hpp"

template shoal::bench::Variants shoal::bench::eigen::eigh<std::complex<double>>(int n);
#endif
