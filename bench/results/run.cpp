#include "results/run.hpp"

#include <algorithm>

#include "wording.hpp"

namespace shoal::bench {

std::vector<std::string> Run::caveats() const {
  constexpr double harmless_waiting = 0.05;
  std::vector<std::string> found;
  if (!complete) found.emplace_back("was interrupted, so it lacks some measurements or rounds");
  if (waiting_share > harmless_waiting) {
    found.push_back(
        concat("waited for a core ", std::lround(100 * waiting_share),
               "% of the time: other programs were running, or it had too many threads"));
  }
  return found;
}

const Processor* Run::processor(std::string_view name) const {
  const auto found = std::ranges::find(processors, name, &Processor::name);
  return found == processors.end() ? nullptr : &*found;
}

const Measurement* Run::find(const Case& what, std::string_view device,
                             std::string_view impl) const {
  const auto found = std::ranges::find_if(measurements, [&](const Measurement& other) {
    return other.what == what && other.device == device && other.impl == impl && other.was_timed();
  });
  return found == measurements.end() ? nullptr : &*found;
}

std::string describe_shape(const Case& what) {
  std::string first = concat(what.shared_matrix ? "one " : "", what.rows, "×", what.n);
  if (what.is_square() || (what.op != "gemm" && what.columns == 1)) return first;
  return concat("(", first, ")(", what.n, "×", what.columns, ")");
}

std::string describe(const Case& what) {
  return concat(what.op, " ", what.type, " ", describe_shape(what), ", batch ",
                with_commas(what.batch), ", ", what.layout, " layout");
}

}  // namespace shoal::bench
