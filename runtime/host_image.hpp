#pragma once

#include <shoal/core/any_array.hpp>
#include <shoal/runtime/device.hpp>

namespace shoal::detail {

/// An array where the host can reach it, whatever memory it is in.
class HostImage {
 public:
  /// Waits for the instance's work. An image has the array's values only if it `is_read`.
  HostImage(Device& device, const AnyArray& original, bool is_on_host, bool is_read);

  [[nodiscard]] const AnyArray& array() const { return image_; }
  void write_back() const { transfer(Lane::upload); }

 private:
  void transfer(Lane lane) const;

  Device& device_;
  AnyArray original_;
  AnyArray image_;
  /// Null if the original serves.
  Memory memory_;
  /// The image is packed, unless copying the gaps is quicker than a copy for each run.
  bool has_gaps_ = false;
};

}  // namespace shoal::detail
