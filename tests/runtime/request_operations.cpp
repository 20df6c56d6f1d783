// Each operation of shoal::op, through a batcher, against the call that it stands for.

#include <numeric>

#include "runtime/arrays.hpp"

namespace shoal::test {
namespace {

constexpr Index request_count = 3;

/// Row-major, with `first` members of the batch left out.
template <class Space, class T, std::size_t Rank>
auto as_operand(T* data, std::array<Index, Rank> extents, Index first, Index count) {
  std::array<Index, Rank> strides{};
  Index stride = 1;
  for (std::size_t d = Rank; d-- > 0; stride *= extents[d]) strides[d] = stride;
  extents[0] = count;
  return strided<Space>(data + first * strides[0], extents, strides);
}

/// A batch in one line of memory, which keeps the number of View types small.
template <class T, std::size_t Rank>
struct Line {
  explicit Line(const std::array<Index, Rank>& shape)
      : extents(shape),
        host("line", std::accumulate(shape.begin(), shape.end(), Index{1}, std::multiplies())),
        device("line", host.size()) {}

  [[nodiscard]] auto member(Index index) const {
    return as_operand<Kokkos::HostSpace>(host.data(), extents, index, 1);
  }
  [[nodiscard]] auto on_device() const {
    Kokkos::deep_copy(device, host);
    return as_operand<Exec>(device.data(), extents, 0, request_count);
  }

