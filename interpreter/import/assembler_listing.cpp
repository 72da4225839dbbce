#include "import/assembler_listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/code_builder.hpp"
#include "import/assembler_source.hpp"
#include "import/generated_listing.hpp"
#include "import/mnemonics.hpp"

namespace typein {
namespace {

using Words = std::span<const std::string_view>;

/// A word that does not belong in its column.
struct Misprint {
  std::string_view word;
  std::string_view wanted;

  std::string cause() const { return fmt::format("`{}` is not {}", word, wanted); }
};

/// The digits of an address that is marked as hex, or else nothing.
std::optional<std::string_view> marked_hex(std::string_view word) {
  if (word.ends_with('H') || word.ends_with('h')) return word.substr(0, word.size() - 1);
  if (word.starts_with("0x")) return word.substr(2);
  return word.find_first_of("#$&") == 0 ? std::optional(word.substr(1)) : std::nullopt;
}

std::optional<Address> printed_address(std::string_view word, bool is_hexadecimal) {
  if (word.ends_with(':')) word.remove_suffix(1);
  if (const std::optional<std::string_view> digits = marked_hex(word)) return number_in<Address>(*digits, 16);
  // Five digits are too many for hex, unless the first is a zero.
  const std::optional<Address> hex = is_hexadecimal ? number_in<Address>(word, 16) : std::nullopt;
  return hex ? hex : number_in<Address>(word);
}

/// A label may be spelled like a mnemonic, as in `END LD A,1`, and so may an operand, as in `JP END`.
bool starts_with_label(Words words) {
  if (words.empty()) return false;
  if (words[0].ends_with(':')) return true;
  if (words.size() < 2 || !is_mnemonic(words[1])) return false;
  return words.size() > 2 || !is_listed(words[0], " CALL DJNZ JP JR DEFW DW ");
}

bool lacks_hex_column(Words words) {
  if (words.empty() || makes_no_bytes(words[0]) || words[0].ends_with(':')) return true;
  if (is_listed(words[0], " DEFS DS ")) return true;
  return words.size() > 2 &&
         is_listed(words[1],
                   from_hex(words[0]) || words[0] == ".." ? " EQU DEFL ORG " : " EQU DEFL ORG DEFS DS ");
}

/// As in `8000 00100 ORG 8000H`, where a number of five digits can be no bytes.
bool has_only_line_number(Words words) {
  return words.size() > 1 && words[0].size() == 5 && number_in<unsigned>(words[0]) &&
         lacks_hex_column(words.subspan(1));
}

/// Whether the second word is a further byte, as in `3E 08`, rather than a short label or the directive DB.
bool hex_continues(Words words) {
  return words.size() > 1 && words[0].size() == 2 && words[1].size() == 2 &&
         words[1].data() == words[0].data() + 3 && from_hex(words[1]) &&
         (!is_mnemonic(words[1]) || std::ranges::any_of(words.subspan(2), is_mnemonic));
}

/// Takes the hex column off the front of the words.
std::string take_bytes(Words& words) {
  std::string bytes;
  for (bool more = !lacks_hex_column(words); more; words = words.subspan(1)) {
    const std::optional<std::string> part = words[0] == ".." ? "" : from_hex(words[0]);
    if (!part) throw Misprint{words[0], "pairs of hex digits"};
    bytes += *part;
    more = hex_continues(words);
  }
  return bytes;
}

/// Some assemblers number the lines of the source, after the hex.
void skip_line_number(Words& words) {
  if (words.size() > 1 && number_in<unsigned>(words[0])) words = words.subspan(1);
}

/// Throws Misprint.
Code::Row row_of(std::size_t line, Words words, bool is_hexadecimal) {
  Code::Row row;
  row.line = line;
  const std::optional<Address> address = printed_address(words[0], is_hexadecimal);
  if (!address)
    throw Misprint{words[0],
                   is_hexadecimal ? "a hex address from 0 to FFFF" : "a decimal address from 0 to 65535"};
  row.address = *address;
  words = words.subspan(1);
  if (has_only_line_number(words)) {
    words = words.subspan(1);
  } else {
    row.bytes = take_bytes(words);
    skip_line_number(words);
  }
  if (starts_with_label(words)) {
    row.label = words[0].substr(0, words[0].find(':'));
    words = words.subspan(1);
  }
  if (words.empty()) return row;
  row.mnemonic.assign(words.front().data(), words.back().data() + words.back().size());
  if (is_listed(words[0], " EQU DEFL ORG ")) row.bytes.clear();  // Some assemblers show the value there.
  return row;
}

/// Takes letters for the digits that they look like, in each word that is refused.
PrintedRow proofread(const SourceLine& source, bool is_hexadecimal) {
  PrintedRow row;
  for (std::string text = source.text;;) {
    try {
      static_cast<Code::Row&>(row) = row_of(source.row, source_words(text), is_hexadecimal);
      return row;
    } catch (const Misprint& misprint) {
      const std::size_t column = misprint.word.data() - text.data();
      std::string meant(misprint.word);
      std::ranges::transform(meant, meant.begin(), as_digit);
      row.is_legible = meant != misprint.word && (from_hex(meant) || as_digits(meant));
      if (!row.is_legible) {
        row.misprint = {misprint.cause(), "", &source, column};
        return row;
      }
      if (!row.misprint) row.misprint = {misprint.cause(), meant, &source, column};
      text.replace(column, meant.size(), meant);
    }
  }
}

/// The bytes of a long DEFM run on over rows of their own, which need have no address.
bool continue_data(PrintedRow& data, const PrintedRow& row, Words words, std::size_t address_width) {
  const std::size_t due = data.address + data.bytes.size();
  if (!row.misprint && row.mnemonic.empty() && row.label.empty() && row.address == due)
    return data.bytes += row.bytes, true;
  const std::optional<std::string> bytes = from_hex(fmt::to_string(fmt::join(words, "")));
  if (!bytes || (words.size() > 1 && words[0].size() == address_width)) return false;
  return data.bytes += *bytes, true;
}

/// Many assemblers show only the first few bytes of an item of data. The address below tells of that.
void complete_data(AssemblerListing& listing) {
  for (auto row = listing.rows.begin(); row != listing.rows.end(); ++row) {
    const Instruction data(row->mnemonic);
    if (data.item_size() == 0) continue;
    const bool is_last = row + 1 == listing.rows.end() || Instruction(row[1].mnemonic).takes_no_room();
    const std::size_t room = (is_last ? Memory::size : std::max(row[1].address, row->address)) - row->address;
    const std::size_t size = data.least_size();
    if (row->bytes.size() >= size || size > room) continue;
    const std::optional<std::string> whole = data.literal_bytes();
    if (whole && whole->starts_with(row->bytes)) {
      row->bytes = *whole;
    } else if (!listing.lack) {
      listing.lack = {row->line,
                      fmt::format("the hex has only {} of this row's {} bytes", row->bytes.size(), size)};
    }
  }
}

AssemblerListing proofread_printed(std::span<const SourceLine> sources) {
  AssemblerListing listing{.is_hexadecimal = has_hex_addresses(sources)};
  listing.rows.reserve(sources.size());
  std::optional<std::size_t> width_above;  // Of the address above, if that row is data.
  for (const SourceLine& source : sources) {
    const std::vector<std::string_view> words = source_words(source.text);
    if (words.empty()) continue;
    PrintedRow row = proofread(source, listing.is_hexadecimal);
    if (width_above && continue_data(listing.rows.back(), row, words, *width_above)) continue;
    width_above = Instruction(row.mnemonic).item_size() > 0 ? std::optional(words[0].size()) : std::nullopt;
    listing.rows.push_back(std::move(row));
  }
  complete_data(listing);
  return listing;
}

const ListingLayout* layout_in(std::span<const SourceLine> rows) {
  std::vector<std::string_view> texts(rows.size());
  std::ranges::transform(rows, texts.begin(), &SourceLine::text);
  return layout_of(texts);
}

/// The size of a row's hex column, if it can be read.
std::optional<std::size_t> bytes_in(Words words) {
  try {
    words = words.subspan(1);
    return has_only_line_number(words) ? 0 : take_bytes(words).size();
  } catch (const Misprint&) {
    return std::nullopt;
  }
}

}  // namespace

std::string AssemblerListing::spell(Address address) const {
  return is_hexadecimal ? fmt::format("{:04X}", address) : std::to_string(address);
}

bool has_hex_addresses(std::span<const SourceLine> rows) {
  struct Base {
    std::optional<std::size_t> due;
    int steps = 0;  ///< Rows that are where the bytes above lead.
    int addresses = 0;
  };
  std::array<Base, 2> bases;  // Decimal and hex.
  int lead_of_four_digits = 0;
  for (const SourceLine& row : rows) {
    const std::vector<std::string_view> words = source_words(row.text);
    const std::size_t size = words.empty() ? 0 : bytes_in(words).value_or(0);
    if (size == 0) continue;
    const std::string_view word = trim_back(words[0], ":");
    lead_of_four_digits += word.size() == 4 || marked_hex(word) ? 1 : -1;
    for (const bool is_hexadecimal : {false, true}) {
      Base& base = bases[is_hexadecimal ? 1 : 0];
      const std::optional<Address> address = printed_address(word, is_hexadecimal);
      base.addresses += address ? 1 : 0;
      base.steps += address && address == base.due ? 1 : 0;
      base.due = address ? std::optional(*address + size) : std::nullopt;
    }
  }
  const auto& [decimal, hex] = bases;
  if (hex.steps != decimal.steps) return hex.steps > decimal.steps;
  return lead_of_four_digits > 0 || hex.addresses > decimal.addresses;
}

bool is_assemblers_own(std::span<const SourceLine> rows) { return layout_in(rows) != nullptr; }

bool is_assembler_listing(std::span<const SourceLine> rows) {
  std::ptrdiff_t lead = 0;
  for (const SourceLine& row : rows) {
    const std::vector<std::string_view> words = source_words(row.text);
    // Comments, directives, labels and the rest of long data count for neither. END is BASIC too.
    if (std::ranges::all_of(words, [](std::string_view word) { return from_hex(word).has_value(); }))
      continue;
    const Words rest = Words(words).subspan(1);
    const bool has_address = printed_address(words[0], true).has_value();
    if (has_address && (lacks_hex_column(rest) || has_only_line_number(rest))) continue;
    lead += has_address && from_hex(rest[0]) ? 1 : -1;
  }
  return lead > 0 || is_assemblers_own(rows);
}

AssemblerListing proofread_listing(std::string_view name, std::span<const SourceLine> rows) {
  const ListingLayout* layout = layout_in(rows);
  return layout != nullptr ? read_generated_listing(name, rows, *layout) : proofread_printed(rows);
}

Code code_of(std::string_view name, const AssemblerListing& listing) {
  CodeBuilder builder;
  for (const PrintedRow& row : listing.rows) {
    if (row.misprint)
      CodeLine{name, static_cast<std::size_t>(row.misprint->source->row), {}}.fail(row.misprint->cause);
    if (listing.lack) continue;
    builder.code.rows.push_back(row);
    builder.place({name, row.line, {}}, row.address + row.displacement, row.bytes);
    if (!row.label.empty()) builder.code.labels.emplace(row.address, row.label);
  }
  if (listing.lack) CodeLine{name, listing.lack->line, {}}.fail(listing.lack->cause);
  return builder.finish(name);
}

Code read_assembler_listing(std::string_view name, std::span<const SourceLine> rows) {
  return code_of(name, proofread_listing(name, rows));
}

}  // namespace typein
