// The first CUDA kernel that Kokkos launches from each source file copies a table through the
// legacy stream. That ruins the capture of a blocking stream, as Kokkos's own are. So files list
// their copies here, to be made before a capture.
#pragma once

namespace shoal::detail {

/// Keeps a copy on the list while it lives, so a library that is unloaded takes its own along. The
/// list is in Shoal's library, where code with hidden symbols reaches the same one.
class FirstLaunch {
 public:
  using Copy = void (*)();

  explicit FirstLaunch(Copy copy);
  FirstLaunch(const FirstLaunch&) = delete;
  FirstLaunch& operator=(const FirstLaunch&) = delete;
  ~FirstLaunch();

  /// Calls every listed copy. Kokkos's do nothing the second time. Meanwhile no listed file can be
  /// loaded or unloaded.
  static void prepare_all();

 private:
  Copy copy_;
};

}  // namespace shoal::detail
