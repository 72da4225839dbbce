#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "machine/spectrum/clock.hpp"
#include "machine/spectrum/display.hpp"
#include "number/zx/curves.hpp"

namespace typein::spectrum {

/// Points and lines in the temporary colours, with y counted up from the bottom of row 21.
///
/// PLOT, DRAW and CIRCLE are Output::use_plot_colours(), any colour items, then zx::plot() or zx::draw() with
/// this pen, or arc() or circle(), and last Output::use_permanent_colours(). Each charges its own time.
class Graphics final : public zx::Pen {
 public:
  Graphics(Memory& memory, Display& display, Clock& clock)
      : memory_(memory), display_(display), clock_(clock) {}

  Position position() const override;
  void move_to(int x, int y) override;
  void plot(int x, int y) override;
  void line(int dx, int dy) override;

  /// DRAW with an angle.
  void arc(zx::Number dx, zx::Number dy, zx::Number angle);
  void circle(zx::Number x, zx::Number y, zx::Number radius);

  /// POINT. Throws Fault::IntegerOutOfRange (report B) if y is above 175.
  bool point(std::uint8_t x, std::uint8_t y) const;

  /// The line of pixels, counted from the top, that a y is on. Throws as point() does.
  static std::uint8_t line_of(std::uint8_t y);

 private:
  void charge_curve(TStates start);

  Memory& memory_;
  Display& display_;
  Clock& clock_;
  unsigned lines_ = 0;  ///< Drawn since the last curve was started.
};

}  // namespace typein::spectrum
