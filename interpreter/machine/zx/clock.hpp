#pragma once

#include <algorithm>

#include "cpu/runner.hpp"
#include "host/console.hpp"

namespace typein::zx {

/// Counts T-states and television frames. The machine's spend() is what acts on the frames.
class Clock {
 public:
  struct Rate {
    TStates kilohertz;
    TStates frame_length;

    constexpr Time to_time(TStates t_states) const {
      return Time(t_states / kilohertz * 1'000'000 + t_states % kilohertz * 1'000'000 / kilohertz);
    }
  };

  explicit Clock(Rate rate) : rate_(rate) {}

  TStates frame_length() const { return rate_.frame_length; }
  TStates now() const { return now_; }
  Time time() const { return rate_.to_time(now_); }
  void charge(TStates t_states) { now_ += t_states; }
  /// For the Z80 to advance.
  TStates& counter() { return now_; }

  /// When the first frame that has not been taken starts.
  TStates next_frame() const { return next_frame_; }
  bool frame_due() const { return now_ >= next_frame_; }
  /// Moves on to the next frame, and tells the console that this one has started.
  void take_frame(Console& console) {
    reported_ = std::max(reported_, next_frame_);
    next_frame_ += frame_length();
    console.advance(rate_.to_time(reported_));
  }
  /// Moves on to the last frame that is due, and gives how many that passes over.
  TStates skip_frames() {
    const TStates count = frame_due() ? (now_ - next_frame_) / frame_length() : 0;
    next_frame_ += count * frame_length();
    return count;
  }
  /// Tells the console the time, as is due before a poll.
  void report(Console& console) {
    reported_ = now_;
    console.advance(time());
  }
  void wait_for_frame() {
    if (!frame_due()) now_ = next_frame_;
  }

 private:
  Rate rate_;
  TStates now_ = 0;
  TStates reported_ = 0;
  TStates next_frame_ = frame_length();
};

}  // namespace typein::zx
