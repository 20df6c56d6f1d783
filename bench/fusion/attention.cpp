// Attention beside its untiled form. torch_peers.py times PyTorch's kernels on the same shapes.

#include <cmath>

#include "fusion/suite.hpp"

namespace shoal::fusion {
namespace {

enum class AttentionWay { forward, causal, backward, untiled };

struct Heads {
  Index count;
  Index length;
  Index size;
};

template <class T>
void time_attention(benchmark::State& state, AttentionWay way, Heads heads) {
  const Exec exec;
  const auto rows = [&](std::uint64_t seed) {
    return random_batch<T>(heads.count, heads.length, heads.size, seed);
  };
  const auto q = rows(0), k = rows(1), v = rows(2), d_o = rows(3);
  const auto o = rows(4), dq = rows(5), dk = rows(6), dv = rows(7);
  const RowMajor<detail::Widened<T>**> lse("lse", heads.count, heads.length);
  const RowMajor<T***> scores("scores", way == AttentionWay::untiled ? heads.count : 0,
                              heads.length, heads.length);
  attention(exec, q, k, v, o, lse);
  const Index operands = way == AttentionWay::backward ? 8 : 4;
  time_calls(
      state, operands * q.size() * sizeof(T),
      [&] {
        if (way == AttentionWay::backward)
          return attention_backward(exec, q, k, v, o, lse, d_o, dq, dk, dv);
        if (way != AttentionWay::untiled)
          return attention(exec, q, k, v, o, lse, {.causal = way == AttentionWay::causal});
        gemm(exec, q, transpose(k), scores, {.alpha = 1 / std::sqrt(heads.size)});
        softmax(exec, scores, scores);
        return gemm(exec, scores, v, o);
      },
      /*burst=*/detail::runs_on_host<Exec> ? 1 : 8);
}

template <class T>
void add_attention_of(const std::string& type) {
  if constexpr (detail::is_enabled_scalar<T>) {
    for (Heads heads : {Heads{16384, 64, 64}, {4096, 256, 64}, {256, 1024, 128}, {64, 4096, 128}}) {
      if (detail::runs_on_host<Exec>) heads.count /= 32;
      const auto add = [&](const std::string& name, AttentionWay way) {
        add_benchmark(name_of(name, type, heads.length), 3,
                      [=](benchmark::State& state) { time_attention<T>(state, way, heads); });
      };
      add("attention", AttentionWay::forward);
      add("attention_causal", AttentionWay::causal);
      add("attention_backward", AttentionWay::backward);
      add("attention_untiled", AttentionWay::untiled);
    }
  }
}

}  // namespace

void add_attention_benchmarks() {
  add_attention_of<bfloat16>("bf16");
  add_attention_of<float>("f32");
  add_attention_of<double>("f64");
}

}  // namespace shoal::fusion
