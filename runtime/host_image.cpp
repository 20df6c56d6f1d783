#include <shoal/runtime/host_image.hpp>

#include <shoal/runtime/host_copy.hpp>

namespace shoal::detail {

HostImage::HostImage(Device& device, const AnyArray& original, bool is_on_host, bool is_read)
    : device_(device), original_(original), image_(original) {
  device.fence(Lane::compute);
  if (is_on_host || original.layout.empty()) return;

  // What a link carries in the time that it takes to start a copy.
  constexpr double bytes_per_start = 64 << 10;
  const double bytes = packed_bytes(original);
  const double runs =
      bytes / static_cast<double>(bytes_in_a_run(original, packed_at(nullptr, original)));
  const ByteRange range = bytes_spanned(original);
  has_gaps_ = static_cast<double>(range.size) < bytes + (runs - 1) * bytes_per_start;

  memory_ = device.allocate_pinned(has_gaps_ ? range.size : static_cast<std::size_t>(bytes),
                                   "shoal::host_image");
  if (has_gaps_) {
    image_.data = memory_.get() - range.first;
  } else {
    image_ = packed_at(memory_.get(), original);
  }
  if (is_read || has_gaps_) transfer(Lane::download);
}

void HostImage::transfer(Lane lane) const {
  if (!memory_) return;
  const AnyArray& from = lane == Lane::upload ? image_ : original_;
  const AnyArray& to = lane == Lane::upload ? original_ : image_;
  if (has_gaps_) {
    const ByteRange range = bytes_spanned(original_);
    device_.copy(lane, to.entries<std::byte>() + range.first,
                 from.entries<const std::byte>() + range.first, range.size);
  } else {
    copy_runs(from, to, [&](void* target, const void* source, std::size_t bytes) {
      device_.copy(lane, target, source, bytes);
    });
  }
  device_.fence(lane);
}

}  // namespace shoal::detail
