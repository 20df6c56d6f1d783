// Kokkos, started and ended for a program that does not do so itself.
#pragma once

namespace shoal::detail::c {

/// Throws if Kokkos has already ended, or cannot start.
void ensure_kokkos(const char* label);

}  // namespace shoal::detail::c
