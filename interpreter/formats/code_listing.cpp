#include "formats/code_listing.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "formats/code_builder.hpp"

namespace typein {
namespace {

using RowMark = ListedLine::Mark;

constexpr std::string_view decimal_digits = "0123456789";

/// Fewer characters, or none, past the end of the row.
std::string_view columns(std::string_view row, std::size_t first, std::size_t end = npos) {
  return row.substr(std::min(first, row.size()), end - first);
}

std::optional<Address> four_hex_digits(std::string_view row, std::size_t at) {
  const std::string_view digits = columns(row, at, at + 4);
  return digits.size() == 4 ? number_in<Address>(digits, 16) : std::nullopt;
}

/// Such as `01 2A 00`, or `00 00 00...` for a block. Gives whether the column holds nothing else.
bool read_hex_column(std::string_view column, ListedLine& line) {
  for (column = trim(column); !column.empty(); column = trim_front(column)) {
    if (column == "...") return line.mark = RowMark::Repeats, true;
    if (column.starts_with("0x")) column.remove_prefix(2);
    if (column.starts_with("..")) {
      line.strings.push_back(line.bytes.size());
    } else if (const auto byte = number_in<std::uint8_t>(column.substr(0, 2), 16);
               byte && column.size() > 1) {
      line.bytes += static_cast<char>(*byte);
    } else {
      return false;
    }
    column.remove_prefix(2);
  }
  return true;
}

// ---- z80asm -l: `8000 01 2a 00<tab>start: ld bc,42` ----

std::optional<ListedLine> read_z80asm(std::string_view row) {
  const std::size_t tab = row.find('\t');
  ListedLine line{.address = four_hex_digits(row, 0), .source = columns(row, tab)};
  if (!line.address || !read_hex_column(columns(row.substr(0, tab), 4), line)) return std::nullopt;
  return line;
}

bool is_z80asm(std::string_view row) {
  // A heading in Markdown may start so too, but names no file.
  return (row.starts_with("# File ") && row.find('.') != npos) || row.starts_with("# End of file ");
}

// ---- pasmo -d: `8000:012A00<tab>LD BC, 002A` ----

std::optional<ListedLine> read_pasmo(std::string_view row) {
  constexpr std::string_view label = "\t\tlabel ";
  if (row.starts_with("ERROR")) return ListedLine{.source = row, .mark = RowMark::Error};
  if (row.starts_with("\t\tORG ") || row.starts_with("\t\tINCBIN ")) return ListedLine{.source = row};
  const std::size_t tab = row.find('\t');
  ListedLine line{.address = four_hex_digits(row, 0), .source = columns(row, tab)};
  if (!line.address || columns(row, 4, 5) != ":" || !read_hex_column(columns(row.substr(0, tab), 5), line))
    return std::nullopt;
  if (line.source.starts_with(label)) line.source.remove_prefix(label.size());
  return line;
}

bool is_pasmo(std::string_view row) {
  return (columns(row, 4, 5) == ":" && is_alphanumeric(row.size() > 5 ? row[5] : 0) &&
          row.find('\t') != npos && read_pasmo(row)) ||
         (row.starts_with("Emiting ") && row.find(" from ") != npos);
}

// ---- sjasmplus --lst: `12+   8000 01 2A 00     start: ld bc,42` ----

std::optional<ListedLine> read_sjasmplus(std::string_view row) {
  constexpr std::size_t macro_column = 23;
  const std::string_view number = trim_front(row, " ");
  const std::string_view after_number = trim_front(number, decimal_digits);
  const std::size_t address_column = row.size() - trim_front(after_number, "+ ").size();
  if (number == after_number || (address_column != 6 && address_column != 7)) {
    if (row.find("): error: ") == npos) return std::nullopt;
    return ListedLine{.source = row, .mark = RowMark::Error};
  }
  ListedLine line{.address = four_hex_digits(row, address_column), .source = columns(row, macro_column + 1)};
  const std::string_view hex = columns(row, address_column + 4, macro_column);
  if (!line.address || (!hex.empty() && hex[0] != ' ') || !read_hex_column(hex, line)) return std::nullopt;
  return line;
}

bool is_sjasmplus(std::string_view row) {
  if (row.starts_with("# file opened: ")) return true;
  // A printed listing's address and hex would fit the same columns, but have no bytes in spaced pairs after
  // them.
  const std::optional<ListedLine> line = read_sjasmplus(row);
  const std::size_t hex = row.size() > 6 && row[6] == ' ' ? 12 : 11;
  return line && line->bytes.size() > 1 && !line->source.empty() && row[hex] != ' ' && row[hex + 2] == ' ';
}

// ---- zmac: `  12:    0+10<tab>8000  012A00  <tab>start: ld bc,42` ----

std::optional<ListedLine> read_zmac(std::string_view row) {
  const std::size_t tab = row.find('\t');
  if (row.size() > 2 && row[1] == ' ' && is_upper(row[0]) && row.ends_with(" error"))
    return ListedLine{.source = row, .mark = RowMark::Error};
  const std::string_view code = columns(row, tab == npos ? tab : tab + 1);
  ListedLine line;
  if (tab == 0) return read_hex_column(code, line) ? std::optional(line) : std::nullopt;
  if (!trim_front(trim_front(row, " "), decimal_digits).starts_with(':')) return std::nullopt;
  if (code.starts_with("\t\t\t")) return ListedLine{.source = code.substr(3)};
  const std::size_t end = std::min(code.find('\t'), code.size());
  line = {.address = four_hex_digits(code, 0), .source = columns(code, end + 1)};
  std::string_view hex = columns(code.substr(0, end), 6);
  // A block is shown as `8000 .. 8009 FF`.
  if (columns(code, 4, 8) == " .. ") hex = columns(hex, 6), line.mark = RowMark::Repeats;
  if (columns(code, 4, 5).find_first_of("'\"!") == 0) line.mark = RowMark::Relocatable;
  return line.address && read_hex_column(hex, line) ? std::optional(line) : std::nullopt;
}

bool is_zmac(std::string_view row) {
  const std::optional<ListedLine> line = read_zmac(row);
  return line && line->address && columns(row, row.find('\t') + 5).starts_with("  ") && !line->bytes.empty();
}

// ---- sdasz80: `   8000 01 2A 00      [10]   12 start: ld bc,#42` ----

/// Releases with addresses of six or eight digits have eight more columns before the source.
std::size_t sdas_source_column(std::string_view row) {
  const auto follows_number = [&](std::size_t column) {
    const std::string_view number = columns(row, column - 6, column);
    return number.size() >= 5 && is_digit(number[4]) && number_in<unsigned>(trim(number)) &&
           columns(number, 5).find_first_not_of(' ') == npos;
  };
  return follows_number(32) ? 32 : follows_number(40) ? 40 : npos;
}

std::optional<ListedLine> read_sdas(std::string_view row) {
  constexpr std::size_t last_address_column = 6;
  const std::size_t source = sdas_source_column(row);
  ListedLine line{.source = columns(row, source)};
  std::string code(row.substr(0, source == npos ? npos : std::min(source - 6, row.find('['))));
  const std::size_t first = code.find_first_not_of(' ');
  if (first <= last_address_column) {
    const std::size_t end = std::min(code.find(' ', first), code.size());
    line.address = number_in<Address>(std::string_view(code).substr(first, end - first), 16);
    if (!line.address || end < first + 4 || source == npos) return std::nullopt;
    code.erase(0, end);
  } else if (source != npos) {
    return line;  // Any number there is the value of a symbol.
  }
  const auto is_relocation = [](char c) { return c >= 'p' && c <= 's'; };
  if (std::ranges::any_of(code, is_relocation)) line.mark = RowMark::Relocatable;
  std::ranges::replace_if(code, is_relocation, ' ');
  return read_hex_column(code, line) ? std::optional(line) : std::nullopt;
}

bool is_sdas(std::string_view row) {
  return trim_front(columns(row, sdas_source_column(row))).starts_with(".area") && read_sdas(row);
}

constexpr auto listing_layouts = std::to_array<ListingLayout>({
    {.read = read_z80asm, .is_telltale = is_z80asm, .opening = "# File ", .closing = "# End of file "},
    {.read = read_sjasmplus,
     .is_telltale = is_sjasmplus,
     .opening = "# file opened: ",
     .closing = "# file closed: "},
    {.read = read_pasmo, .is_telltale = is_pasmo},
    {.read = read_zmac, .is_telltale = is_zmac, .shows_operands = true},
    {.read = read_sdas, .is_telltale = is_sdas, .shows_operands = true, .has_zilog_syntax = false},
});

}  // namespace

const ListingLayout* layout_of(std::span<const std::string_view> rows) {
  for (const std::string_view row : rows) {
    for (const ListingLayout& layout : listing_layouts) {
      if (layout.is_telltale(row)) return &layout;
    }
  }
  return nullptr;
}

}  // namespace typein
