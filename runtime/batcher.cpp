#include <shoal/runtime/batcher.hpp>

#include <mutex>
#include <vector>

#include <shoal/core/kokkos/finalize.hpp>

namespace shoal::detail {
namespace {

/// The engines that Kokkos::finalize must shut down.
class LiveEngines {
 public:
  void add(const std::shared_ptr<Engine>& engine) {
    const std::lock_guard lock(mutex_);
    if (engines_.empty()) at_finalize(FinalizeStep::stop_threads, [this] { shut_down_all(); });
    std::erase_if(engines_, [](const auto& earlier) { return earlier.expired(); });
    engines_.push_back(engine);
  }

 private:
  void shut_down_all() {
    const std::lock_guard lock(mutex_);
    for (const auto& entry : engines_) {
      if (const auto engine = entry.lock()) engine->shutdown(Pending::complete);
    }
    engines_.clear();
  }

  std::mutex mutex_;
  std::vector<std::weak_ptr<Engine>> engines_;
};

}  // namespace

std::shared_ptr<Engine> start_engine(std::shared_ptr<Device> device,
                                     const BatcherOptions& options) {
  // Never destroyed, since Kokkos may be finalised after static objects are.
  static auto& live = *new LiveEngines;
  auto engine = std::make_shared<Engine>(std::move(device), options);
  live.add(engine);
  return engine;
}

}  // namespace shoal::detail
