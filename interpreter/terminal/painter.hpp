#pragma once

#include <optional>
#include <string>
#include <vector>

#include "terminal/window.hpp"

namespace typein {

/// Turns a Renderer's frames into the bytes that make a terminal show them.
class Painter {
 public:
  explicit Painter(bool true_colour) : true_colour_(true_colour) {}

  /// Fills the window with the frame, on the alternate screen, sending only what has changed.
  std::string show(const Frame& frame, const Window& window);
  /// Has the next show() draw everything.
  void forget() { shown_.clear(); }
  /// Goes back to the ordinary screen, if show() has left it.
  std::string close();
  /// The frame as lines of the ordinary screen, which leave room for a prompt.
  std::string print(const Frame& frame, const Window& window);

 private:
  void put(std::string& bytes, const Frame::Cell& cell);
  void reset_colours(std::string& bytes);

  bool true_colour_;
  bool open_ = false;
  std::vector<Frame::Row> shown_;
  std::optional<Frame::Pixels> shown_pixels_;
  std::optional<Rgb> ink_;
  std::optional<Rgb> paper_;
};

}  // namespace typein