  std::array<Index, Rank> extents;
  OnHost<T*> host;
  Kokkos::View<T*, Kokkos::LayoutRight> device;
};

Line<double, 3> matrices(Index rows, Index cols) {
  static std::uint64_t seed = 0;
  Line<double, 3> line({request_count, rows, cols});
  std::copy_n(random_on_host(request_count, rows, cols, ++seed).data(), line.host.size(),
              line.host.data());
  return line;
}

Line<double, 2> vectors(Index n) {
  Line<double, 2> line({request_count, n});
  Kokkos::deep_copy(line.host, matrices(n, 1).host);
  return line;
}

template <class T, int Rank>
Line<T, Rank> room_for(const HostArray<T, Rank>& member) {
  std::array<Index, Rank> extents{request_count};
  for (int d = 1; d < Rank; ++d) extents[d] = member.extent(d);
  return Line<T, Rank>(extents);
}

template <class Op, class Direct, class... In>
void require_like_direct(Batcher<Exec>& batcher, const Op& operation, const Direct& direct,
                         const In&... inputs) {
  CAPTURE(Op::signature.name, Op::signature.text);
  std::vector<decltype(batcher.submit(operation, inputs.member(0)...))> futures;
  for (Index i = 0; i < request_count; ++i)
    futures.push_back(batcher.submit(operation, inputs.member(i)...));
  for (Index i = 0; i < request_count; ++i) {
    const auto compare = [&](const auto&... results) {
      const auto with_room = [&](const auto&... expected) {
        direct(Exec(), inputs.on_device()..., expected.on_device()...);
        Exec().fence();
        return (has_bits_of(results, to_host(expected.device), i * results.size()) && ...);
      };
      return with_room(room_for(results)...);
    };
    CHECK(std::apply(compare, futures[i].get()));
  }
}

}  // namespace

#define SHOAL_CHECK_OP(Op, function, ...) \
  require_like_direct(                    \
      batcher, op::Op{}, [](const auto&... all) { function(all...); }, __VA_ARGS__)

#define SHOAL_CHECK_OP_WITH(Op, function, given, ...) \
  require_like_direct(                                \
      batcher, op::Op{{given}},                       \
      [](const auto&... all) { function(all..., decltype(op::Op::options){given}); }, __VA_ARGS__)

TEST_CASE("requests for products have the bits of direct calls", "[batcher]") {
  Batcher batcher{Exec()};
  SHOAL_CHECK_OP_WITH(Gemm, gemm, .alpha = 2, matrices(3, 4), matrices(4, 5));
  SHOAL_CHECK_OP_WITH(GemmBias, gemm, .activation = Activation::relu, matrices(3, 4),
                      matrices(4, 5), matrices(1, 5));
  SHOAL_CHECK_OP_WITH(Gemv, gemv, .alpha = 2, matrices(3, 4), vectors(4));
  SHOAL_CHECK_OP_WITH(GemvBias, gemv, .alpha = 2, matrices(3, 4), vectors(4), vectors(3));
  SHOAL_CHECK_OP_WITH(GemvSoftmax, gemv_softmax, .alpha = 2, matrices(3, 4), vectors(4));
  SHOAL_CHECK_OP_WITH(GemvBiasSoftmax, gemv_softmax, .alpha = 2, matrices(3, 4), vectors(4),
                      vectors(3));
  SHOAL_CHECK_OP_WITH(Outer, outer, .alpha = 2, vectors(3), vectors(4));
  SHOAL_CHECK_OP(Gram, gram, matrices(3, 4));
  SHOAL_CHECK_OP(Dot, dot, vectors(4), vectors(4));
  SHOAL_CHECK_OP(Vdot, vdot, vectors(4), vectors(4));
  SHOAL_CHECK_OP(Trace, trace, matrices(3, 4));
  SHOAL_CHECK_OP_WITH(VectorNorm, norm, .kind = Norm::one, vectors(4));
  SHOAL_CHECK_OP_WITH(MatrixNorm, norm, .kind = Norm::one, matrices(3, 4));
}

TEST_CASE("requests for direct solvers have the bits of direct calls", "[batcher]") {
  Batcher batcher{Exec()};
  SHOAL_CHECK_OP_WITH(Cholesky, cholesky, .triangle = Triangle::upper, matrices(4, 4));
  SHOAL_CHECK_OP_WITH(CholeskySolve, cholesky_solve, .triangle = Triangle::upper, matrices(4, 4),
                      vectors(4));
  SHOAL_CHECK_OP_WITH(SpdSolve, spd_solve, .triangle = Triangle::upper, matrices(4, 4),
                      matrices(4, 2));
  SHOAL_CHECK_OP_WITH(SolveTriangular, solve_triangular, .side = Side::right, matrices(4, 4),
                      matrices(2, 4));
  SHOAL_CHECK_OP(Lu, lu, matrices(5, 3));
  SHOAL_CHECK_OP_WITH(LuSolve, lu_solve, .op = Op::transpose, matrices(4, 4),
                      Line<int, 2>({request_count, 4}), vectors(4));
  SHOAL_CHECK_OP(Solve, solve, matrices(4, 4), vectors(4));
  SHOAL_CHECK_OP(Solve, solve, matrices(130, 130),
                 vectors(130));  // A portable kernel, with a workspace.
  SHOAL_CHECK_OP(Inv, inv, matrices(4, 4));
  SHOAL_CHECK_OP(Det, det, matrices(4, 4));
  SHOAL_CHECK_OP(Slogdet, slogdet, matrices(4, 4));
}

TEST_CASE("requests for orthogonal factorisations have the bits of direct calls", "[batcher]") {
  Batcher batcher{Exec()};
  SHOAL_CHECK_OP(Qr, qr, matrices(5, 3));
  SHOAL_CHECK_OP(QrCompact, qr_compact, matrices(3, 5));
  SHOAL_CHECK_OP_WITH(ApplyQ, apply_q, .op = Op::adjoint, matrices(5, 3), vectors(3), vectors(5));
  SHOAL_CHECK_OP_WITH(Lstsq, lstsq, .rtol = 0.5, matrices(5, 3), vectors(5));
  SHOAL_CHECK_OP_WITH(Pinv, pinv, .rtol = 0.5, matrices(5, 3));
  SHOAL_CHECK_OP_WITH(Eigh, eigh, .triangle = Triangle::upper, matrices(4, 4));
  SHOAL_CHECK_OP_WITH(Eigvalsh, eigvalsh, .triangle = Triangle::upper, matrices(4, 4));
  SHOAL_CHECK_OP(Svd, svd, matrices(3, 5));
  SHOAL_CHECK_OP(Svdvals, svdvals, matrices(3, 5));
  SHOAL_CHECK_OP_WITH(MatrixRank, matrix_rank, .rtol = 0.5, matrices(3, 5));
  SHOAL_CHECK_OP_WITH(Cond, cond, .kind = Norm::one, matrices(4, 4));
}

TEST_CASE("requests for softmax and attention have the bits of direct calls", "[batcher]") {
  Batcher batcher{Exec()};
  SHOAL_CHECK_OP(Softmax, softmax, vectors(7));
  SHOAL_CHECK_OP(LogSoftmax, log_softmax, vectors(7));
  SHOAL_CHECK_OP(SoftmaxBackward, softmax_backward, vectors(7), vectors(7));
  SHOAL_CHECK_OP(LogSoftmaxBackward, log_softmax_backward, vectors(7), vectors(7));

  const auto q = matrices(3, 4), k = matrices(5, 4), v = matrices(5, 2), o = matrices(3, 2);
  const Line<bool, 3> mask({request_count, 1, 5});
  for (std::size_t i = 0; i < mask.host.size(); ++i) mask.host(i) = i % 3 != 0;
  SHOAL_CHECK_OP_WITH(Attention, attention, .causal = true, q, k, v);
  SHOAL_CHECK_OP_WITH(MaskedAttention, attention, .causal = true, q, k, v, mask);
  SHOAL_CHECK_OP_WITH(AttentionBackward, attention_backward, .causal = true, q, k, v, o, vectors(3),
                      matrices(3, 2));
}

}  // namespace shoal::test
