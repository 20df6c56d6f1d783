#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "harness/device.hpp"
#include "harness/operation.hpp"

namespace shoal::bench {

/// Writes the input at this position among the operation's parameters, on the host.
using InputSource = std::function<void(std::size_t parameter, const Operand& to)>;

/// Where the inputs come from. Without it, the `col` layout holds the transposes of `row`'s.
struct SameInputs {
  std::uint64_t seed = 0;
  InputSource source = {};  ///< In place of the generator.
};

/// A cell's operands, with a pristine copy of the inputs. It lives in the device's buffers, so only
/// one can be in use at a time in each bank of them.
class Workload {
 public:
  Workload(Device& device, const Cell& cell, std::size_t bank = 0);
  Workload(Device& device, const Cell& cell, SameInputs inputs);

  /// Lays out the first `count` members of the batch for a new variant, wiping earlier results.
  const Operands& arrange(const Variant& variant, Index count);

  /// Restores the inputs that a run overwrites.
  void refresh() const { refresher()(); }

  /// Does the same for this arrangement, even after others have been made.
  [[nodiscard]] std::function<void()> refresher() const;

  /// Throws unless 256 sampled results pass LAPACK's test: a residual under 30·n·ε. Returns the
  /// worst, over n·ε.
  double check(const Conventions& conventions);

  /// The bytes of each member that must be read or written, if each is touched once.
  [[nodiscard]] std::size_t traffic() const;

  /// The memory that it takes at most, once every layout has been arranged.
  [[nodiscard]] double footprint() const;

 private:
  [[nodiscard]] Operand describe(Item item, Layout layout) const;
  void generate(const Operand& operand, std::size_t parameter);
  void upload(const Operand& operand, std::size_t parameter);
  void require_none_flagged();
  void generate_pivots(const Operand& operand);

  Device& device_;
  std::size_t first_slot_;
  Cell cell_;
  const Operation& operation_;
  std::optional<SameInputs> same_inputs_;
  /// Whether the inputs exist yet in each layout.
  std::array<bool, layouts.size()> generated_{};
  Operands pristine_;
  Operands working_;
  std::vector<std::vector<std::byte>> samples_before_;
  std::vector<std::vector<std::byte>> samples_after_;
};

}  // namespace shoal::bench
