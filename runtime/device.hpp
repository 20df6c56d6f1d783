// What the runtime needs of an execution space instance, without Kokkos's headers.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <shoal/core/any_array.hpp>

namespace shoal::detail {

using Memory = std::shared_ptr<std::byte>;

/// Every allocation starts at a multiple of this, and so does each operand within one.
inline constexpr std::size_t operand_alignment = 256;

constexpr std::size_t aligned_size(std::size_t bytes) {
  return (bytes + operand_alignment - 1) / operand_alignment * operand_alignment;
}

/// Work on one lane runs in order, and lanes overlap. `compute` is the instance's own.
enum class Lane { compute, upload, download };

/// Any thread may call any of these.
class Device {
 public:
  virtual ~Device() = default;

  /// The address of the execution space instance, whose type the caller knows.
  [[nodiscard]] virtual const void* space() const = 0;
  /// Whether its memory is the host's, so that nothing needs copying.
  [[nodiscard]] virtual bool is_host() const = 0;
  /// The models of its processors, on one line.
  [[nodiscard]] virtual std::string hardware() const = 0;

  [[nodiscard]] virtual Memory allocate(std::size_t bytes, const char* label) = 0;
  /// On the host, for copies that overlap other work.
  [[nodiscard]] virtual Memory allocate_pinned(std::size_t bytes, const char* label) = 0;

  virtual void copy(Lane lane, void* to, const void* from, std::size_t bytes) = 0;
  virtual void fence(Lane lane) = 0;
};

/// For the host's spaces, and CUDA.
template <class Space>
std::shared_ptr<Device> make_device(const Space& space);

/// An array where the host can read it, whatever memory it came from.
struct HostImage {
  AnyArray array;
  Memory memory;  ///< Null if the array was on the host already.
};

/// Waits for the instance's work. An image has the strides of its source, gaps included.
HostImage host_image(Device& device, const AnyArray& array, bool is_on_host);

/// Copies an image that the host has changed to where it came from.
void write_back(Device& device, const HostImage& image, const AnyArray& array);

}  // namespace shoal::detail
