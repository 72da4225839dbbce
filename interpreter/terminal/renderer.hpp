#pragma once

#include <optional>
#include <string>
#include <vector>

#include "terminal/window.hpp"

namespace typein {

/// Turns a machine's frames into ones whose cells are the window's. Pixels that the terminal cannot show
/// become letters, blocks and Braille dots.
class Renderer {
 public:
  /// Nothing if there is no screen, or if that is as it was last time and need not be drawn `afresh`.
  std::optional<Frame> render(const FrameSource* screen, const Window& window,
                              const std::optional<Typing>& typing, bool flashed, bool afresh);

 private:
  std::string fingerprint_;
  Frame frame_;
  bool pictorial_ = false;  ///< Some frame has needed its pixels.
  std::vector<Frame::Row>
      last_graphics_;  ///< Of the last frame that had some, until a page of text follows it.
};

}  // namespace typein
