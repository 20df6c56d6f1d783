#include "support/gallery.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/runner.hpp"

namespace shoal::test {
namespace {

using Spectrum = std::vector<Real>;

template <class Value>
Spectrum spectrum(int n, const Value& value) {
  Spectrum values(n);
  for (int i = 0; i < n; ++i) values[i] = value(i);
  return values;
}

std::vector<Spectrum> full_rank_spectra(Precision precision, int n) {
  const Real small = 100 * std::max(n, 1) * precision.epsilon();
  return {geometric_spectrum(n, 2),
          geometric_spectrum(n, 1 / small),
          spectrum(n, [&](int i) { return i == 0 ? 1 : small; }),
          spectrum(n, [&](int i) { return i + 1 < n ? 1 : small; }),
          geometric_spectrum(n, 100, precision.near_underflow()),
          geometric_spectrum(n, 100, precision.near_overflow())};
}

std::vector<Spectrum> all_spectra(Precision precision, int n) {
  const Real epsilon = precision.epsilon();
  std::vector<Spectrum> spectra = full_rank_spectra(precision, n);
  spectra.push_back(geometric_spectrum(n, 1 / (epsilon * epsilon)));
  spectra.push_back(spectrum(n, [&](int i) { return 1 + i % 3 + 4 * i * epsilon; }));
  spectra.push_back(spectrum(n, [&](int i) { return 2 * i < n ? 1 : 0; }));
  spectra.push_back(Spectrum(n, 0));
  return spectra;
}

template <class Weight>
Dense weighted(const Dense& a, const Weight& weight) {
  return Dense::tabulate(a.rows(), a.cols(),
                         [&](int i, int j) { return a(i, j) * Real(weight(i, j)); });
}

}  // namespace

std::vector<int> gallery_orders() {
  std::vector<int> orders(41);
  std::iota(orders.begin(), orders.end(), 0);
  orders.insert(orders.end(), {63, 64, 65, 127, 128, 129, 200});
  if (wants_all_sizes()) return orders;

  Generator generate(precision_of<double>);
  std::vector<int> sample{0, 1, 2, 3, 63 + generate.integer(3)};
  for (int first = 4; first <= 34; first += 6) sample.push_back(first + generate.integer(7));
  return sample;
}

std::vector<Shape> gallery_shapes(const std::vector<int>& orders) {
  Generator generate(precision_of<double>);
  // Lone rows and columns move through memory as no other shape does.
  std::vector<Shape> shapes{{16, 1}, {1, 16}, {48, 1}};
  for (const int n : orders) {
    shapes.push_back({n, n});
    shapes.push_back({n, n == 0 ? 2 : generate.integer(n)});
    shapes.push_back({n == 0 ? 2 : generate.integer(n), n});
  }
  return shapes;
}

Matrices general_gallery(Generator& generate, int rows, int cols) {
  const Precision precision = generate.precision();
  Matrices gallery;
  for (const Spectrum& values : all_spectra(precision, std::min(rows, cols))) {
    gallery.push_back(generate.with_singular_values(rows, cols, values));
  }
  const auto add = [&](const auto& weight) {
    gallery.push_back(precision.round(weighted(generate.general(rows, cols), weight)));
  };
  add([](int, int) { return 1; });
  add([&](int, int j) { return j != 0 && j != cols / 2; });
  add([&](int i, int j) { return i != rows / 2 && j != cols - 1; });
  // Already bidiagonal, with zeros on the diagonal.
  add([&](int i, int j) { return j == i + 1 || (j == i && i % 3 != 1 && i != cols - 1); });
  // Graded, down into the subnormal numbers.
  add([&](int i, int j) {
    return std::pow(precision.near_underflow() * precision.epsilon() / 1024,
                    Real(i + j) / (rows + cols));
  });
  return gallery;
}

Matrices hermitian_gallery(Generator& generate, int n) {
  const Precision precision = generate.precision();
  Matrices gallery;
  for (Spectrum values : all_spectra(precision, n)) {
    for (int i = 1; i < n; i += 3) values[i] = -values[i];
    gallery.push_back(generate.with_eigenvalues(values));
  }
  const auto add = [&](const auto& weight) {
    const Dense a = generate.general(n, n);
    gallery.push_back(precision.round(weighted(a + a.adjoint(), weight)));
  };
  add([](int, int) { return 1; });
  add([&](int i, int j) { return i != n / 2 && j != n / 2; });
  add([](int i, int j) { return std::abs(i - j) == 1; });
  add([&](int i, int j) { return std::pow(precision.epsilon(), Real(2 * n - i - j) / n); });
  // Wilkinson's matrix, whose eigenvalues come in very close pairs.
  gallery.push_back(Dense::tabulate(n, n, [&](int i, int j) {
    return i == j ? std::abs(Real(n - 1) / 2 - i) : Real(std::abs(i - j) == 1);
  }));
  return gallery;
}

Matrices invertible_gallery(Generator& generate, int n) {
  Matrices gallery{generate.general(n, n), generate.lower_triangular(n)};
  for (const Spectrum& values : full_rank_spectra(generate.precision(), n)) {
    gallery.push_back(generate.with_singular_values(n, n, values));
  }
  gallery.push_back(Dense::tabulate(n, n, [&](int i, int j) { return Real(i + j == n - 1); }));
  return gallery;
}

Matrices clear_rank_gallery(Generator& generate, int rows, int cols) {
  const Precision precision = generate.precision();
  const int k = std::min(rows, cols);
  Matrices gallery;
  for (const Real scale : {Real(1), precision.near_underflow(), precision.near_overflow() / 1024}) {
    for (const int rank : {k, k / 2}) {
      Spectrum values = geometric_spectrum(rank, 10, scale);
      values.resize(k);
      gallery.push_back(generate.with_singular_values(rows, cols, values));
    }
  }
  gallery.emplace_back(rows, cols);
  return gallery;
}

}  // namespace shoal::test
