#pragma once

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

}  // namespace typein
