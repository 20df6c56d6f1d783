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

struct Times {
  Seconds due;
  Seconds sent;
};

class Driver {
 public:
  Driver(Clients clients, LoadResult& result)
      : clients_(clients), unanswered_(clients.size()), random_(result.requests), result_(result) {}

  [[nodiscard]] Index outstanding() const { return outstanding_; }
  [[nodiscard]] std::minstd_rand& random() { return random_; }

  void send(const Times& times) {
    const std::size_t chosen = clients_.size() == 1 ? 0 : random_() % clients_.size();
    clients_[chosen]->submit();
    unanswered_[chosen].push_back(times);
    ++result_.requests;
    ++outstanding_;
  }

  /// Returns whether any was ready.
  bool collect(bool timed) {
    collected_.clear();
    for (std::size_t i = 0; i < clients_.size(); ++i) {
      for (int taken = 0; taken < 2 * sends_in_a_row && clients_[i]->oldest_is_ready(); ++taken) {
        if (!is_right(*clients_[i])) ++result_.lost;
        collected_.push_back(unanswered_[i].front());
        unanswered_[i].pop_front();
      }
    }
    outstanding_ -= std::ssize(collected_);
    if (timed && !collected_.empty()) {
      const Seconds now = time_now();
      for (const Times& times : collected_) {
        result_.latency.add((now - times.sent).count());
        result_.latency_from_due.add((now - times.due).count());
      }
    }
    return !collected_.empty();
  }

  void finish(bool timed) {
    constexpr Seconds longest_silence{10};
    for (Seconds last_heard = time_now(); outstanding_ > 0; std::this_thread::yield()) {
      if (collect(timed)) {
        last_heard = time_now();
      } else if (time_now() > last_heard + longest_silence) {
        throw Failure(concat(outstanding_, " requests have had no answer for 10 s"));
      }
    }
    result_.elapsed += time_now() - start;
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
  std::vector<std::deque<Times>> unanswered_;
  std::vector<Times> collected_;
  Index outstanding_ = 0;
  std::minstd_rand random_;
  LoadResult& result_;
};

}  // namespace

LoadResult saturate(Clients clients, Seconds duration) {
  // Enough for two launches of any size, and few enough to stay in the caches.
  const auto window =
      static_cast<Index>(std::clamp((2 << 20) / clients.back()->bytes_per_matrix(), 128.0, 2048.0));
  LoadResult result;
  Driver driver(clients, result);
  do {
    const bool has_room = driver.outstanding() < window;
    for (int sent = 0; has_room && sent < sends_in_a_row; ++sent) driver.send({});
    if (!driver.collect(/*timed=*/false) && !has_room) std::this_thread::yield();
  } while (time_now() < driver.start + duration);
  driver.finish(/*timed=*/false);
  return result;
}

void replay(Clients clients, double rate, Index burst, Seconds duration, LoadResult& result) {
  Driver driver(clients, result);
  std::exponential_distribution<double> random_gap(rate);
  Seconds due = driver.start;
  for (Index request = 0; due < driver.start + duration;) {
    const Seconds now = time_now();
    int sent = 0;
    for (; due <= now && sent < sends_in_a_row; ++sent) {
      driver.send({due, now});
      if (++request % burst != 0) continue;
      due += Seconds(burst == 1 ? random_gap(driver.random()) : static_cast<double>(burst) / rate);
    }
    if (!driver.collect(/*timed=*/true) && sent == 0) std::this_thread::yield();
  }
  driver.finish(/*timed=*/true);
}

}  // namespace shoal::command
