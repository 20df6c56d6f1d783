#include "report/page.hpp"

#include <array>

#include "report/sections.hpp"
#include "wording.hpp"

namespace shoal::bench {
namespace {

constexpr std::string_view head = R"html(<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Shoal report</title>
<style>
body { font: 16px/1.45 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 1320px; margin: 0 auto; padding: 0 12px 48px; overflow-wrap: break-word; }
h2 { margin: 40px 0 4px; padding-top: 12px; border-top: 1px solid #ccc; }
p { max-width: 52em; }
nav, .controls { display: flex; flex-wrap: wrap; gap: 6px 20px; margin-bottom: 16px; }
a { color: #005a8d; }
select { font: inherit; max-width: 80vw; }
.gallery { display: grid; gap: 28px 24px;
           grid-template-columns: repeat(auto-fit, minmax(min(100%, 380px), 1fr)); }
[hidden] { display: none !important; }
figure { margin: 0; max-width: 620px; }
svg { display: block; width: 100%; }
figcaption, table { font-size: 13px; color: #444; }
table { border-collapse: collapse; width: 100%; margin-top: 6px; }
th, td { text-align: left; vertical-align: top; padding: 1px 8px 1px 0; border-top: 1px solid #e4e4e4; }
.facts td { overflow-wrap: anywhere; }
.warning { padding-left: 8px; border-left: 4px solid #d55e00; }
[data-batch] p { margin: 10px 0 2px; }
.bar { box-sizing: border-box; height: 16px; min-width: 4px; border: 2px solid; background: currentColor; }
.loop { color: #d55e00; }
.batched { color: #0072b2; }
.model { background: none; border-style: dashed; }
</style>
)html";

struct Section {
  const char* id;
  const char* title;
  Markup (*draw)(Subjects);
  const char* explanation;
};

constexpr std::array sections{
    Section{"roofline", "Roofline", draw_rooflines,
            "Each mark is Shoal on one operation and size, and larger matrices lie further right. "
            "Memory limits those under the slope, and arithmetic those under the level part. A "
            "batch that fits a cache can pass the memory's roof. The flops of eigh and svd leave "
            "out their iteration, so those two lie low."},
    Section{"peers", "Against the peers", draw_peers,
            "Everyone had the same matrices, and passed LAPACK's test of the residual. Each peer "
            "ran its fastest routine in its best layout. Higher is better."},
    Section{"batching", "Batching explorer", draw_explorer,
            "A loop pays for a launch with every matrix, and leaves most of the processor idle. "
            "The model takes its launch from a call on one 1×1 matrix. A GPU overlaps one launch "
            "with the last kernel, so a loop there can beat the model."},
    Section{"steps", "Tiles and waves", draw_sizes,
            "A kernel pads or cuts a matrix into tiles, and takes a batch in waves of as many "
            "matrices as the processor holds. Throughput tends to peak where the last tile or wave "
            "is full, and to drop just after."},
    Section{"batches", "Throughput by batch count", draw_batches,
            "Shoal on each processor. Transfers are to and from pinned memory, and do not overlap "
            "the kernel."},
    Section{"latency", "Latency", draw_latencies,
            "Each line starts at the quickest call and ends at the slowest. It crosses 50% at the "
            "median, and 1% at the 99th percentile."},
    Section{"energy", "Energy", draw_energy,
            "The mean power under a steady load, times the time for one matrix. It includes idle "
            "power, and whatever else the machine was doing."}};

Markup fact(const std::string& name, const std::string& value) {
  return element("tr", element("th", name) + element("td", value));
}

Markup describe_run(const Run& run, const std::string& title, Subjects subjects) {
  Markup facts = fact("Command", run.command) + fact("Date", run.date);
  for (const auto& [name, value] : run.build) facts += fact(name, value);
  for (const Subject& subject : subjects) {
    if (subject.run != &run) continue;
    facts += fact(subject.name, subject.processor->hardware);
    for (const auto& [name, version] : subject.processor->peers) facts += fact(name, version);
    if (!subject.processor->missing_peers.empty()) {
      facts += fact("Missing peers", join(subject.processor->missing_peers, "; "));
    }
  }

  Markup warnings;
  const auto warn = [&](const std::string& text) {
    warnings += element("p", {{"class", "warning"}}, text);
  };
  for (const std::string& caveat : run.caveats()) warn("This run " + caveat + ".");
  for (const Measurement& measured : run.measurements) {
    if (measured.failure.empty()) continue;
    warn(concat(measured.impl, " on the ", measured.device, " failed at ", describe(measured.what),
                ": ", measured.failure, "."));
  }
  return element("div",
                 element("h3", title) + element("table", {{"class", "facts"}}, facts) + warnings);
}

}  // namespace

std::string format_page(std::span<const Run> runs) {
  const std::vector<Subject> subjects = subjects_of(runs);
  Markup machines;
  for (std::size_t r = 0; r < runs.size(); ++r) {
    const std::string title = runs.size() == 1 ? "The run" : concat("Run ", r + 1);
    machines += describe_run(runs[r], title, subjects);
  }

  Markup links;
  Markup body;
  for (const Section& section : sections) {
    const Markup pictures = section.draw(subjects);
    if (pictures.empty()) continue;
    links += element("a", {{"href", concat("#", section.id)}}, section.title);
    body += element("section", {{"id", section.id}},
                    element("h2", section.title) + element("p", section.explanation) + pictures);
  }
  const Markup introduction =
      element("h1", "Shoal report") + element("nav", links) +
      element("p",
              "A mark is a median, and its whisker runs from the 5th to the 95th percentile. Point "
              "at it for its figures. A speed-up comes with its 95% confidence interval.") +
      element("div", {{"class", "gallery"}}, machines);
  const Markup page =
      element("head", Markup::verbatim(head)) + element("body", introduction + body);
  return "<!DOCTYPE html>\n" + element("html", {{"lang", "en"}}, page).source() + "\n";
}

}  // namespace shoal::bench
