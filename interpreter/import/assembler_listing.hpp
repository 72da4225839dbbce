// An assembler's listing: lines of `address hex [label] mnemonic [; comment]`. The address is decimal. In
// place of the hex, `..` reserves space; EQU, ORG and a label with a colon need neither.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "dialect/source.hpp"
#include "formats/code_file.hpp"

namespace typein {

/// Bad input throws FileError as `name:line: cause`.
Code read_assembler_listing(std::string_view name, std::string_view text);
Code read_assembler_listing(std::string_view name, std::span<const SourceLine> rows);

/// A row as it was probably meant.
struct PrintedRow : Code::Row {
  struct Slip {
    std::string message;
    const SourceLine* source;
    std::size_t column;
  };

  std::optional<Slip> misprint;
  bool is_legible = true;  ///< If not, it has only its misprint.
};

/// Reads even a row that read_assembler_listing() would refuse. Gives nothing for one that is only a comment.
std::optional<PrintedRow> proofread_row(const SourceLine& source);

}  // namespace typein
