#pragma once

#include "measure/station.hpp"

namespace shoal::bench {

/// Times copies of growing size, and arithmetic in this type. The processor keeps the best rates
/// that any call has seen, since nothing but interference makes them vary.
void raise_roofs(const Station& station, Type type, Processor& processor);

}  // namespace shoal::bench
