// When a person is shown a machine's screen, and when it must be drawn again.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "dialect/interpreter.hpp"
#include "host/frame.hpp"

namespace typein {

/// Text scrolls by until a program uses its machine's screen, which then stays until the next prompt.
/// A null machine has only lines.
class ScreenChoice {
 public:
  ScreenChoice(std::function<void()> on_entering, std::function<void()> on_leaving)
      : on_entering_(std::move(on_entering)), on_leaving_(std::move(on_leaving)) {}

  bool is_on() const { return is_on_; }
  /// As the machine runs.
  void follow(const Interpreter* basic);
  void before_text(const Interpreter* basic);
  /// Before a line is edited.
  void before_line(const Interpreter* basic);
  void leave();

  /// Whether the screen is on, and has lost any ink since the last call.
  bool has_rubbed_out(const Interpreter& basic);

 private:
  std::function<void()> on_entering_;
  std::function<void()> on_leaving_;
  bool is_on_ = false;
  std::string ink_;  ///< As it was when last looked at.
};

/// Whether whatever flashes has its colours exchanged at that time.
bool is_flashed(std::chrono::steady_clock::time_point time);
/// Bytes that change whenever FrameSource::live_frame() would.
std::string fingerprint_of(const FrameSource& screen, const std::optional<Typing>& typing, bool flashed);

}  // namespace typein
