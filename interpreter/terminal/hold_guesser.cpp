#include "terminal/hold_guesser.hpp"

#include <utility>

namespace typein {
namespace {

using namespace std::chrono_literals;

// On the machine's clock.
/// A program that looks again this soon would have read a tap twice on the original too.
constexpr Time prompt_look = 50ms;
constexpr Time slowest_game_loop = 400ms;
constexpr Time rhythm_memory = 1s;
constexpr Time tap_length = 120ms;

// On the wall's.
/// No finger is faster than this.
constexpr auto fastest_taps = 80ms;
/// Auto-repeat has stopped if nothing comes for this long.
constexpr auto slowest_repeat = 120ms;
constexpr auto shortest_repeat_delay = 180ms;
/// X's, which is the longest that a system starts with.
constexpr auto usual_repeat_delay = 660ms;
constexpr auto longest_repeat_delay = 1100ms;
constexpr auto repeat_jitter = 70ms;

}  // namespace

bool ScanRhythm::note(Time now, unsigned line, bool is_quiet) {
  const Time gap = now - looked_at_.value_or(now);
  const bool in_rhythm = gap <= prompt_look || (is_kept(now) && quiet_lines_.contains(line));
  if (is_quiet && was_quiet_ && (gap >= quiet_gap_ || now > quiet_gap_at_ + rhythm_memory)) {
    quiet_gap_ = is_alive(now) ? gap : Time{};
    quiet_gap_at_ = now;
  }
  if (is_quiet) {
    std::erase_if(quiet_lines_, [&](const auto& entry) { return now > entry.second + rhythm_memory; });
    quiet_lines_[line] = now;
  }
  was_quiet_ = is_quiet;
  looked_at_ = now;
  return in_rhythm;
}

// A pass of a game's loop takes longer when there is a move to make.
bool ScanRhythm::is_kept(Time now) const {
  return looked_at_ && now - *looked_at_ <= prompt_look + 2 * quiet_gap_;
}

bool ScanRhythm::is_alive(Time now) const {
  return looked_at_ && now >= *looked_at_ && now - *looked_at_ <= slowest_game_loop;
}

void HoldGuesser::type(const std::string& key, Instant now) {
  typed_since_look_ = true;
  const Duration gap = key == key_ ? now - typed_at_ : Duration::zero();
  const bool follows_delay = gap_before_ >= shortest_repeat_delay && gap_before_ <= longest_repeat_delay;
  // The same key twice in one read was pasted, unless it was repeating already.
  const bool is_rapid = gap > Duration::zero() && gap < (follows_delay ? slowest_repeat : fastest_taps);
  const bool repeats = key == key_ && (state_ == State::Repeating || state_ == State::Doubtful || is_rapid);
  if (repeats && state_ != State::Up) {
    if (state_ != State::Repeating && follows_delay) delay_ = gap_before_;
    habits_.note(key, Habit::Hold);
    if (std::exchange(state_, State::Repeating) == State::Doubtful) queue_.type({key});
    queue_.type({key});
  } else if (state_ == State::Bridging && gap >= (delay_ ? *delay_ - repeat_jitter : shortest_repeat_delay)) {
    state_ = State::Doubtful;
  } else {
    if (state_ == State::Bridging && key == key_) habits_.note(key, Habit::Tap);
    let_go();
    key_ = key;
    press();
  }
  typed_at_ = now;
  gap_before_ = gap;
}

void HoldGuesser::catch_up(Instant now) {
  const Duration silence = now - typed_at_;
  if (state_ == State::Doubtful && silence > slowest_repeat) take_as_second_tap();
  if (state_ == State::Bridging && !rhythm_.is_kept(machine_time_)) state_ = State::Tapped;
  if (state_ == State::Bridging && silence > delay_.value_or(usual_repeat_delay) + repeat_jitter) {
    habits_.note(key_, Habit::Tap);
    state_ = State::Tapped;
  }
  if (state_ == State::Tapped && machine_time_ >= tap_ends_) lift();
  if (state_ == State::Repeating && silence > slowest_repeat) lift();
}

void HoldGuesser::note_scan(unsigned line) {
  const bool is_quiet = !std::exchange(typed_since_look_, false) && state_ == State::Up;
  if (!rhythm_.note(machine_time_, line, is_quiet) && state_ == State::Bridging) state_ = State::Tapped;
  if (!std::exchange(is_seen_, true)) tap_ends_ = machine_time_ + tap_length;
}

void HoldGuesser::let_go() {
  if (state_ == State::Doubtful) take_as_second_tap();
  lift();
}

void HoldGuesser::press() {
  // To a program that only reads text, a key going down means nothing.
  if (rhythm_.is_alive(machine_time_)) {
    queue_.press(key_);
    state_ = habits_.of(key_) == Habit::Hold ? State::Bridging : State::Tapped;
    tap_ends_ = machine_time_ + tap_length;
    is_seen_ = false;
  }
  queue_.type({key_});
}

void HoldGuesser::lift() {
  if (std::exchange(state_, State::Up) != State::Up) queue_.release(key_);
}

void HoldGuesser::take_as_second_tap() {
  habits_.note(key_, Habit::Tap);
  lift();
  press();
}

}  // namespace typein
