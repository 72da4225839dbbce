#pragma once

#include <chrono>
#include <optional>

#include "host/audio.hpp"

namespace typein {

/// Decides when a person would notice a machine running faster than the original.
class Pacer {
 public:
  /// What the program has been seen to do since it was last asked.
  struct Signs {
    bool has_rubbed_out;
    bool counts_idly;
  };

  /// The program is listening for keys, pausing or sounding.
  void hint() { hinted_ = true; }
  /// It has stopped for a line of input.
  void rest();
  bool wants_pace(Time now, Signs signs);

 private:
  bool hinted_ = false;
  Time paced_until_{};
  Time last_busy_{};  ///< When the program last did more than count.
};

/// Holds a machine's clock to the real one.
class Metronome {
 public:
  using Clock = std::chrono::steady_clock;

  /// Until when to sleep, now that the machine has gone from `before` to `now`. Nothing if it should run on.
  std::optional<Clock::time_point> due(Time before, Time now, double speed);
  /// The time until the next call of due() is not the machine's, and is not made up for.
  void stop() { anchor_.reset(); }

 private:
  struct Anchor {
    Time machine;
    Clock::time_point real;
  };

  std::optional<Anchor> anchor_;  ///< Since when the pace has been kept.
};

}  // namespace typein
