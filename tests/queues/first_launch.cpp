#include <optional>
#include <thread>

#include <shoal/core/first_launch.hpp>

#include "support/catch.hpp"

namespace shoal::test {
namespace {

using detail::FirstLaunch;

int lasting_copies = 0;
int passing_copies = 0;

TEST_CASE("a file's first launch is prepared only while the file is loaded") {
  lasting_copies = passing_copies = 0;
  std::optional<FirstLaunch> passing(std::in_place, [] { ++passing_copies; });
  const FirstLaunch lasting([] { ++lasting_copies; });
  FirstLaunch::prepare_all();
  passing.reset();
  FirstLaunch::prepare_all();

  CHECK(passing_copies == 1);
  CHECK(lasting_copies == 2);
}

TEST_CASE("files may come and go while another thread prepares first launches") {
  constexpr int rounds = 1000;
  lasting_copies = 0;
  const FirstLaunch lasting([] { ++lasting_copies; });
  std::thread loader([] {
    for (int round = 0; round < rounds; ++round) const FirstLaunch passing([] {});
  });
  for (int round = 0; round < rounds; ++round) FirstLaunch::prepare_all();
  loader.join();

  CHECK(lasting_copies == rounds);
}

}  // namespace
}  // namespace shoal::test
