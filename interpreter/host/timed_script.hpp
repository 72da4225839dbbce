#pragma once

#include "host/console.hpp"

namespace typein {

/// A script that, unlike a pipe, can let the machine's time pass with nothing typed.
class TimedScript : public Console {
 public:
  /// Whether the poll that is about to be made is to find no key, without that being the end of the input.
  virtual bool pausing() = 0;
};

inline bool is_pausing(Console& console) {
  auto* script = console.live() ? nullptr : dynamic_cast<TimedScript*>(&console);
  return script != nullptr && script->pausing();
}

}  // namespace typein
