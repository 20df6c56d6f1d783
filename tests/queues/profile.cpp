#include <filesystem>
#include <fstream>
#include <random>

#include <shoal/runtime/batcher/first_guess.hpp>
#include <shoal/runtime/batcher/profile.hpp>

#include "queues/fakes.hpp"
#include "support/catch.hpp"

namespace shoal::test {
namespace {

/// Every later release must read this as it stands.
const std::string version_1 =
    "shoal profile 1\n"
    "hardware a lazy device\n"
    "cost affine i64 96 7000000 3000\n"
    "cost affine i64 9600 9000000 500000\n"
    "cost affine f32 96 1000000 1000\n"
    "checksum 4233100805\n";

/// The cost that a batcher with this profile assumes for vectors of n entries, and its warnings.
struct Start {
  explicit Start(const std::string& text, Index n = 4) {
    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       ("shoal profile " + std::to_string(std::random_device()()));
    std::ofstream(path, std::ios::binary) << text;
    read(path, n);
    std::filesystem::remove(path);
  }
  explicit Start(const std::filesystem::path& path) { read(path, 4); }

  void read(const std::filesystem::path& path, Index n) {
    const BatcherOptions options{.profile = path,
                                 .warn = [&](const std::string& text) { warning += text; }};
    const ItemShape vector{{n, 1}};
    cost = first_guesses(options, LazyDevice())({&Affine::type(), {vector, vector, vector}});
  }

  [[nodiscard]] std::array<long long, 2> nanoseconds() const {
    return {std::llround(cost.launch / 1ns), std::llround(cost.per_matrix / 1ns)};
  }

  CostModel cost{};
  std::string warning;
};

constexpr std::array<long long, 2> without_a_profile{20'000, 96};

}  // namespace

TEST_CASE("a profile of version 1 is read whole, and written back the same", "[profile]") {
  const Profile profile = parse_profile(version_1);
  CHECK(profile.hardware == "a lazy device");
  CHECK(profile.entries.size() == 3);
  CHECK(format_profile(profile) == version_1);
}

TEST_CASE("whatever profile is written can be read", "[profile]") {
  Profile profile = parse_profile(version_1);
  for (const char* const hardware : {"", "padded  "}) {
    profile.hardware = hardware;
    CHECK(parse_profile(format_profile(profile)).entries.size() == 3);
  }
  profile.entries[0].cost = {Seconds(0), Seconds(1e300)};
  const CostModel cost = parse_profile(format_profile(profile)).entries[0].cost;
  CHECK(cost.launch == Seconds(1e-12));
  CHECK(cost.per_matrix == Seconds(1000));
}

TEST_CASE("a number beyond the limit is refused", "[profile]") {
  Profile profile = parse_profile(version_1);
  profile.entries[0].bytes = 1'000'000'000'000'001;
  CHECK_THROWS_WITH(parse_profile(format_profile(profile)), says("a number is too large"));
}

TEST_CASE("a queue starts from the nearest entry of its operation and type", "[profile]") {
  CHECK(Start(version_1).warning.empty());
  CHECK(Start(version_1).nanoseconds() == std::array{7000LL, 3LL});
  CHECK(Start(version_1, 8).nanoseconds() == std::array{7000LL, 6LL});
  CHECK(Start(version_1, 200).nanoseconds() == std::array{9000LL, 250LL});
}

TEST_CASE("a profile survives an editor on Windows", "[profile]") {
  std::string text = "\xEF\xBB\xBF";
  for (const char byte : version_1) text += byte == '\n' ? "\r\n" : std::string(1, byte);
  CHECK(Start(text + "\r\n").nanoseconds() == Start(version_1).nanoseconds());
}

TEST_CASE("a profile that cannot be used is reported and ignored", "[profile]") {
  const auto require_ignored = [](const Start& start, const char* cause) {
    CHECK_THAT(start.warning, says("ignoring the profile") && says(cause));
    CHECK(start.nanoseconds() == without_a_profile);
  };
  Profile elsewhere = parse_profile(version_1);
  elsewhere.hardware = "an abacus";
  require_ignored(Start(format_profile(elsewhere)),
                  "measured on an abacus, and this is a lazy device");
  require_ignored(Start(std::string()), "it is empty");
  require_ignored(Start(std::string("{}")), "not a profile");
  require_ignored(Start(std::string("shoal profile 2\n")), "format version 2");
  require_ignored(Start(version_1.substr(0, 60)), "cut off");
  require_ignored(Start(std::string(2 << 20, 'x')), "too large");
  require_ignored(Start(std::filesystem::temp_directory_path()), "not a regular file");
  require_ignored(Start(std::filesystem::path("no such file")), "cannot be opened");
}

TEST_CASE("no cut and no changed bit of a profile goes unnoticed", "[profile]") {
  for (std::size_t place = 0; place + 1 < version_1.size(); ++place) {
    CAPTURE(place);
    CHECK_THROWS_AS(parse_profile(version_1.substr(0, place)), Error);
    for (int bit = 0; bit < 8; ++bit) {
      std::string changed = version_1;
      changed[place] = static_cast<char>(changed[place] ^ (1 << bit));
      CHECK_THROWS_AS(parse_profile(changed), Error);
    }
  }
}

}  // namespace shoal::test
