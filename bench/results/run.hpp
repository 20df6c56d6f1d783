// What `shoal compare` and `shoal report` measure, as plain values.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "statistics.hpp"

namespace shoal::bench {

inline constexpr std::string_view cpu_name = "cpu";
inline constexpr std::string_view gpu_name = "gpu";

/// The implementations that are not peers.
inline constexpr std::string_view shoal_name = "shoal";
inline constexpr std::string_view portable_name = "portable";
inline constexpr std::string_view loop_name = "loop";  ///< Shoal, with one call for each matrix.

/// The question that a measurement answers.
namespace study {
inline constexpr std::string_view peers = "peers";
inline constexpr std::string_view batches = "batches";
inline constexpr std::string_view launch = "launch";
inline constexpr std::string_view sizes = "sizes";
inline constexpr std::string_view waves = "waves";
inline constexpr std::string_view latency = "latency";
}  // namespace study

/// One operation on one batch.
struct Case {
  // The numbers come first, since they settle most comparisons quickly.
  std::int64_t batch = 0;
  std::int64_t rows = 0;
  std::int64_t n = 0;
  std::int64_t columns = 0;
  /// Whether the first operand is one matrix for the whole batch.
  bool shared_matrix = false;
  std::string study;
  std::string op;
  std::string type;
  std::string layout;  ///< Shoal's.
  std::string input;   ///< The seed, or the files.

  /// Whether the matrix is, with a second factor like it or at most one right-hand side.
  [[nodiscard]] bool is_square() const { return rows == n && columns == (op == "gemm" ? n : 1); }

  auto operator<=>(const Case&) const = default;  // NOLINT(modernize-use-nullptr): its own 0
};

struct Measurement {
  Case what;
  std::string device;
  std::string impl;
  /// Shoal's kernel, or a peer's routine and layout.
  std::string variant = {};
  bool fast_path = false;
  std::int64_t tile = 0;
  std::int64_t wave = 0;
  /// For one matrix. Each byte of an operand counts once if read, and once if written.
  double flops = 0;
  double bytes = 0;
  /// The worst residual over n·ε.
  double test_ratio = 0;
  /// Of whole calls.
  Rounds seconds = {};
  Rounds seconds_with_transfers = {};
  std::optional<double> watts = {};
  std::string failure = {};

  [[nodiscard]] bool is_ours() const {
    return impl == shoal_name || impl == portable_name || impl == loop_name;
  }
  [[nodiscard]] bool was_timed() const { return failure.empty() && !seconds.empty(); }
};

/// The rate of a copy that reads and writes so many bytes in all.
struct Bandwidth {
  double bytes = 0;
  double bytes_per_second = 0;
};

struct Processor {
  std::string name;
  std::string hardware;
  std::vector<Bandwidth> bandwidths = {};               ///< By growing size.
  std::map<std::string, double> flops_per_second = {};  ///< By scalar type.
  /// What the watts come from, or why there are none.
  std::string energy_source = {};
  std::map<std::string, std::string> peers = {};  ///< With their versions.
  std::vector<std::string> missing_peers = {};
};

struct Run {
  std::string command;
  std::string date;
  /// False if it was interrupted.
  bool complete = false;
  /// How much of the time its threads were kept from a core.
  double waiting_share = 0;
  std::map<std::string, std::string> build = {};
  std::vector<Processor> processors = {};
  std::vector<Measurement> measurements = {};

  /// Reasons to doubt its figures, each as the end of a sentence about it.
  [[nodiscard]] std::vector<std::string> caveats() const;
  /// Null if there is none of that name.
  [[nodiscard]] const Processor* processor(std::string_view name) const;
  /// Null unless it was timed.
  [[nodiscard]] const Measurement* find(const Case& what, std::string_view device,
                                        std::string_view impl) const;
};

/// As in "16×16", or "(128×256)(256×64)" if the second operand is not what one would assume.
std::string describe_shape(const Case& what);
/// As in "solve f64 16×16, batch 4,096, row layout".
std::string describe(const Case& what);

}  // namespace shoal::bench
