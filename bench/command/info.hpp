#pragma once

namespace shoal::command {

/// `shoal info`: what this build contains, and the hardware that it finds.
void print_info();

}  // namespace shoal::command
