#include "command/traffic/loads.hpp"

#include <deque>
#include <random>
#include <thread>
#include <vector>

namespace shoal::command {
namespace {

using detail::time_now;

/// The most requests to send before looking for results.
constexpr int sends_in_a_row = 32;

class Driver {
 public:
  explicit Driver(Clients clients) : clients_(clients), due_(clients.size()) {}

  [[nodiscard]] Index outstanding() const { return outstanding_; }
  [[nodiscard]] std::minstd_rand& random() { return random_; }

  void send(Seconds due) {
    const std::size_t chosen = clients_.size() == 1 ? 0 : random_() % clients_.size();
    clients_[chosen]->submit();
    due_[chosen].push_back(due);
    ++result_.requests;
    ++outstanding_;
  }

  /// Returns whether any was ready.
  bool collect(bool timed) {
    collected_.clear();
    for (std::size_t i = 0; i < clients_.size(); ++i) {
      for (int taken = 0; taken < 2 * sends_in_a_row && clients_[i]->oldest_is_ready(); ++taken) {
        if (!is_right(*clients_[i])) ++result_.lost;
        collected_.push_back(due_[i].front());
        due_[i].pop_front();
      }
    }
    outstanding_ -= std::ssize(collected_);
    if (timed && !collected_.empty()) {
      const Seconds now = time_now();
      for (const Seconds due : collected_) result_.latency.add((now - due).count());
    }
    return !collected_.empty();
  }

  LoadResult finish(bool timed) {
    // A request that never gets ready must show as lost, and not as a hang.
    constexpr Seconds longest_silence{10};
    for (Seconds last_heard = time_now();
         outstanding_ > 0 && time_now() < last_heard + longest_silence;) {
      if (collect(timed)) last_heard = time_now();
      std::this_thread::yield();
    }
    result_.lost += outstanding_;
    result_.elapsed = time_now() - start;
    return result_;
  }

  const Seconds start = time_now();

 private:
  static bool is_right(Client& client) {
    try {
      return client.collect_oldest();
    } catch (const Error&) {
      return false;
    }
  }

  Clients clients_;
  std::vector<std::deque<Seconds>> due_;
  std::vector<Seconds> collected_;
  Index outstanding_ = 0;
  std::minstd_rand random_;
  LoadResult result_;
};

}  // namespace

LoadResult saturate(Clients clients, Seconds duration) {
  // Enough for two launches of any size, and few enough to stay in the caches.
  const auto window =
      static_cast<Index>(std::clamp((2 << 20) / clients.back()->bytes_per_matrix(), 128.0, 2048.0));
  Driver driver(clients);
  while (time_now() < driver.start + duration) {
    const bool has_room = driver.outstanding() < window;
    for (int sent = 0; has_room && sent < sends_in_a_row; ++sent) driver.send(driver.start);
    if (!driver.collect(/*timed=*/false) && !has_room) std::this_thread::yield();
  }
  return driver.finish(/*timed=*/false);
}

LoadResult replay(Clients clients, double rate, Index burst, Seconds duration) {
  Driver driver(clients);
  std::exponential_distribution<double> random_gap(rate);
  Seconds due = driver.start;
  for (Index request = 0; due < driver.start + duration;) {
    const Seconds now = time_now();
    int sent = 0;
    for (; due <= now && sent < sends_in_a_row; ++sent) {
      driver.send(due);
      if (++request % burst != 0) continue;
      due += Seconds(burst == 1 ? random_gap(driver.random()) : static_cast<double>(burst) / rate);
    }
    if (!driver.collect(/*timed=*/true) && sent == 0) std::this_thread::yield();
  }
  return driver.finish(/*timed=*/true);
}

}  // namespace shoal::command
