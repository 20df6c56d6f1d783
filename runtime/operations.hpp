// The library's calls as values, for a Batcher or a Streamer.
//
// An operation has a static `signature`, and can be called with an execution space instance, its
// inputs and its results. If it has members, it has == too: only equal ones share a launch.
#pragma once

#include <shoal/runtime/signature.hpp>
#include <shoal/shoal.hpp>

namespace shoal::detail {

template <class Options>
const Options& without_beta(const Options& options) {
  if (options.beta == Coefficient(0)) return options;
  throw InvalidArgument(
      "shoal::op: beta must be 0, since a result starts without values. Pass the term to add as "
      "the bias of GemmBias or GemvBias.");
}

}  // namespace shoal::detail

namespace shoal::op {

// Products

struct Gemm {
  static constexpr Signature signature{"gemm", "(m,k), (k,n) -> (m,n)"};
  GemmOptions options{};
  bool operator==(const Gemm&) const = default;
  void operator()(const auto&... arguments) const {
    shoal::gemm(arguments..., detail::without_beta(options));
  }
};

struct GemmBias {
  static constexpr Signature signature{"gemm", "(m,k), (k,n), (p,q) -> (m,n)"};
  GemmOptions options{};
  bool operator==(const GemmBias&) const = default;
  void operator()(const auto&... arguments) const {
    shoal::gemm(arguments..., detail::without_beta(options));
  }
};

struct Gemv {
  static constexpr Signature signature{"gemv", "(m,n), (n) -> (m)"};
  GemvOptions options{};
  bool operator==(const Gemv&) const = default;
  void operator()(const auto&... arguments) const {
    shoal::gemv(arguments..., detail::without_beta(options));
  }
};

struct GemvBias {
  static constexpr Signature signature{"gemv", "(m,n), (n), (p) -> (m)"};
  GemvOptions options{};
  bool operator==(const GemvBias&) const = default;
  void operator()(const auto&... arguments) const {
    shoal::gemv(arguments..., detail::without_beta(options));
  }
};

struct GemvSoftmax {
  static constexpr Signature signature{"gemv_softmax", "(m,n), (n) -> (m)"};
  GemvSoftmaxOptions options{};
  bool operator==(const GemvSoftmax&) const = default;
  void operator()(const auto&... arguments) const { shoal::gemv_softmax(arguments..., options); }
};

struct GemvBiasSoftmax {
  static constexpr Signature signature{"gemv_softmax", "(m,n), (n), (p) -> (m)"};
  GemvSoftmaxOptions options{};
  bool operator==(const GemvBiasSoftmax&) const = default;
  void operator()(const auto&... arguments) const { shoal::gemv_softmax(arguments..., options); }
};

struct Outer {
  static constexpr Signature signature{"outer", "(m), (n) -> (m,n)"};
  OuterOptions options{};
  bool operator==(const Outer&) const = default;
  void operator()(const auto&... arguments) const {
    shoal::outer(arguments..., detail::without_beta(options));
  }
};

struct Gram {
  static constexpr Signature signature{"gram", "(m,n) -> (n,n)"};
  void operator()(const auto&... arguments) const { shoal::gram(arguments...); }
};

struct Dot {
  static constexpr Signature signature{"dot", "(n), (n) -> ()"};
  void operator()(const auto&... arguments) const { shoal::dot(arguments...); }
};

struct Vdot {
  static constexpr Signature signature{"vdot", "(n), (n) -> ()"};
  void operator()(const auto&... arguments) const { shoal::vdot(arguments...); }
};

struct Trace {
  static constexpr Signature signature{"trace", "(m,n) -> ()"};
  void operator()(const auto&... arguments) const { shoal::trace(arguments...); }
};

struct VectorNorm {
  static constexpr Signature signature{"norm", "(n) -> real()"};
  NormOptions options{};
  bool operator==(const VectorNorm&) const = default;
  void operator()(const auto&... arguments) const { shoal::norm(arguments..., options); }
};

struct MatrixNorm {
  static constexpr Signature signature{"norm", "(m,n) -> real()"};
  NormOptions options{};
  bool operator==(const MatrixNorm&) const = default;
  void operator()(const auto&... arguments) const { shoal::norm(arguments..., options); }
};

// Direct solvers

struct Cholesky {
  static constexpr Signature signature{"cholesky", "(n,n) -> (n,n), int()"};
  CholeskyOptions options{};
  bool operator==(const Cholesky&) const = default;
  void operator()(const auto&... arguments) const { shoal::cholesky(arguments..., options); }
};

struct CholeskySolve {
  static constexpr Signature signature{"cholesky_solve", "(n,n), (n,k?) -> (n,k?)"};
  CholeskySolveOptions options{};
  bool operator==(const CholeskySolve&) const = default;
  void operator()(const auto&... arguments) const { shoal::cholesky_solve(arguments..., options); }
};

struct SpdSolve {
  static constexpr Signature signature{"spd_solve", "(n,n), (n,k?) -> (n,k?), int()"};
  SpdSolveOptions options{};
  bool operator==(const SpdSolve&) const = default;
  void operator()(const auto&... arguments) const { shoal::spd_solve(arguments..., options); }
};

struct SolveTriangular {
  static constexpr Signature signature{"solve_triangular", "(n,n), (p,k?) -> (p,k?)"};
  SolveTriangularOptions options{};
  bool operator==(const SolveTriangular&) const = default;
  void operator()(const auto&... arguments) const {
    shoal::solve_triangular(arguments..., options);
  }
};

struct Lu {
  static constexpr Signature signature{"lu", "(m,n) -> (m,n), int(min), int()"};
  void operator()(const auto&... arguments) const { shoal::lu(arguments...); }
};

struct LuSolve {
  static constexpr Signature signature{"lu_solve", "(n,n), (n), (n,k?) -> (n,k?)"};
  LuSolveOptions options{};
  bool operator==(const LuSolve&) const = default;
  void operator()(const auto&... arguments) const { shoal::lu_solve(arguments..., options); }
};

struct Solve {
  static constexpr Signature signature{"solve", "(n,n), (n,k?) -> (n,k?), int()"};
  void operator()(const auto&... arguments) const { shoal::solve(arguments...); }
};

struct Inv {
  static constexpr Signature signature{"inv", "(n,n) -> (n,n), int()"};
  void operator()(const auto&... arguments) const { shoal::inv(arguments...); }
};

struct Det {
  static constexpr Signature signature{"det", "(n,n) -> (), int()"};
  void operator()(const auto&... arguments) const { shoal::det(arguments...); }
};

struct Slogdet {
  static constexpr Signature signature{"slogdet", "(n,n) -> (), real(), int()"};
  void operator()(const auto&... arguments) const { shoal::slogdet(arguments...); }
};

// Orthogonal factorisations, in their thin forms

struct Qr {
  static constexpr Signature signature{"qr", "(m,n) -> (m,min), (min,n), int()"};
  void operator()(const auto&... arguments) const { shoal::qr(arguments...); }
};

struct QrCompact {
  static constexpr Signature signature{"qr_compact", "(m,n) -> (m,n), (min), int()"};
  void operator()(const auto&... arguments) const { shoal::qr_compact(arguments...); }
};

struct ApplyQ {
  static constexpr Signature signature{"apply_q", "(m,n), (min), (p,k?) -> (p,k?)"};
  ApplyQOptions options{};
  bool operator==(const ApplyQ&) const = default;
  void operator()(const auto&... arguments) const { shoal::apply_q(arguments..., options); }
};

struct Lstsq {
  static constexpr Signature signature{"lstsq", "(m,n), (m,k?) -> (n,k?), int(), int()"};
  LstsqOptions options{};
  bool operator==(const Lstsq&) const = default;
  void operator()(const auto&... arguments) const { shoal::lstsq(arguments..., options); }
};

struct Pinv {
  static constexpr Signature signature{"pinv", "(m,n) -> (n,m), int()"};
  PinvOptions options{};
  bool operator==(const Pinv&) const = default;
  void operator()(const auto&... arguments) const { shoal::pinv(arguments..., options); }
};

struct Eigh {
  static constexpr Signature signature{"eigh", "(n,n) -> real(n), (n,n), int()"};
  EighOptions options{};
  bool operator==(const Eigh&) const = default;
  void operator()(const auto&... arguments) const { shoal::eigh(arguments..., options); }
};

struct Eigvalsh {
  static constexpr Signature signature{"eigvalsh", "(n,n) -> real(n), int()"};
  EigvalshOptions options{};
  bool operator==(const Eigvalsh&) const = default;
  void operator()(const auto&... arguments) const { shoal::eigvalsh(arguments..., options); }
};

struct Svd {
  static constexpr Signature signature{"svd", "(m,n) -> (m,min), real(min), (min,n), int()"};
  void operator()(const auto&... arguments) const { shoal::svd(arguments...); }
};

struct Svdvals {
  static constexpr Signature signature{"svdvals", "(m,n) -> real(min), int()"};
  void operator()(const auto&... arguments) const { shoal::svdvals(arguments...); }
};

struct MatrixRank {
  static constexpr Signature signature{"matrix_rank", "(m,n) -> int(), int()"};
  MatrixRankOptions options{};
  bool operator==(const MatrixRank&) const = default;
  void operator()(const auto&... arguments) const { shoal::matrix_rank(arguments..., options); }
};

struct Cond {
  static constexpr Signature signature{"cond", "(m,n) -> real(), int()"};
  CondOptions options{};
  bool operator==(const Cond&) const = default;
  void operator()(const auto&... arguments) const { shoal::cond(arguments..., options); }
};

// Softmax along the last axis, and attention

struct Softmax {
  static constexpr Signature signature{"softmax", "(n) -> (n)"};
  void operator()(const auto&... arguments) const { shoal::softmax(arguments...); }
};

struct LogSoftmax {
  static constexpr Signature signature{"log_softmax", "(n) -> (n)"};
  void operator()(const auto&... arguments) const { shoal::log_softmax(arguments...); }
};

struct SoftmaxBackward {
  static constexpr Signature signature{"softmax_backward", "(n), (n) -> (n)"};
  void operator()(const auto&... arguments) const { shoal::softmax_backward(arguments...); }
};

struct LogSoftmaxBackward {
  static constexpr Signature signature{"log_softmax_backward", "(n), (n) -> (n)"};
  void operator()(const auto&... arguments) const { shoal::log_softmax_backward(arguments...); }
};

struct Attention {
  static constexpr Signature signature{"attention", "(m,d), (n,d), (n,e) -> (m,e), wide(m)"};
  AttentionOptions options{};
  bool operator==(const Attention&) const = default;
  void operator()(const auto&... arguments) const { shoal::attention(arguments..., options); }
};

struct MaskedAttention {
  static constexpr Signature signature{"attention", "(m,d), (n,d), (n,e), (p,q) -> (m,e), wide(m)"};
  AttentionOptions options{};
  bool operator==(const MaskedAttention&) const = default;
  void operator()(const auto&... arguments) const { shoal::attention(arguments..., options); }
};

struct AttentionBackward {
  static constexpr Signature signature{
      "attention_backward", "(m,d), (n,d), (n,e), (m,e), (m), (m,e) -> (m,d), (n,d), (n,e)"};
  AttentionOptions options{};
  bool operator==(const AttentionBackward&) const = default;
  void operator()(const auto&... arguments) const {
    shoal::attention_backward(arguments..., options);
  }
};

}  // namespace shoal::op
