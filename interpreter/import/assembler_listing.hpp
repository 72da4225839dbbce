// An assembler's listing, as the assembler wrote it or as a magazine printed it. A printed one has rows of
// `address hex [line] [label] mnemonic [; comment]`. In place of the hex, `..` reserves space; EQU, ORG, DEFS
// and a label with a colon need neither. Bad input throws FileError as `name:line: cause`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/source.hpp"
#include "formats/code_file.hpp"

namespace typein {

/// A row as it was probably meant, with all the bytes of its line of source.
struct PrintedRow : Code::Row {
  struct Slip {
    std::string cause;
    std::string meant;  ///< Empty if there is no telling.
    const SourceLine* source;
    std::size_t column;
  };

  std::optional<Slip> misprint;
  bool is_legible = true;    ///< If not, it has only its misprint.
  Address displacement = 0;  ///< From where the code is to run, to where it is loaded.
};

struct AssemblerListing {
  struct Lack {
    std::size_t line;
    std::string cause;
  };

  std::vector<PrintedRow> rows = {};
  bool is_hexadecimal = false;  ///< Its addresses.
  bool is_generated = false;    ///< It is just as an assembler wrote it.
  bool has_zilog_syntax = true;
  std::optional<Lack> lack = {};  ///< Why the code cannot be had from it, although it may have no mistake.

  /// In the listing's own base.
  std::string spell(Address address) const;
};

/// Reads even the rows that code_of() would refuse. The result points into them.
AssemblerListing proofread_listing(std::string_view name, std::span<const SourceLine> rows);
Code code_of(std::string_view name, const AssemblerListing& listing);

Code read_assembler_listing(std::string_view name, std::span<const SourceLine> rows);

/// Whether it is an assembler's listing of either kind, and not one of BASIC.
bool is_assembler_listing(std::span<const SourceLine> rows);
/// Whether the rows are just as an assembler wrote them.
bool is_assemblers_own(std::span<const SourceLine> rows);

/// The base of a printed listing is the one in which more addresses advance by the bytes on their rows. Where
/// that settles nothing, four digits are hex and five are decimal.
bool has_hex_addresses(std::span<const SourceLine> rows);

}  // namespace typein
