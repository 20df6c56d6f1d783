#include <nlohmann/json.hpp>

#include "results/json.hpp"

namespace shoal::bench {
namespace {

using nlohmann::ordered_json;

/// In nanoseconds, which is all that a clock resolves and far shorter to write.
ordered_json encode(const Rounds& rounds) {
  ordered_json encoded = ordered_json::array();
  for (const std::vector<double>& round : rounds) {
    ordered_json& times = encoded.emplace_back(ordered_json::array());
    for (const double seconds : round) times.push_back(std::max(1LL, std::llround(1e9 * seconds)));
  }
  return encoded;
}

ordered_json encode(const Measurement& measured) {
  const Case& what = measured.what;
  return {{"study", what.study},
          {"op", what.op},
          {"type", what.type},
          {"layout", what.layout},
          {"input", what.input},
          {"rows", what.rows},
          {"n", what.n},
          {"columns", what.columns},
          {"batch", what.batch},
          {"shared_matrix", what.shared_matrix},
          {"device", measured.device},
          {"impl", measured.impl},
          {"variant", measured.variant},
          {"fast_path", measured.fast_path},
          {"tile", measured.tile},
          {"wave", measured.wave},
          {"flops", measured.flops},
          {"bytes", measured.bytes},
          {"test_ratio", measured.test_ratio},
          {"failure", measured.failure},
          {"watts", measured.watts ? ordered_json(*measured.watts) : ordered_json()},
          {"ns", encode(measured.seconds)},
          {"ns_with_transfers", encode(measured.seconds_with_transfers)}};
}

ordered_json encode(const Processor& processor) {
  ordered_json bandwidths = ordered_json::array();
  for (const Bandwidth& step : processor.bandwidths) {
    bandwidths.push_back({{"bytes", step.bytes}, {"bytes_per_second", step.bytes_per_second}});
  }
  return {{"name", processor.name},
          {"hardware", processor.hardware},
          {"bandwidths", bandwidths},
          {"flops_per_second", processor.flops_per_second},
          {"energy_source", processor.energy_source},
          {"peers", processor.peers},
          {"missing_peers", processor.missing_peers}};
}

/// A file's name need not be UTF-8.
std::string on_one_line(const ordered_json& value) {
  return value.dump(-1, ' ', false, ordered_json::error_handler_t::replace);
}

template <class Item>
std::string on_a_line_each(const std::vector<Item>& items) {
  std::string text = "[";
  for (const Item& item : items) {
    text.append(&item == items.data() ? "\n  " : ",\n  ").append(on_one_line(encode(item)));
  }
  return text + "\n ]";
}

}  // namespace

std::string format_run(const Run& run) {
  const ordered_json heading{{"format", run_format_name}, {"version", run_format_version},
                             {"command", run.command},    {"date", run.date},
                             {"complete", run.complete},  {"waiting_share", run.waiting_share},
                             {"build", run.build}};
  std::string text = "{\n";
  for (const auto& [key, value] : heading.items()) {
    text.append(" \"").append(key).append("\": ").append(on_one_line(value)).append(",\n");
  }
  return text + " \"processors\": " + on_a_line_each(run.processors) +
         ",\n \"measurements\": " + on_a_line_each(run.measurements) + "\n}\n";
}

}  // namespace shoal::bench
