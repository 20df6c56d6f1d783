// The way of a block's matrices into and out of its crews' shared memory.
#pragma once

#include <shoal/backends/cuda/block/transfer.cuh>
#include <shoal/backends/cuda/crew/crew.cuh>
#include <shoal/backends/cuda/grid.cuh>

namespace shoal::detail::cuda {

/// A matrix for each crew, padded so that a warp meets no bank twice, along rows or along columns.
template <class T>
Tile<T> crew_matrices(SharedMemory& memory, CrewShape shape, Index rows, Index cols) {
  const int pitch = static_cast<int>(shape.size == 1 ? cols : cols | 1);
  const int lanes = smaller(shape.size, +warp_size);
  const int runs = static_cast<int>(divide_rounding_up(rows * pitch, lanes));
  return memory.tile_with_pitches<T>(shape.members, (runs | 1) * lanes, pitch);
}

/// A vector for each crew, whose entries move one at a time.
template <class T>
Tile<T> crew_vectors(SharedMemory& memory, CrewShape shape, Index length) {
  return memory.tile_with_pitches<T>(shape.members, static_cast<int>(length | 1), 1);
}

/// A vector for each crew, which can move in packets.
template <class T>
Tile<T> aligned_crew_vectors(SharedMemory& memory, CrewShape shape, Index length) {
  return memory.tile<T>(shape.members, static_cast<int>(length), 1);
}

template <class T>
SHOAL_DEVICE StridedMatrix<T> own_matrix(const Crew& crew, const Tile<T>& tile, Index rows,
                                         Index cols) {
  return {tile.vector(crew.number), static_cast<int>(rows), static_cast<int>(cols), tile.row_pitch,
          1};
}

/// A crew's matrix of an operand in global memory. It is empty past the group's end.
template <class T>
SHOAL_DEVICE Matrix<T> own_matrix(const Crew& crew, const BlockGroup& group,
                                  const MatrixBatch<T>& operand) {
  Matrix<T> matrix = operand;
  matrix.data = group.start_of(operand, crew.number);
  if (crew.number >= group.size) matrix.rows = matrix.cols = 0;
  return matrix;
}

/// Writes a crew's entry of an output that has one for each matrix.
template <class T>
SHOAL_DEVICE void report(const Crew& crew, const BlockGroup& group, const MatrixBatch<T>& output,
                         T value) {
  if (crew.rank == 0 && crew.number < group.size) *group.start_of(output, crew.number) = value;
}

/// An operand that passes through a tile, whole or `width` columns at a time. The whole block calls
/// `load` and `store`, and synchronises by itself.
template <class Element>
class Staged {
  using T = std::remove_const_t<Element>;

 public:
  Staged(const MatrixBatch<Element>& operand, const Tile<T>& tile, CrewShape shape)
      : Staged(operand, tile, shape, operand.cols) {}

  Staged(const MatrixBatch<Element>& operand, const Tile<T>& tile, CrewShape shape, Index width)
      : width_(static_cast<int>(width)),
        transfer_(operand, tile, {shape.members, static_cast<int>(operand.rows), width_},
                  shape.threads()) {}

  SHOAL_INLINE const Tile<T>& tile() const { return transfer_.tile; }
  SHOAL_INLINE int rows() const { return static_cast<int>(transfer_.operand.rows); }
  SHOAL_INLINE int cols(Index first_col = 0) const {
    return static_cast<int>(smaller<Index>(width_, transfer_.operand.cols - first_col));
  }

  SHOAL_DEVICE StridedMatrix<T> own(const Crew& crew, Index first_col = 0) const {
    return own_matrix(crew, tile(), rows(), cols(first_col));
  }

  /// Starts loading. Crews past the group's end are left with anything.
  SHOAL_DEVICE void load(const BlockGroup& group, Part part = Part::all,
                         Index first_col = 0) const {
    transfer_.load_out_of_line(group.corner_of(transfer_.operand, 0, first_col),
                               {group.size, rows(), cols(first_col)}, part);
  }

  SHOAL_DEVICE void store(const BlockGroup& group, Index first_col = 0) const {
    transfer_.store_out_of_line(group.corner_of(transfer_.operand, 0, first_col),
                                {group.size, rows(), cols(first_col)});
  }

 private:
  int width_;
  Transfer<Element> transfer_;
};

}  // namespace shoal::detail::cuda
