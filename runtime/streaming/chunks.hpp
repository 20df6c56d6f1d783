// Cuts a batch into chunks that fit a device.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <shoal/core/any_array.hpp>
#include <shoal/core/checks.hpp>

namespace shoal::detail {

/// A chunk is on the device while it is uploaded, computed and downloaded.
inline constexpr Index chunks_on_device = 3;

/// A chunk is a box in the batch dimensions. Its memory holds the inputs, then the operands that
/// are both read and written, and then the other outputs, so that each transfer is one copy.
class Chunks {
 public:
  /// The inputs come first. Throws InvalidArgument, through `checks`.
  Chunks(std::span<const AnyArray> operands, std::size_t input_count, int batch_rank,
         std::size_t device_bytes, const Checks& checks);

  enum class Role {
    /// An input that is the same for every chunk. It has memory apart from theirs.
    shared,
    input,
    /// An output that is an input too, or that input.
    updated,
    output,
  };

  struct Placement {
    Role role;
    std::size_t offset = 0;
  };

  [[nodiscard]] Index count() const;
  [[nodiscard]] Index matrices() const;
  [[nodiscard]] Index matrices_in(Index chunk) const;
  [[nodiscard]] AnyArray part_of(std::size_t operand, Index chunk) const;
  [[nodiscard]] const Placement& placement(std::size_t operand) const { return places_[operand]; }

  [[nodiscard]] std::size_t shared_bytes() const { return shared_bytes_; }
  [[nodiscard]] std::size_t chunk_bytes() const { return chunk_bytes_; }
  /// The upload is a chunk's memory up to the first of these, and the download from the second on.
  [[nodiscard]] std::size_t upload_end() const { return upload_end_; }
  [[nodiscard]] std::size_t download_start() const { return download_start_; }

 private:
  using Extents = std::array<Index, max_batch_rank>;

  struct Range {
    Index first;
    Index count;
  };

  void find_batch(const Checks& checks);
  void find_roles(const Checks& checks);
  void choose_box(std::size_t device_bytes, const Checks& checks);
  void place_operands();

  [[nodiscard]] Index extent(std::size_t operand, int dimension) const {
    return operands_[operand].layout.dimensions[dimension].extent;
  }
  [[nodiscard]] bool can_cut(int dimension) const;
  [[nodiscard]] Index pieces_along(int dimension) const;
  [[nodiscard]] Range range_of(Index chunk, int dimension) const;
  /// Of the first chunk, without padding.
  [[nodiscard]] double bytes_of(Role role) const;
  [[nodiscard]] double bytes_of_chunk() const;
  [[nodiscard]] std::size_t first_with_memory_of(std::size_t operand) const;

  std::span<const AnyArray> operands_;
  std::size_t input_count_;
  int rank_;
  bool has_work_ = false;
  Extents batch_{1, 1, 1, 1};
  Extents box_{1, 1, 1, 1};
  std::vector<Placement> places_;
  std::size_t shared_bytes_ = 0;
  std::size_t chunk_bytes_ = 0;
  std::size_t upload_end_ = 0;
  std::size_t download_start_ = 0;
};

}  // namespace shoal::detail
