#include <omp.h>

#include <algorithm>
#include <memory>
#include <set>

#include "peers/host_loop.hpp"
#include "peers/mkl.hpp"

namespace shoal::bench::mkl {
namespace {

constexpr int narrowest_format = 181;  // SSE. AVX and AVX-512 follow.
constexpr int widest_vector_bytes = 64;

int compact_format(const SharedLibrary& library) {
  return library.function<int()>("mkl_get_format_compact")();
}

/// Consecutive matrices that one thread packs, processes and unpacks while they are in its cache.
struct Chunk {
  Index first;
  int count;
};

/// An operand, with each thread's room for one packed chunk of it.
template <class T>
class Packed {
 public:
  using Real = RealOf<T>;

  Packed(const SharedLibrary& library, const Operand& operand, int chunk_size)
      : pack_(library.function<Pack>(blas_name<T>("mkl_?gepack_compact"))),
        unpack_(library.function<Unpack>(blas_name<T>("mkl_?geunpack_compact"))),
        format_(compact_format(library)),
        rows_(operand.rows),
        cols_(operand.cols),
        addresses_(operand.addresses<T>()),
        rooms_(omp_get_max_threads(),
               std::vector<Line>(operand.matrix_bytes() * chunk_size / sizeof(Line) + 1)) {}

  Real* room() { return reinterpret_cast<Real*>(rooms_[omp_get_thread_num()].data()); }

  Real* pack(Chunk chunk) {
    pack_(column_major, rows_, cols_, &addresses_[chunk.first], rows_, room(), rows_, format_,
          chunk.count);
    return room();
  }

  void unpack(Chunk chunk) {
    unpack_(column_major, rows_, cols_, &addresses_[chunk.first], rows_, room(), rows_, format_,
            chunk.count);
  }

 private:
  using Pack = void(int, int, int, const T* const*, int, Real*, int, int, int);
  using Unpack = void(int, int, int, T* const*, int, const Real*, int, int, int);

  struct alignas(widest_vector_bytes) Line {
    std::array<std::byte, widest_vector_bytes> bytes;
  };

  Pack* pack_;
  Unpack* unpack_;
  int format_;
  int rows_;
  int cols_;
  std::vector<T*> addresses_;
  std::vector<std::vector<Line>> rooms_;
};

/// The compact routines for one order and one chunk size.
template <class T>
class Compact {
 public:
  Compact(const SharedLibrary& library, int n, int chunk_size)
      : library_(library), format_(compact_format(library)), n_(n), chunk_size_(chunk_size) {}

  [[nodiscard]] TimedCall gemm(const Operands& operands) const {
    auto* const multiply = routine<Gemm>("mkl_?gemm_compact");
    const auto a = packed(operands[0]), b = packed(operands[1]), c = packed(operands[2]);
    return for_each_chunk(operands, [=, n = n_, format = format_](Chunk chunk) {
      multiply(column_major, plain, plain, n, n, n, T(1), a->pack(chunk), n, b->pack(chunk), n,
               T(0), c->room(), n, format, chunk.count);
      c->unpack(chunk);
    });
  }

  [[nodiscard]] TimedCall cholesky(const Operands& operands, Triangle triangle) const {
    auto* const potrf = routine<Potrf>("mkl_?potrf_compact");
    const auto a = packed(operands[0]);
    const int uplo = triangle == Triangle::lower ? lower : upper;
    return for_each_chunk(operands, [=, n = n_, format = format_](Chunk chunk) {
      int unused_info = 0;
      potrf(column_major, uplo, n, a->pack(chunk), n, &unused_info, format, chunk.count);
      a->unpack(chunk);
    });
  }

  [[nodiscard]] TimedCall spd_solve(const Operands& operands, Triangle triangle) const {
    auto* const potrf = routine<Potrf>("mkl_?potrf_compact");
    auto* const trsm = routine<Trsm>("mkl_?trsm_compact");
    const auto a = packed(operands[0]), b = packed(operands[1]);
    const int uplo = triangle == Triangle::lower ? lower : upper;
    const auto sweeps =
        uplo == lower ? std::array{plain, adjoint<T>} : std::array{adjoint<T>, plain};
    return for_each_chunk(operands, [=, n = n_, format = format_](Chunk chunk) {
      int unused_info = 0;
      potrf(column_major, uplo, n, a->pack(chunk), n, &unused_info, format, chunk.count);
      b->pack(chunk);
      for (const int sweep : sweeps) {
        trsm(column_major, left, uplo, sweep, non_unit, n, 1, T(1), a->room(), n, b->room(), n,
             format, chunk.count);
      }
      b->unpack(chunk);
    });
  }

