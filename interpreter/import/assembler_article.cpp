#include "import/assembler_article.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "formats/code_builder.hpp"
#include "import/mnemonics.hpp"

namespace typein {
namespace {

using Words = std::span<const std::string_view>;

/// Whether a word is made of those digits. Beside a real one, a letter that looks like a digit passes, so
/// that the misprint is reported and its row is not lost.
bool is_made_of(std::string_view word, std::string_view digits) {
  const bool has_digit = std::ranges::any_of(word, is_digit);
  return !word.empty() &&
         std::ranges::all_of(word, [&](char c) { return digits.find(has_digit ? as_digit(c) : c) != npos; });
}

bool is_hex(std::string_view word) {
  return word == ".." || (word.size() % 2 == 0 && is_made_of(word, "0123456789ABCDEFabcdef"));
}

std::optional<unsigned> address_in(std::string_view word) {
  if (word.size() > 5 || !is_made_of(word, "0123456789")) return std::nullopt;
  return leading_number(as_digits(word).value_or(""));
}

/// Finds the rows of a listing among words, by the shape `address hex [label] mnemonic [operands]`.
class RowFinder {
 public:
  RowFinder(std::string_view name, std::string_view article) : name_(std::string(name)) {
    for (const CodeLine& line : code_lines_of(name, article)) {
      for (std::string_view rest = line.text; !rest.empty(); rest = trim(rest.substr(words_.back().size()))) {
        if (words_.size() == most_words) line.fail("an article may have no more than a million words");
        words_.push_back(rest.substr(0, rest.find_first_of(" \t\r")));
        lines_.push_back(static_cast<int>(line.number));
      }
    }
  }

  std::vector<SourceLine> find(bool with_origins) const {
    constexpr std::size_t shortest_listing = 3;
    std::vector<SourceLine> rows;
    constexpr std::size_t most_words_in_a_row = 30;
    std::optional<std::size_t> expected;  // The address after the last row that was kept.
    std::size_t last_end = 0;
    for (std::size_t at = 0; at < words_.size(); ++at) {
      std::vector<SourceLine> run;
      std::size_t end = at;
      std::optional<std::size_t> next = expected;
      while (const std::optional<Shape> shape = shape_at(end, next, !run.empty())) {
        run.push_back({name_, lines_[end], text_of(end, *shape)});
        next = address_in(word(end)).value_or(0) + joined(end + 1, shape->label, "").size() / 2;
        end = shape->end;
      }
      if (run.empty()) continue;
      const unsigned address = address_in(word(at)).value_or(0);
      const std::size_t slack = at - last_end <= most_words_in_a_row ? longest_lost_row : 0;
      const bool follows_on = expected && address >= *expected && address <= *expected + slack;
      if (run.size() < shortest_listing && !follows_on) continue;
      if (with_origins && !follows_on)
        rows.push_back({name_, lines_[at], fmt::format("{0} ORG {0}", address)});
      rows.insert(rows.end(), run.begin(), run.end());
      expected = next;
      last_end = end;
      at = end - 1;
    }
    return rows;
  }

 private:
  static constexpr std::size_t most_words = 1'000'000;

  /// Where each column starts. One that is missing starts where the next does.
  struct Shape {
    std::size_t label;
    std::size_t mnemonic;
    std::size_t end;
  };

  std::string_view word(std::size_t at) const { return at < words_.size() ? words_[at] : ""; }
  bool on_same_line(std::size_t at) const { return at < words_.size() && lines_[at] == lines_[at - 1]; }

  std::string joined(std::size_t first, std::size_t end, std::string_view separator = " ") const {
    return fmt::to_string(fmt::join(Words(words_).subspan(first, end - first), separator));
  }

  std::string text_of(std::size_t at, const Shape& shape) const {
    const std::string text = fmt::format("{} {:8} {:6} {:4} {}", word(at), joined(at + 1, shape.label, ""),
                                         joined(shape.label, shape.mnemonic), word(shape.mnemonic),
                                         joined(shape.mnemonic + 1, shape.end));
    return std::string(trim(text));
  }

