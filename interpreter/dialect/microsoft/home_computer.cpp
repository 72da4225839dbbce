#include "dialect/microsoft/home_computer.hpp"

#include <algorithm>

namespace typein::microsoft {

std::string HomeComputer::keys_down() {
  basic.settle_time();
  if (host_keyboard().live()) {
    host_keyboard().note_scan();
    // Auto-repeat outruns a slow game, which would go on moving long after the key was let go.
    while (scan()) {
    }
  } else if (!tapped_) {
    scan();
  }
  const std::string before = std::exchange(seen_held_, held_codes());
  // A key that the program has seen held is no tap, and comes up when it is let go.
  if (tapped_ && (basic.t_states >= tapped_until_ || (before + seen_held_).find(*tapped_) != npos))
    tapped_.reset();
  return tapped_ ? seen_held_ + *tapped_ : seen_held_;
}

std::string HomeComputer::held_codes() const {
  std::string codes;
  if (host_keyboard().held_keys() == nullptr) return codes;
  for (const std::string& key : *host_keyboard().held_keys()) {
    if (key.size() == 1) {
      codes += typed(key == "\n" ? "\r" : key);
    } else if (key.size() > 2 && key.front() == '\x1B') {
      if (const std::optional<char> code = special_key(key.substr(2))) codes += *code;
    }
  }
  return codes;
}

bool HomeComputer::is_held(std::string_view modifier) const {
  const HeldKeys* held = host_keyboard().held_keys();
  return held != nullptr && std::ranges::count(*held, modifier) != 0;
}

bool HomeComputer::scan() {
  constexpr std::int64_t tap_time = MachineClock::t_states_per_second * 120 / 1000;
  const std::optional<char> key = Computer::poll_key();
  if (!key) return false;
  if (key == '\x1B' && host_keyboard().live() && Computer::poll_key()) {
    const std::optional<char> special = special_key(read_sequence());
    if (!special) return false;
    waiting_ = tapped_ = special;
  } else {
    waiting_ = tapped_ = typed(std::string(1, *key)).front();
  }
  tapped_until_ = basic.t_states + tap_time;
  return true;
}

std::string HomeComputer::read_sequence() {
  std::string sequence;
  do {
    sequence += Computer::poll_key().value_or(0);
  } while (is_digit(sequence.back()) || sequence.back() == ';');
  return sequence;
}

std::optional<char> HomeComputer::special_key(std::string_view sequence) const {
  constexpr std::array<std::string_view, 8> function_numbers{"11", "12", "13", "14", "15", "17", "18", "19"};
  const char last = sequence.back();
  if (last >= 'A' && last <= 'D') return arrows_.at(last - 'A');
  if (last >= 'P' && last <= 'S') return function_key(last - 'P' + 1);
  const auto* found = std::ranges::find(function_numbers, sequence.substr(0, sequence.size() - 1));
  return found == function_numbers.end() ? std::nullopt : function_key(found - function_numbers.begin() + 1);
}

}  // namespace typein::microsoft