  [[nodiscard]] TimedCall qr(const Operands& operands) const {
    auto* const geqrf = routine<Geqrf>("mkl_?geqrf_compact");
    const auto a = packed(operands[0]), tau = packed(operands[1]);
    // It wants a vector for each matrix, and gets the room of a matrix.
    const auto work = packed(operands[0]);
    const int length = n_ * n_ * chunk_size_ * static_cast<int>(sizeof(T) / sizeof(Real));
    return for_each_chunk(operands, [=, n = n_, format = format_](Chunk chunk) {
      int unused_info = 0;
      geqrf(column_major, n, n, a->pack(chunk), n, tau->room(), work->room(), length, &unused_info,
            format, chunk.count);
      a->unpack(chunk);
      tau->unpack(chunk);
    });
  }

 private:
  using Real = RealOf<T>;
  using Geqrf = void(int, int, int, Real*, int, Real*, Real*, int, int*, int, int);
  using Gemm = void(int, int, int, int, int, int, Coefficient<T>, const Real*, int, const Real*,
                    int, Coefficient<T>, Real*, int, int, int);
  using Potrf = void(int, int, int, Real*, int, int*, int, int);
  using Trsm = void(int, int, int, int, int, int, int, Coefficient<T>, const Real*, int, Real*, int,
                    int, int);

  template <class Signature>
  [[nodiscard]] Signature* routine(const char* pattern) const {
    return library_.function<Signature>(blas_name<T>(pattern));
  }

  [[nodiscard]] auto packed(const Operand& operand) const {
    return std::make_shared<Packed<T>>(library_, operand, chunk_size_);
  }

  template <class Body>
  [[nodiscard]] TimedCall for_each_chunk(const Operands& operands, const Body& body) const {
    const Index count = operands.front().count;
    const Index size = chunk_size_;
    return host_loop((count + size - 1) / size, [=](Index i) {
      body(Chunk{i * size, static_cast<int>(std::min(size, count - i * size))});
    });
  }

  SharedLibrary library_;
  int format_;
  int n_;
  int chunk_size_;
};

/// Whole vectors of matrices: as many as suit the first-level cache, and the second.
template <class T>
std::set<int> chunk_sizes(const SharedLibrary& library, int n) {
  const int lanes = compact_vector_bytes(library) / static_cast<int>(sizeof(RealOf<T>));
  const int group_bytes = lanes * n * n * static_cast<int>(sizeof(T));
  std::set<int> sizes;
  for (const int bytes : {8 << 10, 128 << 10})
    sizes.insert(lanes * std::max(1, bytes / group_bytes));
  return sizes;
}

template <class T>
Variants variants(const SharedLibrary& library, const Cell& cell) {
  Variants all;
  for (const int chunk_size : chunk_sizes<T>(library, cell.n)) {
    const Compact<T> compact(library, cell.n, chunk_size);
    const std::string name = "compact" + std::to_string(chunk_size);
    switch (cell.op) {
      case Op::gemm:
        all.push_back({name, Layout::col, std::bind_front(&Compact<T>::gemm, compact)});
        break;
      case Op::cholesky:
        add_both_triangles(all, name, std::bind_front(&Compact<T>::cholesky, compact));
        break;
      case Op::spd_solve:
        add_both_triangles(all, name, std::bind_front(&Compact<T>::spd_solve, compact));
        break;
      case Op::qr:
        all.push_back({name, Layout::col, std::bind_front(&Compact<T>::qr, compact)});
        break;
      default:
        break;
    }
  }
  return all;
}

}  // namespace

int compact_vector_bytes(const SharedLibrary& library) {
  return 16 << (compact_format(library) - narrowest_format);
}

Variants compact_variants(const SharedLibrary& library, const Cell& cell) {
  return with_scalar(cell.type, [&](auto zero) { return variants<decltype(zero)>(library, cell); });
}

}  // namespace shoal::bench::mkl
