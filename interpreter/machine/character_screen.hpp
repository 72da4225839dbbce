#pragma once

#include <string_view>

#include "host/frame.hpp"

namespace typein {

/// A screen whose memory holds a code for each cell. Rows and columns count from 0.
class CharacterScreen : public FrameSource {
 public:
  using Cell = Frame::Cell;

  struct Place {
    int row;
    int column;

    friend bool operator==(Place, Place) = default;
  };

  virtual int columns() const = 0;
  virtual int rows() const = 0;
  virtual std::string_view codes() const = 0;
  /// For a place on the screen.
  virtual Cell cell(int row, int column) const = 0;
  virtual Rgb border() const = 0;
  /// Always on the screen, whatever has been poked.
  virtual Place cursor() const = 0;

  Frame frame() const override;
  Frame live_frame(const std::optional<Typing>& typing, bool flashed) const override;
  bool has_rubbed_out(std::string& seen) const override;
};

}  // namespace typein
