// The pictures of each section. Each is empty if no run has the measurements for it.
#pragma once

#include "report/subject.hpp"

namespace shoal::bench {

Markup draw_rooflines(Subjects subjects);
Markup draw_peers(Subjects subjects);
Markup draw_explorer(Subjects subjects);
Markup draw_sizes(Subjects subjects);
Markup draw_batches(Subjects subjects);
Markup draw_latencies(Subjects subjects);
Markup draw_energy(Subjects subjects);

}  // namespace shoal::bench
