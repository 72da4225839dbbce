// An assembler's listing: lines of `address hex [label] mnemonic [; comment]`. The address is decimal. In
// place of the hex, `..` reserves space; EQU, ORG and a label with a colon need neither.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "dialect/source.hpp"
#include "formats/code_file.hpp"

namespace typein {

/// Bad input throws FileError as `name:line: cause`.
Code read_assembler_listing(std::string_view name, std::string_view text);
Code read_assembler_listing(std::string_view name, std::span<const SourceLine> rows);

/// A row as it was probably meant.
struct PrintedRow : Code::Row {
  std::optional<Diagnostic> misprint;
  bool is_legible = true;  ///< If not, it has only its misprint.
};

/// Reads on past the rows that read_assembler_listing() would refuse.
std::vector<PrintedRow> proofread_rows(std::span<const SourceLine> rows);

}  // namespace typein
