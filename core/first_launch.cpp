#include <shoal/core/first_launch.hpp>

#include <mutex>
#include <vector>

namespace shoal::detail {
namespace {

struct List {
  std::mutex mutex;
  std::vector<const FirstLaunch*> launches;
};

/// Made on first use, since files list themselves before `main`, in no known order.
List& list() {
  static List listed;
  return listed;
}

}  // namespace

FirstLaunch::FirstLaunch(Copy copy) : copy_(copy) {
  const std::lock_guard held(list().mutex);
  list().launches.push_back(this);
}

FirstLaunch::~FirstLaunch() {
  const std::lock_guard held(list().mutex);
  std::erase(list().launches, this);
}

void FirstLaunch::prepare_all() {
  const std::lock_guard held(list().mutex);
  for (const FirstLaunch* launch : list().launches) launch->copy_();
}

}  // namespace shoal::detail
