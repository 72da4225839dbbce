// A loudspeaker's sound as samples, and as a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "host/audio.hpp"

namespace typein::wav {

inline constexpr int sample_rate = 44'100;
using Sample = std::int16_t;

/// What precedes `count` samples of one channel in a .wav file.
std::string header(std::size_t count);
std::string to_bytes(const std::vector<Sample>& samples);

/// Follows the loudspeaker's cone through the machine's time. Silence is cut short after five seconds.
class Synthesiser {
 public:
  void move_cone(Time when, bool out);
  void play(Time start, Time length, double hertz);
  /// Ends the note that is playing.
  void hush() { note_end_ = position_; }
  void advance(Time now);
  /// Goes on to the end of the note that is playing.
  void finish() { render(note_end_); }

  /// What has been made and not yet taken away.
  std::vector<Sample> samples;

 private:
  void render(double until);

  // Times are in samples.
  double position_ = 0;
  double note_start_ = 0;
  double note_end_ = 0;
  double half_period_ = 1;
  double last_sound_ = 0;
  bool out_ = false;
  double time_out_ = 0;  ///< How much of the unfinished sample the cone has spent out.
  double resting_ = 0;   ///< The level that has lasted long enough to be silence.
};

}  // namespace typein::wav
