// Tokenised text, and how to walk over it without parsing it.
//
// The grammar that the dialects share is written in the Spectrum's codes. Another machine's text is read
// through a copy with a Spectrum's code in the place of each of its own, which is called its *reading*.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "machine/spectrum/characters.hpp"
#include "syntax/parser.hpp"

namespace typein::zx {

inline constexpr unsigned highest_line_number = 9999;
/// A POKE can give a line any number up to this.
inline constexpr unsigned highest_stored_number = 0x3FFF;

using spectrum::Token;
using syntax::Cursor;
namespace code = spectrum::code;

/// A number's five bytes, and the code before them.
inline constexpr int hidden_size = 6;

constexpr bool ends_statement(int c) { return c == ':' || c == code::enter; }

/// Moves past spaces and colour codes.
Cursor skip_blanks(Cursor at, Cursor end);
/// The colon, THEN or ENTER that ends the statement at `at`; or `end`.
Cursor end_of_statement(Cursor at, Cursor end);

/// Text that is compiled from outside the 64K, because its place in there would move while it ran.
class LooseText {
 public:
  explicit LooseText(std::string_view reading = {}, std::string_view codes = {});

  Cursor begin() const { return bytes_.data(); }
  /// Just after the ENTER that closes it.
  Cursor end() const { return begin() + bytes_.size() - hidden_size; }
  /// The machine's own, if they differ.
  std::string_view codes() const { return {codes_.data(), codes_.size()}; }

 private:
  std::vector<std::uint8_t> bytes_;
  std::vector<char> codes_;
};

}  // namespace typein::zx
