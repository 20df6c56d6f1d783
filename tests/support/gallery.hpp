// Shapes and matrices in the manner of LAPACK's own tests.
#pragma once

#include "support/generator.hpp"

namespace shoal::test {

struct Shape {
  int rows;
  int cols;
};

/// 0 to 40, 63 to 65, 127 to 129 and 200 under --all-sizes, and otherwise a seeded sample of them.
std::vector<int> gallery_orders();
/// For each of those, a square, a tall and a wide shape.
std::vector<Shape> gallery_shapes(const std::vector<int>& orders = gallery_orders());

/// Set spectra, clusters, low rank, zero rows and columns, grading, and scales near both ends of
/// the range.
Matrices general_gallery(Generator& generate, int rows, int cols);
Matrices hermitian_gallery(Generator& generate, int n);
/// Of any condition that the precision can resolve.
Matrices invertible_gallery(Generator& generate, int n);
/// Whose singular values are within a factor of ten of the largest, or zero but for rounding.
Matrices clear_rank_gallery(Generator& generate, int rows, int cols);

}  // namespace shoal::test