  /// The columns up to the mnemonic. Inside a listing a misprint is let through, to be reported later.
  std::optional<Shape> head_at(std::size_t at, bool in_listing) const {
    if (!address_in(word(at))) return std::nullopt;
    if (is_listed(word(at + 1), " ORG ENT ")) return Shape{at + 1, at + 1, at + 2};
    if (is_listed(word(at + 2), " EQU DEFL ")) return Shape{at + 1, at + 2, at + 3};
    if (!is_hex(word(at + 1)) && !in_listing) return std::nullopt;
    std::size_t label = at + 2;
    const auto is_byte = [&](std::size_t index) { return word(index).size() == 2 && is_hex(word(index)); };
    while (label < at + 5 && is_byte(label - 1) && is_byte(label) && !is_mnemonic(word(label))) ++label;
    const bool is_jump = is_listed(word(label), " CALL DJNZ JP JR DEFW DW RET ");
    if (!is_jump && is_mnemonic(word(label + 1)) && on_same_line(label + 1))
      return Shape{label, label + 1, label + 2};
    return is_mnemonic(word(label)) ? std::optional(Shape{label, label, label + 1}) : std::nullopt;
  }

  /// The start of the next row, if that is within so many words, or else the end of the line if that is.
  std::optional<std::size_t> next_row(std::size_t at, std::size_t reach) const {
    for (const std::size_t limit = at + reach; at <= limit; ++at) {
      if (!on_same_line(at) || head_at(at, false)) return at;
    }
    return std::nullopt;
  }

  std::size_t after_operands(std::size_t mnemonic) const {
    std::size_t at = mnemonic + 1;
    const bool takes_none = is_listed(word(mnemonic),
                                      " CCF CPD CPDR CPI CPIR CPL DAA DI EI END EXX HALT IND INDR INI INIR "
                                      "LDD LDDR LDI LDIR NEG NOP OTDR OTIR"
                                      " OUTD OUTI RETI RETN RLA RLCA RLD RRA RRCA RRD SCF ");
    if (takes_none || (is_listed(word(mnemonic), " RET ") && !is_listed(word(at), " Z NZ C NC PO PE P M ")))
      return at;
    for (bool quoted = false, more = true; more && on_same_line(at); ++at) {
      quoted = quoted != (std::ranges::count(word(at), '"') % 2 != 0);
      more = quoted || word(at).ends_with(',') || word(at + 1).starts_with(',');
    }
    return at;
  }

  std::optional<Shape> shape_at(std::size_t at, std::optional<std::size_t> expected, bool in_listing) const {
    constexpr std::size_t longest_instruction = 3;
    constexpr std::size_t longest_comment = 24;
    if (!address_in(word(at))) return std::nullopt;
    const bool is_due = in_listing && address_in(word(at)) == expected;
    std::optional<Shape> shape = head_at(at, is_due);
    if (!shape) {
      const auto end = is_due && is_hex(word(at + 1)) && on_same_line(at + 2)
                           ? next_row(at + 3, longest_instruction)
                           : std::nullopt;
      return end ? std::optional(Shape{at + 2, at + 2, *end}) : std::nullopt;
    }
    shape->end = after_operands(shape->mnemonic);
    if (word(shape->end).starts_with(';') || word(shape->end - 1).find(';') != npos) {
      shape->end = next_row(shape->end, longest_comment).value_or(shape->end);
    }
    return shape;
  }

  FileName name_;
  std::vector<std::string_view> words_;
  std::vector<int> lines_;  ///< Of each word.
};

}  // namespace

std::vector<SourceLine> find_assembler_rows(const std::string& name, std::string_view article,
                                            bool with_origins) {
  return RowFinder(name, article).find(with_origins);
}

}  // namespace typein
