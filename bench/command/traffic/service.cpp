#include "command/traffic/service.hpp"

#include <complex>
#include <deque>
#include <tuple>
#include <vector>

#include <shoal/runtime.hpp>

#include "command/traffic/direct_call.hpp"

namespace shoal::command {
namespace {

/// A result that reached the wrong request would match by chance only if the two were a multiple of
/// this apart.
constexpr Index distinct_inputs = 31;

/// Matrices that suit every operation, and as many second operands.
template <class T>
struct RandomInputs {
  explicit RandomInputs(Index order)
      : n(order), first(distinct_inputs * n * n), second(distinct_inputs * n * n) {
    const Kokkos::DefaultHostExecutionSpace host;
    const auto all = [&](std::vector<T>& entries) {
      return strided<Kokkos::HostSpace>(entries.data(), {distinct_inputs, n, n}, {n * n, n, 1});
    };
    fill_random(host, all(first), {.kind = RandomKind::positive_definite});
    fill_random(host, all(second), {.seed = 1});
    host.fence();
  }

  /// `count` of them from `start` on, at steps of `step`.
  template <class Op>
  [[nodiscard]] auto operands(Index start, Index count, Index step) const {
    const auto matrices = [&](const std::vector<T>& entries) {
      return strided<Kokkos::HostSpace>(&entries[start * n * n], {count, n, n},
                                        {step * n * n, n, 1});
    };
    if constexpr (Op::signature.input_count == 1) {
      return std::tuple(matrices(first));
    } else if constexpr (std::is_same_v<Op, op::Gemm>) {
      return std::tuple(matrices(first), matrices(second));
    } else {
      return std::tuple(matrices(first),
                        strided<Kokkos::HostSpace>(&second[start * n], {count, n}, {step * n, 1}));
    }
  }

  Index n;
  std::vector<T> first;
  std::vector<T> second;
};

template <class Space, class Op, class T>
class TypedClient final : public Client {
 public:
  TypedClient(Batcher<Space>& batcher, detail::Device& device, int order)
      : batcher_(batcher),
        inputs_(order),
        direct_(std::apply([&](const auto&... all) { return direct_call(device, all...); },
                           inputs_.template operands<Op>(0, distinct_inputs, 1))) {}

  void submit(Index matrices) override {
    futures_.push_back(send(batcher_, inputs_, submitted_ % distinct_inputs, matrices));
    ++submitted_;
  }

  [[nodiscard]] bool oldest_is_ready() const override {
    return !futures_.empty() && futures_.front().ready();
  }

  bool collect_oldest() override {
    Reply oldest = std::move(futures_.front());
    futures_.pop_front();
    const Index matrix = collected_++ % distinct_inputs;
    const auto are_right = [&](const auto&... results) {
      int place = 0;
      return (direct_.has_bits_of_result(results.data(), place++, matrix) && ...);
    };
    return std::apply(are_right, oldest.get());
  }

  void call_directly() override { direct_.call_on_one(); }
  [[nodiscard]] double bytes_per_matrix() const override { return direct_.bytes_per_matrix(); }

 private:
  static constexpr Op operation_{};

  template <class... Operands>
  static DirectCall direct_call(detail::Device& device, const Operands&... all) {
    const std::array arrays{detail::request_input(all)...};
    return {device, detail::TypedFor<Space, Op, Operands...>::type(), &operation_, arrays};
  }

  static auto send(Batcher<Space>& batcher, const RandomInputs<T>& inputs, Index which,
                   Index copies) {
    return std::apply(
        [&](const auto&... operands) { return batcher.submit(operation_, operands...); },
        inputs.template operands<Op>(which, copies, 0));
  }
  using Reply =
      decltype(send(std::declval<Batcher<Space>&>(), std::declval<RandomInputs<T>>(), 0, 0));

  Batcher<Space>& batcher_;
  RandomInputs<T> inputs_;
  DirectCall direct_;
  std::deque<Reply> futures_;
  Index submitted_ = 0;
  Index collected_ = 0;
};

template <class Space>
class TypedService final : public Service {
 public:
  explicit TypedService(const BatcherOptions& options) : batcher_(Space(), options) {}

  std::unique_ptr<Client> make_client(const RequestKind& kind) override {
    std::unique_ptr<Client> client;
    make_if_in<Scalar::f32, float>(kind, client);
    make_if_in<Scalar::f64, double>(kind, client);
    make_if_in<Scalar::c64, std::complex<float>>(kind, client);
    make_if_in<Scalar::c128, std::complex<double>>(kind, client);
    return client;
  }

  [[nodiscard]] BatcherStatistics statistics() const override { return batcher_.statistics(); }
  void reset_statistics() override { batcher_.reset_statistics(); }
  [[nodiscard]] std::string hardware() const override { return device_->hardware(); }

 private:
  template <Scalar Which, class T>
  void make_if_in(const RequestKind& kind, std::unique_ptr<Client>& client) {
    if constexpr (traits_of(Which).built) {
      const auto make_if_chosen = [&]<class Op>(const Op& /*operation*/) {
        if (kind.scalar != Which || kind.operation != Op::signature.name) return;
        client = std::make_unique<TypedClient<Space, Op, T>>(batcher_, *device_, kind.order);
      };
      std::apply([&](const auto&... operations) { (make_if_chosen(operations), ...); },
                 std::tuple<op::Gemm, op::Gemv, op::Cholesky, op::SpdSolve, op::Lu, op::Solve,
                            op::Inv, op::Qr, op::Eigh, op::Svd>());
    }
  }

  std::shared_ptr<detail::Device> device_ = detail::make_device(Space());
  Batcher<Space> batcher_;
};

}  // namespace

std::unique_ptr<Service> start_service(const BackendChoice& backend,
                                       const BatcherOptions& options) {
  if (backend.host_only)
    return std::make_unique<TypedService<Kokkos::DefaultHostExecutionSpace>>(options);
  return std::make_unique<TypedService<Kokkos::DefaultExecutionSpace>>(options);
}

}  // namespace shoal::command
