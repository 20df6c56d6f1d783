// Compiled with the kernels' flags, and so it holds data alone.

#include <shoal/backends/openmp/instruction_set.hpp>

// A macro that is defined expands to 1, and any other stays its own name.
#define SHOAL_TEXT_OF(macro) #macro
#define SHOAL_IS_DEFINED(macro, name) SHOAL_TEXT_OF(macro)[0] == '1',

namespace shoal::detail::openmp {

const bool extensions_in_use[] = {SHOAL_FOR_EACH_EXTENSION(SHOAL_IS_DEFINED)};

}  // namespace shoal::detail::openmp
