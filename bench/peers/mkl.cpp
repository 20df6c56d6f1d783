#include "peers/mkl.hpp"

#include <array>
#include <memory>

#include "peers/host_loop.hpp"
#include "peers/lapack.hpp"
#include "peers/library_paths.hpp"
#include "peers/peers.hpp"

namespace shoal::bench {
namespace {

/// A product kernel generated for one size. Where MKL has no generator, it hands back its gemm.
template <class T>
TimedCall prepare_jit_gemm(const SharedLibrary& library, const Operands& operands) {
  using Create = int(void**, int, int, int, int, int, int, mkl::Coefficient<T>, int, int,
                     mkl::Coefficient<T>, int);
  using Multiply = void(void*, T*, T*, T*);
  constexpr int jit_error = 2;

  const Operand a = operands[0], b = operands[1], c = operands[2];
  const int n = a.rows;
  auto* const create = library.function<Create>(blas_name<T>("mkl_cblas_jit_create_?gemm"));
  auto* const destroy = library.function<int(void*)>("mkl_jit_destroy");
  void* created = nullptr;
  if (create(&created, mkl::column_major, mkl::plain, mkl::plain, n, n, n, T(1), n, n, T(0), n) ==
      jit_error) {
    throw std::runtime_error("MKL could not generate a kernel");
  }
  const std::shared_ptr<void> generator(created, destroy);
  auto* const multiply =
      library.function<Multiply*(void*)>(blas_name<T>("mkl_jit_get_?gemm_ptr"))(created);
  return host_loop(a.count,
                   [=](Index i) { multiply(generator.get(), a.at<T>(i), b.at<T>(i), c.at<T>(i)); });
}

Variants variants(const SharedLibrary& library, const Cell& cell) {
  Variants all;
  if (cell.op == Op::gemm) {
    all.push_back({"jit", Layout::col, [=](const Operands& operands) {
                     return with_scalar(cell.type, [&](auto zero) {
                       return prepare_jit_gemm<decltype(zero)>(library, operands);
                     });
                   }});
  }
  append(all, mkl::compact_variants(library, cell));
  append(all, lapack_variants(library, cell));
  return all;
}

std::string version(const SharedLibrary& library) {
  std::array<char, 256> text{};
  library.function<void(char*, int)>("MKL_Get_Version_String")(text.data(), text.size() - 1);
  const std::string padded = text.data();
  return padded.substr(0, padded.find(" Build"));
}

}  // namespace

Contender load_mkl(const Device& /*device*/) {
  constexpr int sequential = 1;
  constexpr int integers_of_32_bits = 0;
  const SharedLibrary library(mkl_path, "libmkl_rt.so", SharedLibrary::Binding::own_names_first);
  library.function<int(int)>("MKL_Set_Threading_Layer")(sequential);
  library.function<int(int)>("MKL_Set_Interface_Layer")(integers_of_32_bits);
  return {"mkl",
          version(library) + "; compact vectors of " +
              std::to_string(mkl::compact_vector_bytes(library)) + " bytes",
          [=](const Cell& cell) { return variants(library, cell); }};
}

}  // namespace shoal::bench
