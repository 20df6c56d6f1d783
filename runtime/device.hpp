// What the runtime needs of an execution space instance, without Kokkos's headers.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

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

  /// For the start of a thread of the runtime's own, which would otherwise use the first GPU.
  virtual void adopt_this_thread() noexcept {}

  [[nodiscard]] virtual Memory allocate(std::size_t bytes, const char* label) = 0;
  /// On the host, for copies that overlap other work.
  [[nodiscard]] virtual Memory allocate_pinned(std::size_t bytes, const char* label) = 0;

  virtual void copy(Lane lane, void* to, const void* from, std::size_t bytes) = 0;
  virtual void fence(Lane lane) = 0;
};

/// For the host's spaces, and CUDA.
template <class Space>
std::shared_ptr<Device> make_device(const Space& space);

}  // namespace shoal::detail
