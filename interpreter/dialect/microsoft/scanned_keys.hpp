// A keyboard that a program may read both as characters and, through PEEK, as keys that are down.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "dialect/microsoft/runtime.hpp"

namespace typein::microsoft {

class ScannedKeys {
 public:
  using Poll = std::function<std::optional<char>()>;

  ScannedKeys(Runtime& basic, Poll poll) : basic_(basic), poll_(std::move(poll)) {}

  bool has_character() { return waiting_ || scan(); }
  std::optional<char> take_character() {
    return has_character() ? std::exchange(waiting_, {}) : std::nullopt;
  }
  void drop_character() { waiting_.reset(); }

  /// A terminal does not say when a key comes up, so each stays down for a moment.
  std::optional<char> key_down() {
    basic_.settle_time();
    if (basic_.environment.console.keyboard().live()) {
      // Auto-repeat outruns a slow game, which would go on moving long after the key was let go.
      while (scan()) {
      }
    } else if (!down_) {
      scan();
    }
    if (basic_.t_states >= down_until_) down_.reset();
    return down_;
  }

 private:
  static constexpr std::int64_t hold_time = MachineClock::t_states_per_second * 120 / 1000;

  bool scan() {
    const std::optional<char> key = poll_();
    if (!key) return false;
    waiting_ = down_ = key;
    down_until_ = basic_.t_states + hold_time;
    return true;
  }

  Runtime& basic_;
  Poll poll_;
  std::optional<char> waiting_;
  std::optional<char> down_;
  std::int64_t down_until_ = 0;
};

}  // namespace typein::microsoft
