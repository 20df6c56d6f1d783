#pragma once

namespace shoal::bench {

/// Multiply-adds in the widest registers of the build's instruction set. Returns the flops.
double multiply_on_one_core(bool single_precision);

}  // namespace shoal::bench
