#pragma once

#include <cstdint>
#include <string>

#include "base/rgb.hpp"

namespace typein {

/// A screen of character cells, as a terminal needs to know it. Rows and columns count from 0.
class CharacterScreen {
 public:
  struct Cell {
    std::string glyph;  ///< One character of UTF-8, one column wide.
    Rgb ink;            ///< Reverse video has been applied already.
    Rgb paper;

    friend bool operator==(const Cell&, const Cell&) = default;
  };

  struct Place {
    int row;
    int column;

    friend bool operator==(Place, Place) = default;
  };

  virtual ~CharacterScreen() = default;

  virtual int columns() const = 0;
  virtual int rows() const = 0;
  /// For a place on the screen.
  virtual Cell cell(int row, int column) const = 0;
  virtual Rgb border() const = 0;
  /// Always on the screen, whatever has been poked.
  virtual Place cursor() const = 0;

  /// Whether the program has done something that a running transcript cannot show.
  virtual bool used_as_screen() const = 0;
};

}  // namespace typein
