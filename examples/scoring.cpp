// A classifier's last layer as a service. Each client thread sends one feature vector at a time and
// waits for its probabilities, while the batcher merges whichever requests coincide.

#include <chrono>
#include <cmath>
#include <cstdio>
#include <future>
#include <numeric>
#include <vector>

#include <shoal/runtime.hpp>

namespace {

using Matrix = Kokkos::View<double**, Kokkos::HostSpace>;
using Vector = Kokkos::View<double*, Kokkos::HostSpace>;

constexpr int classes = 32, features = 64;
constexpr int clients = 8, requests_each = 500, requests = clients * requests_each;

/// Fills each row of `scores` with softmax(weights·x + bias), for that row x of `inputs`.
shoal::BatcherStatistics serve(const Matrix& weights, const Vector& bias, const Matrix& inputs,
                               const Matrix& scores) {
  const Kokkos::DefaultExecutionSpace exec;
  shoal::Batcher batcher(exec, {.latency_target = std::chrono::microseconds(500)});
  // The model goes to the device once, so that a request carries only its features.
  const auto kept_weights = batcher.keep(weights);
  const auto kept_bias = batcher.keep(bias);

  const auto client = [&](int first) {
    for (int request = first; request < first + requests_each; ++request) {
      const auto x = Kokkos::subview(inputs, request, Kokkos::ALL);
      auto reply = batcher.submit(shoal::op::GemvBiasSoftmax{}, kept_weights, x, kept_bias);
      const auto [probabilities] = reply.get();
      for (int i = 0; i < classes; ++i) scores(request, i) = probabilities(i);
    }
  };
  std::vector<std::future<void>> running(clients);
  for (int i = 0; i < clients; ++i) {
    running[i] = std::async(std::launch::async, client, i * requests_each);
  }
  for (auto& thread : running) thread.get();

  batcher.shutdown();
  return batcher.statistics();
}

int count_wrong(const Matrix& weights, const Vector& bias, const Matrix& inputs,
                const Matrix& scores) {
  int wrong = 0;
  std::vector<double> odds(classes);
  for (int request = 0; request < requests; ++request) {
    for (int i = 0; i < classes; ++i) {
      double logit = bias(i);
      for (int j = 0; j < features; ++j) logit += weights(i, j) * inputs(request, j);
      odds[i] = std::exp(logit);
    }
    const double total = std::accumulate(odds.begin(), odds.end(), 0.0);
    for (int i = 0; i < classes; ++i) {
      const bool is_right = std::abs(scores(request, i) - odds[i] / total) < 1e-13;
      if (!is_right) ++wrong;
    }
  }
  return wrong;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Kokkos::DefaultHostExecutionSpace host;
  const Matrix weights("weights", classes, features);
  const Vector bias("bias", classes);
  const Matrix inputs("inputs", requests, features), scores("scores", requests, classes);
  shoal::fill_random(host, weights, {.seed = 1});
  shoal::fill_random_vectors(host, bias, {.seed = 2});
  shoal::fill_random_vectors(host, inputs, {.seed = 3});
  host.fence();

  const shoal::BatcherStatistics served = serve(weights, bias, inputs, scores);
  std::printf("%d clients got %.0f answers a second, %.1f to a launch.\n", clients,
              served.throughput(), served.batch_size.mean());
  std::printf("The median latency is %.0f us, and the 99th percentile %.0f us.\n",
              served.latency.percentile(50) * 1e6, served.latency.percentile(99) * 1e6);

  const int wrong = count_wrong(weights, bias, inputs, scores);
  std::printf("%d of %d probabilities differ from a plain loop's.\n", wrong, requests * classes);
  return wrong == 0 && served.completed == requests ? 0 : 1;
}
