#include "import/assembler_article.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "formats/code_builder.hpp"
#include "import/assembler_listing.hpp"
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

std::optional<unsigned> decimal_address(std::string_view word) {
  if (word.size() > 5 || !is_made_of(word, "0123456789")) return std::nullopt;
  return leading_number(as_digits(word).value_or(""));
}

std::optional<unsigned> hex_address(std::string_view word) {
  std::string digits(trim_back(trim_front(word, "#$&"), "Hh:"));
  if (digits.size() != 4 || !is_hex(digits)) return std::nullopt;
  std::ranges::transform(digits, digits.begin(), as_digit);
  return number_in<unsigned>(digits, 16);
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

  std::vector<SourceLine> find(bool with_origins) {
    constexpr std::size_t shortest_listing = 3;
    constexpr std::size_t most_words_in_a_row = 30;
    std::vector<SourceLine> rows;
    Run last;  // That was kept.
    const auto follows_on = [&](const Run& run) {
      const std::size_t slack = run.start - last.end <= most_words_in_a_row ? longest_lost_row : 0;
      return last.next && run.is_hexadecimal == last.is_hexadecimal && run.address >= *last.next &&
             run.address <= *last.next + slack;
    };
    const auto is_listing = [&](const Run& run) {
      return run.rows.size() >= shortest_listing || (!run.rows.empty() && follows_on(run));
    };
    std::size_t decimal_end = 0;  // Of a run that could have been hex, and was not.
    for (std::size_t at = 0; at < words_.size(); ++at) {
      Run run = at < decimal_end ? Run{} : run_at(at, last.next, true);
      const bool may_be_hex = is_listing(run);
      if (!may_be_hex || !(follows_on(run) || has_hex_addresses(run.rows))) {
        if (may_be_hex) decimal_end = run.end;
        run = run_at(at, last.next, false);
      }
      if (!is_listing(run)) continue;
      if (with_origins && !follows_on(run)) {
        rows.push_back({name_, lines_[at],
                        run.is_hexadecimal ? fmt::format("{0:04X} ORG {0:04X}", run.address)
                                           : fmt::format("{0} ORG {0}", run.address)});
      }
      std::ranges::move(run.rows, std::back_inserter(rows));
      last = std::move(run);
      at = last.end - 1;
    }
    return rows;
  }

 private:
  static constexpr std::size_t most_words = 1'000'000;

  /// Rows with nothing between them.
  struct Run {
    bool is_hexadecimal = false;
    std::size_t start = 0;  ///< In words.
    std::size_t end = 0;
    unsigned address = 0;
    std::optional<std::size_t> next = {};  ///< The address after it.
    std::vector<SourceLine> rows = {};
  };

  Run run_at(std::size_t at, std::optional<std::size_t> expected, bool is_hexadecimal) {
    address_in_ = is_hexadecimal ? hex_address : decimal_address;
    is_numbered_ = false;
    Run run{is_hexadecimal, at, at, address_in_(word(at)).value_or(0), expected};
    while (const std::optional<Shape> shape = shape_at(run.end, run.next, !run.rows.empty())) {
      run.rows.push_back({name_, lines_[run.end], text_of(run.end, *shape)});
      run.next = address_in_(word(run.end)).value_or(0) + joined(run.end + 1, shape->hex_end, "").size() / 2;
      run.end = shape->end;
      is_numbered_ = is_numbered_ || shape->hex_end != shape->label;
    }
    return run;
  }

  /// Where each column starts. One that is missing starts where the next does.
  struct Shape {
    std::size_t hex_end;  ///< A line number may follow.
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
    const std::size_t operands = std::min(shape.mnemonic + 1, shape.end);
    const std::string text = fmt::format("{} {:8} {:6} {:4} {}", word(at), joined(at + 1, shape.hex_end, ""),
                                         joined(shape.label, shape.mnemonic),
                                         joined(shape.mnemonic, operands), joined(operands, shape.end));
    return std::string(trim(text));
  }

  /// The columns up to the mnemonic. Inside a listing a misprint is let through, to be reported later.
  std::optional<Shape> head_at(std::size_t at, bool in_listing) const {
    if (!address_in_(word(at))) return std::nullopt;
    if (is_listed(word(at + 1), " ORG ENT ")) return Shape{at + 1, at + 1, at + 1, at + 2};
    if (is_listed(word(at + 2), " EQU DEFL ")) return Shape{at + 1, at + 1, at + 2, at + 3};
    if (!is_hex(word(at + 1)) && !in_listing) return std::nullopt;
    std::size_t label = at + 2;
    const auto is_byte = [&](std::size_t index) { return word(index).size() == 2 && is_hex(word(index)); };
    while (label < at + 5 && is_byte(label - 1) && is_byte(label) && !is_mnemonic(word(label))) ++label;
    // A line number of two digits looks like one more byte.
    if (is_numbered_ && label > at + 2 && !number_in<unsigned>(word(label))) --label;
    const std::size_t hex_end = label;
    if (address_in_ == hex_address && number_in<unsigned>(word(label)) && on_same_line(label) &&
        on_same_line(label + 1))
      ++label;
    const bool is_jump = is_listed(word(label), " CALL DJNZ JP JR DEFW DW RET ");
    if (!is_jump && is_mnemonic(word(label + 1)) && on_same_line(label + 1))
      return Shape{hex_end, label, label + 1, label + 2};
    return is_mnemonic(word(label)) ? std::optional(Shape{hex_end, label, label, label + 1}) : std::nullopt;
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
    if (!address_in_(word(at))) return std::nullopt;
    const bool is_due = in_listing && address_in_(word(at)) == expected;
    std::optional<Shape> shape = head_at(at, is_due);
    // The rest of a long DEFM.
    if (!shape && is_due && is_hex(word(at + 1)) && on_same_line(at + 1)) {
      std::size_t end = at + 2;
      while (on_same_line(end) && word(end).size() == 2 && is_hex(word(end))) ++end;
      if (!on_same_line(end)) return Shape{end, end, end, end};
    }
    if (!shape) {
      const auto end = is_due && is_hex(word(at + 1)) && on_same_line(at + 2)
                           ? next_row(at + 3, longest_instruction)
                           : std::nullopt;
      return end ? std::optional(Shape{at + 2, at + 2, at + 2, *end}) : std::nullopt;
    }
    shape->end = after_operands(shape->mnemonic);
    if (word(shape->end).starts_with(';') || word(shape->end - 1).find(';') != npos) {
      shape->end = next_row(shape->end, longest_comment).value_or(shape->end);
    }
    return shape;
  }

  FileName name_;
  // Of the run that is being read.
  std::optional<unsigned> (*address_in_)(std::string_view) = nullptr;
  bool is_numbered_ = false;  ///< Its rows have line numbers after their hex.
  std::vector<std::string_view> words_;
  std::vector<int> lines_;  ///< Of each word.
};

}  // namespace

std::vector<SourceLine> find_assembler_rows(const std::string& name, std::string_view article,
                                            bool with_origins) {
  return RowFinder(name, article).find(with_origins);
}

}  // namespace typein
