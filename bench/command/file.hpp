#pragma once

#include <cstdio>
#include <memory>

namespace shoal::command {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

/// C's streams, because unlike C++'s they say why they failed.
using File = std::unique_ptr<std::FILE, FileCloser>;

}  // namespace shoal::command
