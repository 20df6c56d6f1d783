#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <nlohmann/json.hpp>

#include "results/json.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

using nlohmann::json;

constexpr int max_depth = 16;
constexpr std::size_t max_text_bytes = 1 << 16;
constexpr std::size_t max_processors = 16;
constexpr std::size_t max_measurements = 10'000;
constexpr std::int64_t max_count = std::int64_t{1} << 48;
/// Products and quotients of a few such numbers stay finite and positive.
constexpr double least_positive = 1e-9;
constexpr double largest_number = 1e24;

/// Blanks ASCII's controls, and the others that a terminal obeys.
std::string without_controls(std::string text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte < 0x20 || byte == 0x7f) text[i] = ' ';
    if (byte == 0xc2 && static_cast<unsigned char>(text[i + 1]) < 0xa0) text.replace(i, 2, " ");
  }
  return text;
}

/// A value that knows where it is, for the messages.
class Node {
 public:
  Node(const json& value, std::string path) : value_(&value), path_(std::move(path)) {}

  [[noreturn]] void fail(std::string_view complaint) const {
    throw std::invalid_argument(concat(path_, " ", complaint));
  }

  Node operator[](const std::string& key) const {
    if (!value_->is_object()) fail("must be an object");
    Node member(*value_, path_.empty() ? key : path_ + "." + without_controls(key));
    if (!value_->contains(key)) member.fail("is missing");
    member.value_ = &value_->at(key);
    return member;
  }

  [[nodiscard]] bool is_null() const { return value_->is_null(); }

  [[nodiscard]] bool flag() const {
    if (!value_->is_boolean()) fail("must be true or false");
    return value_->get<bool>();
  }

  [[nodiscard]] std::string text() const {
    if (!value_->is_string()) fail("must be text");
    const auto& text = value_->get_ref<const std::string&>();
    if (text.size() > max_text_bytes) fail("is too long");
    return without_controls(text);
  }

  [[nodiscard]] double number(double least = least_positive) const {
    const double number = value_->is_number() ? value_->get<double>() : -1;
    if (number < least || number > largest_number) {
      fail(concat("must be a number from ", least, " to ", largest_number));
    }
    return number;
  }

  [[nodiscard]] std::int64_t count(std::int64_t least = 1) const {
    const double count = value_->is_number() ? value_->get<double>() : -1;
    if (count < static_cast<double>(least) || count > max_count || count != std::floor(count)) {
      fail(concat("must be a whole number from ", least, " to 2^48"));
    }
    return static_cast<std::int64_t>(count);
  }

  template <class Read>
  [[nodiscard]] auto list(const Read& read, std::size_t most = SIZE_MAX) const {
    if (!value_->is_array()) fail("must be a list");
    if (value_->size() > most) fail(concat("has more than ", most, " entries"));
    std::vector<std::invoke_result_t<Read, Node>> items;
    for (const json& item : *value_) {
      items.push_back(
          std::invoke(read, Node(item, path_ + '[' + std::to_string(items.size()) + ']')));
    }
    return items;
  }

  template <class Read>
  [[nodiscard]] auto table(const Read& read) const {
    if (!value_->is_object()) fail("must be an object");
    std::map<std::string, std::invoke_result_t<Read, Node>> items;
    for (const auto& item : value_->items()) {
      items[without_controls(item.key())] = std::invoke(read, (*this)[item.key()]);
    }
    return items;
  }

 private:
  const json* value_;
  std::string path_;
};

Rounds read_rounds(const Node& rounds) {
  return rounds.list([](const Node& round) {
    std::vector<double> seconds = round.list([](const Node& ns) { return 1e-9 * ns.number(); });
    if (seconds.empty()) round.fail("has no times");
    return seconds;
  });
}

Measurement read_measurement(const Node& node) {
  Measurement measured{.what = {.batch = node["batch"].count(),
                                .rows = node["rows"].count(),
                                .n = node["n"].count(),
                                .columns = node["columns"].count(),
                                .shared_matrix = node["shared_matrix"].flag(),
                                .study = node["study"].text(),
                                .op = node["op"].text(),
                                .type = node["type"].text(),
                                .layout = node["layout"].text(),
                                .input = node["input"].text()},
                       .device = node["device"].text(),
                       .impl = node["impl"].text(),
                       .variant = node["variant"].text(),
                       .fast_path = node["fast_path"].flag(),
                       .tile = node["tile"].count(0),
                       .wave = node["wave"].count(0),
                       .flops = node["flops"].number(),
                       .bytes = node["bytes"].number(),
                       .test_ratio = node["test_ratio"].number(0),
                       .seconds = read_rounds(node["ns"]),
                       .seconds_with_transfers = read_rounds(node["ns_with_transfers"]),
                       .failure = node["failure"].text()};
  if (!node["watts"].is_null()) measured.watts = node["watts"].number();
  return measured;
}

Processor read_processor(const Node& node) {
  const auto read_bandwidth = [](const Node& step) {
    return Bandwidth{step["bytes"].number(), step["bytes_per_second"].number()};
  };
  return {.name = node["name"].text(),
          .hardware = node["hardware"].text(),
          .bandwidths = node["bandwidths"].list(read_bandwidth, 64),
          .flops_per_second =
              node["flops_per_second"].table([](const Node& rate) { return rate.number(); }),
          .energy_source = node["energy_source"].text(),
          .peers = node["peers"].table(&Node::text),
          .missing_peers = node["missing_peers"].list(&Node::text)};
}

void check_references(const Run& run) {
  std::set<std::tuple<Case, std::string, std::string>> seen;
  for (const Measurement& measured : run.measurements) {
    const std::string path = concat("measurements[", seen.size(), "]");
    if (run.processor(measured.device) == nullptr) {
      throw std::invalid_argument(path + ".device names none of the processors");
    }
    if (!seen.emplace(measured.what, measured.device, measured.impl).second) {
      throw std::invalid_argument(path + " repeats an earlier one");
    }
  }
}

/// The parser's own callback could do this, but takes quadratic time on a list of objects.
void limit_depth(std::string_view text) {
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '\\') ++i;
    if (letter == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (letter == ']' || letter == '}') --depth;
    if ((letter == '[' || letter == '{') && ++depth > max_depth) {
      throw std::invalid_argument("it is nested too deeply for a saved run");
    }
  }
}

json parse_json(std::string_view text) {
  limit_depth(text);
  try {
    return json::parse(text);
  } catch (const json::parse_error& error) {
    if (error.byte > text.size()) throw std::invalid_argument("it is empty or cut off");
    throw std::invalid_argument(concat("it is not JSON in UTF-8, from byte ", error.byte, " on"));
  } catch (const json::out_of_range& /*error*/) {
    throw std::invalid_argument("it has a number that is out of range");
  }
}

}  // namespace

Run parse_run(std::string_view text) {
  const json document = parse_json(text);
  if (!document.contains("format") || document["format"] != run_format_name) {
    throw std::invalid_argument("it is not a run that shoal compare or shoal report saved");
  }
  const Node root(document, "");
  if (const std::int64_t version = root["version"].count(); version > run_format_version) {
    throw std::invalid_argument(concat("it has format version ", version,
                                       ", and this Shoal reads up to ", run_format_version));
  }
  Run run{.command = root["command"].text(),
          .date = root["date"].text(),
          .complete = root["complete"].flag(),
          .waiting_share = root["waiting_share"].number(0),
          .build = root["build"].table(&Node::text),
          .processors = root["processors"].list(read_processor, max_processors),
          .measurements = root["measurements"].list(read_measurement, max_measurements)};
  check_references(run);
  return run;
}

}  // namespace shoal::bench
