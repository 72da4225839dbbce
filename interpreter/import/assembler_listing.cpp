#include "import/assembler_listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/code_builder.hpp"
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

/// The words before any comment. A semicolon in quotes starts none, but the quote of AF' opens nothing.
std::vector<std::string_view> words_of(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ';') {
      text = text.substr(0, i);
    } else if (text[i] == '"' || (text[i] == '\'' && (i < 2 || !is_listed(text.substr(i - 2, 2), " AF ")))) {
      i = std::min(text.find(text[i], i + 1), text.size());
    }
  }
  std::vector<std::string_view> words;
  for (text = trim(text, " \t\r\f"); !text.empty();
       text = trim(text.substr(words.back().size()), " \t\r\f")) {
    words.push_back(text.substr(0, text.find_first_of(" \t\r\f")));
  }
  return words;
}

Address address_of(std::string_view word) {
  if (const auto address = number_in<Address>(word)) return *address;
  throw Misprint{word, "a decimal address from 0 to 65535"};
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
  return words.size() > 2 && is_listed(words[1], " EQU DEFL ORG ");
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

/// Throws Misprint.
Code::Row row_of(std::size_t line, Words words) {
  Code::Row row;
  row.line = line;
  row.address = address_of(words[0]);
  words = words.subspan(1);
  row.bytes = take_bytes(words);
  if (starts_with_label(words)) {
    row.label = words[0].substr(0, words[0].find(':'));
    words = words.subspan(1);
  }
  if (words.empty()) return row;
  row.mnemonic.assign(words.front().data(), words.back().data() + words.back().size());
  if (is_listed(words[0], " EQU DEFL ORG ")) row.bytes.clear();  // Some assemblers show the value there.
  return row;
}

void add_row(CodeBuilder& builder, const CodeLine& line) {
  const std::vector<std::string_view> words = words_of(line.text);
  if (words.empty()) return;
  try {
    const Code::Row& row = builder.code.rows.emplace_back(row_of(line.number, words));
    builder.place(line, row.address, row.bytes);
    if (!row.label.empty()) builder.code.labels.emplace(row.address, row.label);
  } catch (const Misprint& misprint) {
    line.fail(misprint.cause());
  }
}

/// Takes letters for the digits that they look like, in each word that is refused.
PrintedRow proofread(const SourceLine& source) {
  PrintedRow row;
  for (std::string text = source.text;;) {
    try {
      static_cast<Code::Row&>(row) = row_of(source.row, words_of(text));
      return row;
    } catch (const Misprint& misprint) {
      const std::size_t column = misprint.word.data() - text.data();
      const std::string cause = misprint.cause();
      std::string meant(misprint.word);
      std::ranges::transform(meant, meant.begin(), as_digit);
      row.is_legible = meant != misprint.word && (from_hex(meant) || as_digits(meant));
      if (!row.is_legible) {
        row.misprint = {cause, &source, column};
        return row;
      }
      if (!row.misprint) row.misprint = {fmt::format("{}; try `{}`", cause, meant), &source, column};
      text.replace(column, meant.size(), meant);
    }
  }
}

}  // namespace

Code read_assembler_listing(std::string_view name, std::string_view text) {
  CodeBuilder builder;
  for (const CodeLine& line : code_lines_of(name, text)) add_row(builder, line);
  return builder.finish(name);
}

Code read_assembler_listing(std::string_view name, std::span<const SourceLine> rows) {
  CodeBuilder builder;
  for (const SourceLine& row : rows) add_row(builder, {name, static_cast<std::size_t>(row.row), row.text});
  return builder.finish(name);
}

std::optional<PrintedRow> proofread_row(const SourceLine& source) {
  return words_of(source.text).empty() ? std::nullopt : std::optional(proofread(source));
}

}  // namespace typein
