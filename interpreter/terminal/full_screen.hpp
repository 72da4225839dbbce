#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "terminal/painter.hpp"
#include "terminal/renderer.hpp"

namespace typein {

/// A machine's screen while it fills the window. Whatever gives a string gives bytes for the terminal.
class FullScreen {
 public:
  explicit FullScreen(bool true_colour) : painter_(true_colour) {}

  void enter() { stale_ = true; }
  /// Puts the last picture among the ordinary lines, where it stays.
  std::string leave(const FrameSource* screen, Window window);
  /// Gives the window back until the next draw().
  std::string close();

  bool is_picture_due() const;
  std::string draw(const FrameSource* screen, const Window& window, const std::optional<Typing>& typing);
  /// The window no longer shows the last picture.
  void invalidate();

  /// Text has been written that only the picture shows.
  void note_text() { text_withheld_ = true; }

 private:
  using Clock = std::chrono::steady_clock;

  Renderer renderer_;
  Painter painter_;
  bool stale_ = true;
  Graphics drawn_with_ = Graphics::Cells;
  Clock::time_point drawn_at_;
  bool text_withheld_ = false;  ///< Since the screen was last left.
  std::optional<Frame> left_;   ///< What it showed then.
};

}  // namespace typein
