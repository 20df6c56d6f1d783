// Upwind discontinuous Galerkin for the transport equation  b·∇u + σ·u = f  on the unit square.
// An element depends only on its left and lower neighbours, so the mesh is swept a diagonal at a
// time. One team builds each element's system in scratch memory, and solves it there.

#include <cmath>
#include <cstdio>

#include <shoal/shoal.hpp>
#include <shoal/team.hpp>

namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Policy = Kokkos::TeamPolicy<Exec>;
using ScratchMatrix = Kokkos::View<double**, Exec::scratch_memory_space, Kokkos::MemoryUnmanaged>;

struct Point {
  double x, y;
};

// The problem, with f made to fit a known solution.
constexpr double b_x = 1.0, b_y = 0.6;

KOKKOS_INLINE_FUNCTION double sigma(Point p) { return 1 + p.x * p.y; }
KOKKOS_INLINE_FUNCTION double exact(Point p) { return 1 / (1 + p.x + p.y * p.y); }
KOKKOS_INLINE_FUNCTION double source(Point p) {
  const double u = exact(p);
  return -(b_x + 2 * p.y * b_y) * u * u + sigma(p) * u;
}

// Gauss's rule on [−1, 1].
constexpr int node_count = 5;

struct Node {
  double at, weight;
};

KOKKOS_INLINE_FUNCTION Node gauss(int index) {
  constexpr Node nodes[node_count] = {{-0.9061798459386640, 0.2369268850561891},
                                      {-0.5384693101056831, 0.4786286704993665},
                                      {0.0, 0.5688888888888889},
                                      {0.5384693101056831, 0.4786286704993665},
                                      {0.9061798459386640, 0.2369268850561891}};
  return nodes[index];
}

KOKKOS_INLINE_FUNCTION double power(double base, int exponent) {
  double product = 1;
  for (int i = 0; i < exponent; ++i) product *= base;
  return product;
}

/// A polynomial on each element (i, j), in monomials of the local point r in [−1, 1]².
struct Field {
  int degree;
  int side;  // Elements along a side of the square.
  Kokkos::View<double***> coefficients;

  Field(int highest_power, int elements)
      : degree(highest_power), side(elements), coefficients("u", side, side, size()) {}

  KOKKOS_FUNCTION int size() const { return (degree + 1) * (degree + 1); }

  KOKKOS_FUNCTION Point position(int i, int j, Point r) const {
    return {(i + (r.x + 1) / 2) / side, (j + (r.y + 1) / 2) / side};
  }

  KOKKOS_FUNCTION double basis(int k, Point r) const {
    return power(r.x, k / (degree + 1)) * power(r.y, k % (degree + 1));
  }

  /// b·∇ of a basis function, in local coordinates.
  KOKKOS_FUNCTION double slope(int k, Point r) const {
    const int m = k / (degree + 1), n = k % (degree + 1);
    return b_x * m * power(r.x, m - 1) * power(r.y, n) +
           b_y * n * power(r.x, m) * power(r.y, n - 1);
  }

  /// Left of the square and below it, this is the boundary condition.
  KOKKOS_FUNCTION double value(int i, int j, Point r) const {
    if (i < 0 || j < 0) return exact(position(i, j, r));
    double sum = 0;
    for (int k = 0; k < size(); ++k) sum += coefficients(i, j, k) * basis(k, r);
    return sum;
  }
};

/// Fills the row of element (i, j)'s matrix for one test function, and returns its right-hand side.
KOKKOS_INLINE_FUNCTION double assemble_row(const Field& u, int i, int j, int row,
                                           const ScratchMatrix& matrix) {
  const double half_width = 0.5 / u.side;
  double load = 0;
  for (int k = 0; k < u.size(); ++k) matrix(row, k) = 0;

  const auto add_inflow = [&](Point r, double weight, double upwind) {
    const double test = weight * u.basis(row, r);
    for (int k = 0; k < u.size(); ++k) matrix(row, k) += test * u.basis(k, r);
    load += test * upwind;
  };
  for (int m = 0; m < node_count; ++m) {
    const Node node = gauss(m);
    add_inflow({-1, node.at}, node.weight * b_x, u.value(i - 1, j, {1, node.at}));
    add_inflow({node.at, -1}, node.weight * b_y, u.value(i, j - 1, {node.at, 1}));

    for (int n = 0; n < node_count; ++n) {
      const Point r{node.at, gauss(n).at};
      const Point p = u.position(i, j, r);
      const double test = node.weight * gauss(n).weight * u.basis(row, r);
      for (int k = 0; k < u.size(); ++k) {
        matrix(row, k) += test * (u.slope(k, r) + half_width * sigma(p) * u.basis(k, r));
      }
      load += test * half_width * source(p);
    }
  }
  return load;
}

void sweep(const Exec& exec, const Field& u) {
  const Kokkos::View<int**> info("info", u.side, u.side);
  for (int diagonal = 0; diagonal < 2 * u.side - 1; ++diagonal) {
    const int first = diagonal < u.side ? 0 : diagonal - u.side + 1;
    Policy policy(exec, diagonal - 2 * first + 1, Kokkos::AUTO);
    policy.set_scratch_size(0, Kokkos::PerTeam(ScratchMatrix::shmem_size(u.size(), u.size())));

    const auto solve_element = KOKKOS_LAMBDA(const Policy::member_type& team) {
      const int i = first + team.league_rank(), j = diagonal - i;
      const ScratchMatrix matrix(team.team_scratch(0), u.size(), u.size());
      const auto unknowns = Kokkos::subview(u.coefficients, i, j, Kokkos::ALL);
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, u.size()),
                           [&](int row) { unknowns(row) = assemble_row(u, i, j, row, matrix); });

      const int status = shoal::team::solve(team, matrix, unknowns);
      Kokkos::single(Kokkos::PerTeam(team), [&] { info(i, j) = status; });
    };
    Kokkos::parallel_for("sweep", policy, solve_element);
  }
  shoal::throw_if_flagged(exec, info);
}

double l2_error(const Exec& exec, const Field& u) {
  const auto add_element = KOKKOS_LAMBDA(int element, double& sum) {
    const int i = element / u.side, j = element % u.side;
    for (int m = 0; m < node_count; ++m) {
      for (int n = 0; n < node_count; ++n) {
        const Point r{gauss(m).at, gauss(n).at};
        const double error = u.value(i, j, r) - exact(u.position(i, j, r));
        sum += gauss(m).weight * gauss(n).weight * error * error;
      }
    }
  };
  double squares = 0;
  Kokkos::parallel_reduce("error", Kokkos::RangePolicy<Exec>(exec, 0, u.side * u.side), add_element,
                          squares);
  return std::sqrt(squares) * 0.5 / u.side;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Exec exec;
  const auto error_with = [&](int degree, int side) {
    const Field u(degree, side);
    sweep(exec, u);
    return l2_error(exec, u);
  };

  bool converges = true;
  std::puts("degree  elements  L2 error  order");
  for (int degree = 1; degree <= 3; ++degree) {
    double coarser_error = error_with(degree, 4);
    for (int side = 8; side <= 32; side *= 2) {
      const double error = error_with(degree, side);
      const double order = std::log2(coarser_error / error);
      std::printf("%6d  %8d  %8.2e  %5.2f\n", degree, side * side, error, order);
      converges = converges && std::abs(order - (degree + 1)) < 0.1;
      coarser_error = error;
    }
  }
  std::puts(converges ? "The order is the degree plus one." : "The order is not that of theory.");
  return converges ? 0 : 1;
}
