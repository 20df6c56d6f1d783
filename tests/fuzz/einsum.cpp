// Plans an einsum. The input's first line is the subscripts, and its other bytes choose the
// layouts.
#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include <shoal/core/einsum.hpp>
#include <shoal/core/einsum/plan.hpp>
#include <shoal/core/error.hpp>

#include "fuzzer.hpp"

namespace shoal::test {
namespace {

using namespace detail;

class LayoutChooser {
 public:
  explicit LayoutChooser(std::string_view bytes) : rest_(bytes) {
    for (Index& extent : std::span(extent_of_label_).subspan('a', 12)) extent = any_extent();
  }

  /// Mostly one that fits these subscripts, or few inputs would get past the parser.
  AnyArray input_for(std::string_view term) {
    std::vector<Index> extents;
    for (const unsigned char label : term) {
      if (std::isalpha(label) == 0 && (label != '.' || take() % 2 == 0)) continue;
      extents.push_back(take() % 16 == 15 ? any_extent() : extent_of_label_[label]);
    }
    if (take() == 255) extents.push_back(1);
    extents.resize(std::min<std::size_t>(extents.size(), max_rank));
    return with_strides(extents);
  }

  AnyArray with_strides(const std::vector<Index>& extents) {
    AnyArray array{{nullptr, {static_cast<int>(extents.size())}}, sizeof(double)};
    double contiguous = 1;
    for (int d = array.layout.rank - 1; d >= 0; --d) {
      const auto stride = static_cast<Index>(std::clamp(contiguous, -0x1p62, 0x1p62));
      const std::array strides{stride, stride, stride, -stride, Index{0}, any_extent()};
      array.layout.dimensions[d] = {extents[d], strides[take() % strides.size()]};
      contiguous *= static_cast<double>(extents[d]);
    }
    return array;
  }

 private:
  unsigned take() {
    if (rest_.empty()) return 0;
    const unsigned char byte = rest_.front();
    rest_.remove_prefix(1);
    return byte;
  }

  Index any_extent() {
    constexpr std::array<Index, 12> extents{
        2, 3, 1, 0, 33, 513, 1 << 16, Index{1} << 31, Index{1} << 53, INT64_MAX, INT64_MIN, -1};
    return extents[take() % extents.size()];
  }

  std::string_view rest_;
  std::vector<Index> extent_of_label_ = std::vector<Index>(256, 2);
};

void require_sound(const contraction::Plan& plan) {
  require(!plan.steps.empty() && plan.steps.back().product == plan.input_count(),
          "the last step writes the output");
  require(plan.workspace_entries >= 0 && plan.slice_count >= 0, "the sizes have not overflowed");
  require(!plan.describe().empty(), "the plan can be printed");
  if (plan.slice_count == 0) return;
  const contraction::Slice last = plan.slice(plan.slice_count - 1);
  for (const contraction::Label label : plan.expression.output) {
    require(last.first[label] + last.extents[label] == plan.expression.extents[label],
            "the last slice ends where the output does");
  }
}

}  // namespace

void fuzz(std::string_view input) {
  const std::string_view subscripts = input.substr(0, input.find('\n'));
  LayoutChooser choose(input.substr(std::min(subscripts.size() + 1, input.size())));
  std::vector<AnyArray> operands;
  const std::string_view terms = subscripts.substr(0, subscripts.find("->"));
  for (std::size_t start = 0; start <= terms.size();) {
    const std::size_t end = std::min(terms.find(',', start), terms.size());
    operands.push_back(choose.input_for(terms.substr(start, end - start)));
    start = end + 1;
  }
  try {
    operands.push_back(choose.with_strides(einsum_output_extents(subscripts, operands)));
    require_sound(*make_einsum_plan(subscripts, operands));
  } catch (const InvalidArgument& error) {
    require(std::string_view(error.what()).size() < 1 << 16, "a refusal is short");
  }
}

}  // namespace shoal::test
