#pragma once

#include <array>
#include <functional>
#include <vector>

#include "scorecard/device.hpp"
#include "scorecard/operation.hpp"

namespace shoal::scorecard {

/// A cell's operands, with a pristine copy of the inputs. It lives in the device's buffers, so only
/// one can be in use at a time in each bank of them.
class Workload {
 public:
  Workload(Device& device, const Cell& cell, std::size_t bank = 0);

  /// Lays out the first `count` members of the batch for a new variant, wiping earlier results.
  const Operands& arrange(const Variant& variant, Index count);

  /// Restores the inputs that a run overwrites.
  void refresh() const { refresher()(); }

  /// Does the same for this arrangement, even after others have been made.
  [[nodiscard]] std::function<void()> refresher() const;

  /// Throws unless 256 sampled results pass LAPACK's test: a residual under 30·n·ε.
  void check(const Conventions& conventions);

  /// The bytes of each member that must be read or written, if each is touched once.
  [[nodiscard]] std::size_t traffic() const;

 private:
  [[nodiscard]] Operand describe(Item item, Layout layout) const;
  void generate(const Operand& operand, Item item, std::uint64_t seed);
  void generate_pivots(const Operand& operand);

  Device& device_;
  std::size_t first_slot_;
  Cell cell_;
  const Operation& operation_;
  /// Whether the inputs exist yet, for whole matrices and for the `batch` layout.
  std::array<bool, 2> generated_{};
  Operands pristine_;
  Operands working_;
  std::vector<std::vector<std::byte>> samples_before_;
  std::vector<std::vector<std::byte>> samples_after_;
};

}  // namespace shoal::scorecard
