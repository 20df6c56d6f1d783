// Reads the input as a saved run, and does with it all that the commands do.
#include <stdexcept>

#include "fuzzer.hpp"
#include "report/page.hpp"
#include "results/changes.hpp"
#include "results/json.hpp"

namespace shoal::test {

void fuzz(std::string_view input) {
  bench::Run run;
  try {
    run = bench::parse_run(input);
  } catch (const std::invalid_argument&) {
    return;
  }
  require(find_changes(run, run, 0).changes.empty(), "a run does not differ from itself");
  const std::string page = bench::format_page({&run, 1});
  require(page.find("<script") == page.rfind("<script"), "the page has no script but its own");
  require(page.find("=\"nan") == std::string::npos || input.find("nan") != std::string::npos,
          "every label has a place");
}

}  // namespace shoal::test
