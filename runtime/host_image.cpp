#include <shoal/runtime/device.hpp>

#include <shoal/runtime/host_copy.hpp>

namespace shoal::detail {

HostImage host_image(Device& device, const AnyArray& array, bool is_on_host) {
  device.fence(Lane::compute);
  if (is_on_host || array.layout.empty()) return {array, nullptr};

  const ByteRange range = bytes_spanned(array);
  HostImage image{array, device.allocate_pinned(range.size, "shoal::host_image")};
  image.array.data = image.memory.get() - range.first;
  device.copy(Lane::download, image.memory.get(), array.entries<std::byte>() + range.first,
              range.size);
  device.fence(Lane::download);
  return image;
}

void write_back(Device& device, const HostImage& image, const AnyArray& array) {
  if (!image.memory) return;
  const ByteRange range = bytes_spanned(array);
  device.copy(Lane::upload, array.entries<std::byte>() + range.first, image.memory.get(),
              range.size);
  device.fence(Lane::upload);
}

}  // namespace shoal::detail
