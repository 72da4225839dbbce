#pragma once

#include <chrono>

namespace typein {

/// Time on the emulated machine's own clock, since it was switched on.
using Time = std::chrono::nanoseconds;

/// Takes a machine's sound, in the order of its clock. No call waits for the sound to be heard.
class Audio {
 public:
  virtual ~Audio() = default;

  /// The loudspeaker's cone moves in or out.
  virtual void move_cone(Time when, bool out) = 0;
  /// The loudspeaker plays a square wave.
  virtual void play(Time start, Time length, double hertz) = 0;
};

}  // namespace typein
