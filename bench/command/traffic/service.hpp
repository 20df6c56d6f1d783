// A batcher and its clients, chosen at run time, behind an interface without Kokkos's headers.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <string_view>

#include <shoal/runtime/batcher/options.hpp>
#include <shoal/runtime/batcher/statistics.hpp>

#include "command/backend_choice.hpp"
#include "command/scalar.hpp"

namespace shoal::command {

inline constexpr std::array<std::string_view, 10> request_operations{
    "gemm", "gemv", "cholesky", "spd_solve", "lu", "solve", "inv", "qr", "eigh", "svd"};

/// Square matrices, and one right-hand side.
struct RequestKind {
  std::string_view operation;
  Scalar scalar;
  int order;
};

/// Sends requests of one kind through the public interface, and takes their results in order.
class Client {
 public:
  virtual ~Client() = default;

  /// One request, of so many copies of the next of its inputs.
  virtual void submit(Index matrices = 1) = 0;
  [[nodiscard]] virtual bool oldest_is_ready() const = 0;
  /// Waits. Returns whether its first matrix's results have the bits of a direct call's.
  virtual bool collect_oldest() = 0;

  /// A call and its fence on one matrix that is on the device already.
  virtual void call_directly() = 0;
  [[nodiscard]] virtual double bytes_per_matrix() const = 0;
};

/// It needs Kokkos for its lifetime, and must outlive its clients.
class Service {
 public:
  virtual ~Service() = default;

  [[nodiscard]] virtual std::unique_ptr<Client> make_client(const RequestKind& kind) = 0;
  [[nodiscard]] virtual BatcherStatistics statistics() const = 0;
  virtual void reset_statistics() = 0;
  [[nodiscard]] virtual std::string hardware() const = 0;
};

std::unique_ptr<Service> start_service(const BackendChoice& backend, const BatcherOptions& options);

inline void require_request_operation(std::string_view name) {
  if (std::ranges::find(request_operations, name) != request_operations.end()) return;
  throw Failure(
      concat("there is no operation '", name, "' here. Choose from ", join(request_operations)));
}

}  // namespace shoal::command
