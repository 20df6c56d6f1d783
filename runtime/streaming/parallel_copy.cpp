#include <shoal/runtime/streaming/parallel_copy.hpp>

#include <algorithm>
#include <future>
#include <span>
#include <vector>

#include <shoal/runtime/host_copy.hpp>
#include <shoal/runtime/host_cpu.hpp>

namespace shoal::detail {

void copy_in_parallel(const AnyArray& from, const AnyArray& to, int threads) {
  // Copying less takes little longer than starting a thread.
  constexpr double least_bytes_each = 1 << 20;
  const auto dimensions = std::span(to.layout.dimensions).first(to.layout.rank);
  const auto longest = std::ranges::max_element(dimensions, {}, &Dimension::extent);
  const int dimension = static_cast<int>(longest - dimensions.begin());
  const auto shares = static_cast<Index>(
      std::clamp(packed_bytes(to) / least_bytes_each, 1.0, static_cast<double>(threads)));

  const auto copy_share = [&](Index share) {
    const Index first = longest->extent * share / shares;
    const Index count = longest->extent * (share + 1) / shares - first;
    copy_entries(slice(from, dimension, first, count), slice(to, dimension, first, count));
  };
  std::vector<std::future<void>> helpers;
  for (Index share = 1; share < shares; ++share) {
    helpers.push_back(std::async(std::launch::async, [&copy_share, share] {
      spread_this_thread();
      copy_share(share);
    }));
  }
  copy_share(0);
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace shoal::detail
