// The columns of the listings that z80asm, pasmo, sjasmplus, zmac and sdasz80 write.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/memory.hpp"

namespace typein {

/// What a row shows of a line of source, and of the code that was made of it.
struct ListedLine {
  enum class Mark : std::uint8_t {
    None,
    Repeats,      ///< More bytes follow, like those that are shown.
    Relocatable,  ///< A linker has yet to change some of the bytes.
    Error,        ///< `source` is the assembler's complaint.
  };

  std::optional<Address> address = {};
  std::string bytes = {};
  std::string_view source = {};           ///< It starts with a blank, unless a label may be there.
  std::vector<std::size_t> strings = {};  ///< The places in `bytes` at which strings are left out.
  Mark mark = Mark::None;
};

struct ListingLayout {
  /// Nothing for a heading, a symbol table, or a line that was not assembled.
  std::optional<ListedLine> (*read)(std::string_view row);
  /// Whether only this assembler would write such a row.
  bool (*is_telltale)(std::string_view row);
  /// How the rows start that open and close a file of source. Empty if it has none.
  std::string_view opening = {};
  std::string_view closing = {};
  bool shows_operands = false;   ///< A directive may have its operand where the address would be.
  bool has_zilog_syntax = true;  ///< Its operands are written as the processor's manual has them.
};

/// Null if none of those assemblers wrote the rows.
const ListingLayout* layout_of(std::span<const std::string_view> rows);

}  // namespace typein
