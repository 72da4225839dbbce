#include "import/listing.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "base/rows.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "formats/code_builder.hpp"
#include "import/forum_markup.hpp"
#include "import/mnemonics.hpp"
#include "import/page_numbers.hpp"
#include "import/text.hpp"

namespace typein {
namespace {

using Rows = std::span<const SourceLine>;

constexpr std::size_t most_rows_in_a_line = 64;
/// Each way of joining rows is parsed, which for megabytes of rubbish would take minutes.
constexpr std::size_t most_parsed_bytes = std::size_t{16} << 20;

std::string_view after_number(std::string_view row) { return trim_front(trim_front(row), "0123456789"); }
bool follows_blank(Rows rows, std::size_t at) { return at > 0 && rows[at].row > rows[at - 1].row + 1; }

/// Whether a row has a number and then something that could start a statement.
bool looks_like_line(std::string_view row) {
  const std::string_view body = trim_front(after_number(row));
  if (!leading_number(row) || body.empty()) return false;
  return is_letter(body[0]) || std::string_view("?'\\\n").find(body[0]) != npos ||
         after_number(row).starts_with(" :");
}

/// How many words a row has, if three in a row are ordinary words and it has no assignment; otherwise 0.
std::size_t words_of_prose(std::string_view row) {
  if (row.find('=') != npos && row.size() < 100) return 0;
  std::size_t words = 0;
  int run = 0;
  bool is_prose = false;
  bool quoted = false;
  for (row = trim_front(row); !row.empty(); ++words) {
    const std::string_view word = first_word(row);
    const std::string_view letters = trim_back(word, ".,;:!?");
    const bool ordinary = std::ranges::any_of(letters, is_lower) &&
                          std::ranges::all_of(letters, [](char c) { return is_letter(c) || c == '\''; });
    quoted = quoted != ends_in_string(word);
    run = ordinary && !quoted ? run + 1 : 0;
    is_prose = is_prose || run == 3;
    row = trim_front(row.substr(word.size()));
  }
  return is_prose ? words : 0;
}

/// Such as `32770 CD0116 START CALL 5633`.
bool is_assembler_row(std::string_view row) {
  std::array<std::string_view, 4> words;
  for (std::string_view& word : words) {
    row = trim_front(row);
    word = first_word(row);
    row.remove_prefix(word.size());
  }
  return (from_hex(words[1]) && (is_mnemonic(words[2]) || is_mnemonic(words[3]))) ||
         is_listed(words[1], " ORG ENT ") || is_listed(words[2], " EQU DEFL ");
}

/// The width of the screen or printer that cut the rows wherever they reached its edge, or 0.
std::size_t cutting_width(Rows rows) {
  std::map<std::size_t, std::size_t> lengths;  // Of the rows that are continued.
  std::size_t continued = 0;
  for (std::size_t at = 1; at < rows.size(); ++at) {
    if (!leading_number(rows[at].text) && !follows_blank(rows, at))
      ++lengths[characters_in(rows[at - 1].text)], ++continued;
  }
  for (const auto& [width, full] : lengths) {
    if (lengths.contains(width + 1) && lengths.at(width + 1) * 4 >= full) continue;
    const bool is_usual = width == 32 || width == 40 || width == 64 || width == 72 || width == 80;
    // A blank at the edge has often been trimmed since.
    const std::size_t trimmed = lengths.contains(width - 1) ? lengths.at(width - 1) : 0;
    if ((full >= 3 || is_usual) && 3 * (full + trimmed) >= 2 * continued) return width;
  }
  return 0;
}

/// Gathers rows into lines. It parses only where the shape of the rows leaves a doubt.
class Joiner {
 public:
  Joiner(const Draft& draft, Interpreter& basic) : draft_(draft), rows_(draft.rows), basic_(basic) {
    listing_.changes = draft.changes;
    listing_.has_text = !rows_.empty();
    listing_.header = draft.header;
  }

  Listing read_program() && {
    std::size_t at = 0;
    while (at < rows_.size() && is_title(at)) ++at;
    for (int row = 0; at > 0 && row <= rows_[at - 1].row; ++row) {
      if (row >= rows_[0].row) listing_.changes.add("skipped the text above the program", row);
    }
    width_ = cutting_width(rows_.subspan(at));
    is_wrapped_ = !std::ranges::all_of(rows_.subspan(at), looks_like_line, &SourceLine::text);
    while (at < rows_.size()) at = keep(at, line_at(at, false).value_or(Line{rows_[at].text, at + 1}));
    return std::move(listing_);
  }

  Listing read_article() && {
    is_wrapped_ = true;
    width_ = cutting_width(rows_);
    std::vector<Doubtful> doubtful;
    std::optional<std::size_t> last_end;
    for (std::size_t at = 0; at < rows_.size();) {
      const SourceLine& row = rows_[at];
      std::optional<Line> line = looks_like_line(row.text) ? line_at(at, true) : std::nullopt;
      if (!line && looks_like_line(row.text) && parses(row.text)) line = {row.text, at + 1};
      if (line) {
        last_end = at = keep(at, *line);
        continue;
      }
      if (leading_number(row.text) || has_misread_number(at)) {
        doubtful.push_back({at, last_end == at, listing_.lines.size()});
      } else {
        listing_.changes.add("left out the prose");
      }
      ++at;
    }
    sort_out(doubtful);
    return std::move(listing_);
  }

 private:
  /// A row of an article that has a number, and does not parse.
  struct Doubtful {
    std::size_t at;
    bool follows_line;
    std::size_t lines_above;
  };

  struct Line {
    std::string text;
    std::size_t end;  ///< The row after it.
  };

  enum class Joint : std::uint8_t { AtEdge, Space, None };

  std::string respelled(const std::string& text) const {
    return draft_.respell ? draft_.respell(text) : text;
  }
  bool parses(const std::string& text) const {
    if ((parsed_bytes_ += text.size()) > most_parsed_bytes)
      throw FileError(rows_[0].file + ": it has too many broken lines to be put together as a listing");
    return basic_.parses(respelled(text));
  }
  bool is_line(std::size_t at) const { return looks_like_line(rows_[at].text) && parses(rows_[at].text); }
  /// A line whose number has a letter for a digit is a mistake to report, and no title or continuation.
  bool has_misread_number(std::size_t at) const {
    const std::optional<std::string> mended = with_number_mended(rows_[at].text);
    return mended && parses(*mended);
  }

  /// Such as "3D MAZE" and "1984 Your Computer", as well as anything without a number.
  bool is_title(std::size_t at) const {
    const std::string& text = rows_[at].text;
    const std::optional<unsigned> number = leading_number(text);
    if (has_misread_number(at)) return false;
    if (!number) return true;
    if (at + 1 == rows_.size() || text.find_first_of("=\"$") != npos || after_number(text).empty())
      return false;
    const std::optional<unsigned> next = leading_number(rows_[at + 1].text);
    const bool stands_apart = !next || follows_blank(rows_, at + 1);
    const bool is_year = *number >= 1950 && *number < 2100 && number > next;
    const bool is_odd =
        !after_number(text).starts_with(' ') || words_of_prose(text) > 0 || (next && number > next);
    return (is_year || (stands_apart && is_odd)) && !parses(text) &&
           (next || !parses(join(at, at + 2, Joint::Space)));
  }

  std::string join(std::size_t first, std::size_t end, Joint joint) const {
    std::string text = rows_[first].text;
    for (std::size_t at = first + 1; at < end; ++at) {
      if (joint == Joint::AtEdge) {
        text.append(width_ - std::min(width_, characters_in(rows_[at - 1].text)), ' ') += rows_[at].text;
      } else {
        text.resize(trim_back(text).size());
        text.append(joint == Joint::Space ? " " : "") += trim_front(rows_[at].text);
      }
      check_length(rows_[first].file.path(), rows_[first].row, text.size());
    }
    return text;
  }

  std::optional<Line> joined(std::size_t first, std::size_t end) const {
    const bool reaches_edge =
        width_ != 0 && std::ranges::any_of(rows_.subspan(first, end - first - 1), [&](const SourceLine& row) {
          return characters_in(row.text) + 1 >= width_;
        });
    for (const Joint joint : {Joint::AtEdge, Joint::Space, Joint::None}) {
      if (joint == Joint::AtEdge && !reaches_edge) continue;
      if (std::string text = join(first, end, joint); parses(text)) return Line{std::move(text), end};
    }
    return std::nullopt;
  }

  /// Whether a row may belong to the line that starts at `first`. A remark or an open string would swallow
  /// anything, so a number or a sentence needs a reason.
  bool may_continue(std::size_t first, std::size_t at, bool in_article) const {
    const std::string& text = rows_[at].text;
    const std::string_view above = trim_back(rows_[at - 1].text);
    const auto is_unfinished = [&] {
      return above.ends_with(',') || above.ends_with(':') ||
             !(at == first + 1 ? parses(rows_[first].text) : joined(first, at).has_value());
    };
    // Without one true digit, it may be a word, such as IO.
    const std::string_view start = trim_front(text).substr(0, trim_front(text).find(' '));
    if (has_misread_number(at) && std::ranges::any_of(start, is_digit)) return false;
    const bool apart = follows_blank(rows_, at);
    if (leading_number(text)) {
      const bool was_cut = width_ != 0 && characters_in(above) + 1 >= width_;
      if (apart || is_line(at)) return false;
      if (looks_like_line(text)) {
        const bool goes_back = leading_number(text) <= leading_number(rows_[first].text);
        // Where blanks count for nothing, two mistyped lines could pass for one with a long number in it.
        const bool has_ending = above.ends_with(':') || (!above.empty() && is_digit(above.back()));
        return (was_cut && goes_back) || (!has_ending && is_unfinished());
      }
      return was_cut || after_number(text).starts_with(',') || awaits_number(above) || is_unfinished();
    }
    if (words_of_prose(text) == 0) return !(apart && in_article) || is_unfinished();
    if (apart) return is_unfinished();
    return !in_article || is_unfinished() ||
           (ends_in_string(join(first, at, Joint::None)) && ends_in_string(text));
  }

  /// As many rows as still parse, if that is more than one.
  std::optional<Line> line_at(std::size_t first, bool in_article) const {
    if (!is_wrapped_ || !leading_number(rows_[first].text)) return std::nullopt;
    const std::size_t limit = std::min(rows_.size(), first + most_rows_in_a_line);
    std::size_t end = first + 1;
    // Two rows that start with numbers and do not parse are more likely two mistakes than one line.
    for (int doubts = 0; end < limit && doubts < 4 && may_continue(first, end, in_article); ++end) {
      doubts += looks_like_line(rows_[end].text) ? 1 : 0;
    }
    for (; end > first + 1; --end) {
      if (std::optional<Line> line = joined(first, end)) return line;
    }
    return std::nullopt;
  }

  /// Whether the author meant it for a line of the program, which has no other of that number.
  bool is_mistyped_line(const Doubtful& row) const {
    constexpr unsigned reach = 100;
    const std::string text = with_number_mended(rows_[row.at].text).value_or(rows_[row.at].text);
    const unsigned number = leading_number(text).value_or(0);
    if (rows_by_number_.empty() || rows_by_number_.contains(number) || is_assembler_row(text)) return false;
    const std::vector<SourceLine>& lines = listing_.lines;
    const SourceLine* above = row.lines_above > 0 ? &lines[row.lines_above - 1] : nullptr;
    const SourceLine* below = row.lines_above < lines.size() ? &lines[row.lines_above] : nullptr;
    const bool fits_above = above != nullptr && leading_number(above->text) < number;
    const bool fits_below = below != nullptr && number < leading_number(below->text);
    const bool follows = fits_above && row.follows_line;
    const bool precedes = fits_below && below->row == rows_[row.at + 1].row;
    if (follows && precedes) return !trim_front(after_number(text)).empty();

    // A heading, a date or a price may start with a number too.
    if (!looks_like_line(text) || words_of_prose(text) > 0) return false;
    const bool has_signs = text.find_first_of("=\"") != npos || has_misread_number(row.at);
    const std::string_view body = after_number(text);
    const bool is_terse = std::ranges::none_of(body, is_lower) || std::ranges::any_of(body, is_digit);
    const unsigned first = rows_by_number_.begin()->first;
    const unsigned last = rows_by_number_.rbegin()->first;
    if (first < number && number < last) return has_signs || (fits_above && fits_below && is_terse);
    if (number < first ? above != nullptr : !fits_above) return false;
    const bool is_near = number + reach >= first && number <= last + reach;
    const bool touches =
        (follows && !follows_blank(rows_, row.at)) || (precedes && !follows_blank(rows_, row.at + 1));
    return has_signs ? is_near || follows || precedes : is_near && touches;
  }

  /// A mistyped line stays, to stop the run. Without it the run would go on to a wrong result.
  void sort_out(std::span<const Doubtful> doubtful) {
    std::vector<SourceLine> mistyped;
    for (const Doubtful& each : doubtful) {
      const SourceLine& row = rows_[each.at];
      if (is_mistyped_line(each)) {
        mistyped.push_back(row);
        listing_.changes.add("kept what seems to be a mistyped line", row.row);
      } else if ((looks_like_line(row.text) && words_of_prose(row.text) == 0) ||
                 has_misread_number(each.at)) {
        listing_.left_out.push_back(row);
        listing_.changes.add("left out what does not parse", row.row);
      } else {
        listing_.changes.add("left out the prose");
      }
    }
    std::vector<SourceLine>& lines = listing_.lines;
    const auto added = lines.insert(lines.end(), mistyped.begin(), mistyped.end());
    std::ranges::inplace_merge(lines, added, {}, &SourceLine::row);
  }

  std::size_t keep(std::size_t first, const Line& line) {
    const SourceLine& row = rows_[first];
    Changes& changes = listing_.changes;
    for (std::size_t at = first + 1; at < line.end; ++at)
      changes.add("joined to the line above", rows_[at].row);
    listing_.lines.push_back({row.file, row.row, respelled(line.text)});
    if (listing_.lines.back().text != line.text)
      changes.add("told names from keywords by what parses", row.row);
    if (const std::optional<unsigned> number = leading_number(row.text)) {
      const int earlier = std::exchange(rows_by_number_[*number], row.row);
      if (earlier != 0) changes.add("replaced by a later line of the same number", earlier);
    }
    return line.end;
  }

  const Draft& draft_;
  Rows rows_;
  Interpreter& basic_;
  Listing listing_;
  std::map<unsigned, int> rows_by_number_;
  std::size_t width_ = 0;
  bool is_wrapped_ = false;
  mutable std::size_t parsed_bytes_ = 0;
};

bool is_assembler_source(Rows rows) {
  constexpr std::ptrdiff_t enough = 3;
  const auto is_instruction = [](std::string_view row) {
    row = trim_front(row);
    return is_listed(first_word(row), " LD JP JR DJNZ RET INC DEC PUSH POP ORG DEFB DEFW DB DW ");
  };
  return std::ranges::none_of(rows, looks_like_line, &SourceLine::text) &&
         std::ranges::count_if(rows, is_instruction, &SourceLine::text) >= enough;
}

/// Such a source may have a stray number or two, which make no program.
bool is_unnumbered_basic(Rows rows) {
  constexpr std::ptrdiff_t enough = 3;
  const auto is_statement = [](std::string_view row) {
    row = trim_front(row);
    return is_listed(row.substr(0, row.find_first_of(" \t:\"")),
                     " CLS DATA DIM FOR GO GOSUB GOTO IF INPUT LET NEXT PLOT POKE PRINT READ REM RETURN ") &&
           words_of_prose(row) == 0;
  };
  const auto first_line = std::ranges::find_if(rows, looks_like_line, &SourceLine::text);
  const auto statements = std::ranges::count_if(rows.begin(), first_line, is_statement, &SourceLine::text);
  const auto lines = std::ranges::count_if(first_line, rows.end(), looks_like_line, &SourceLine::text);
  return statements >= enough * (1 + lines) && 5 * statements >= first_line - rows.begin();
}

bool is_sentence(std::string_view row) {
  row = trim_back(trim_front(row));
  return std::ranges::count(row, ' ') >= 2 && is_upper(row[0]) && !is_upper(row[1]) &&
         row.find_first_of("=\"$") == npos && std::ranges::any_of(row, is_lower) &&
         std::string_view(".:!?").find(row.back()) != npos;
}

/// One stray remark is a mistake in a listing, and gets the machine's own error. A short post has a greeting
/// above the program as well.
bool has_prose(const Listing& listing, bool has_title) {
  constexpr std::size_t least_rows = 3;
  constexpr std::size_t least_words = 20;
  std::size_t rows = 0;
  std::size_t words = 0;
  for (const SourceLine& line : listing.lines) {
    if (has_title && is_sentence(line.text)) return true;
    const std::size_t count = leading_number(line.text) ? 0 : words_of_prose(line.text);
    rows += count > 0 ? 1 : 0;
    words += count;
  }
  return rows >= least_rows || words >= least_words;
}

/// Some converters have directives that start in the same way, such as `#!basic-start=10`.
bool names_interpreter(std::string_view row) {
  return row.starts_with("#!") && first_word(row).find('=') == npos;
}

}  // namespace

Listing read_listing(const std::string& name, std::string_view text, const Dialect& dialect,
                     Interpreter& basic, Prose prose) {
  Draft draft;
  draft.rows = split_rows(name, text);
  PageNumbers pages(draft);
  if (!draft.rows.empty() && names_interpreter(draft.rows[0].text)) draft.rows.erase(draft.rows.begin());
  undo_typesetting(draft, dialect.strings_hold_utf8);
  const bool is_article = drop_forum_markup(draft, basic);
  if (prose != Prose::Overlay) pages.find(draft);
  if (dialect.tidy != nullptr) dialect.tidy(draft, basic);
  pages.drop(draft, basic, cutting_width(draft.rows));
  if (prose != Prose::Expect && !is_article) {
    if (is_assembler_source(draft.rows))
      return {.has_text = true, .other_kind = "assembler source, which --load takes as a .asm file"};
    if (is_unnumbered_basic(draft.rows))
      return {.has_text = true,
              .other_kind = "BASIC without line numbers, as for a compiler or a later machine"};
    Listing listing = Joiner(draft, basic).read_program();
    if (listing.lines.empty() || !has_prose(listing, listing.lines[0].row != draft.rows[0].row))
      return listing;
  }
  return Joiner(draft, basic).read_article();
}

std::optional<std::string> Listing::why_no_program() const {
  if (!lines.empty() || !has_text) return std::nullopt;
  return other_kind.empty() ? "no line in it starts with a line number and parses"
                            : "it is " + std::string(other_kind);
}

std::vector<SourceLine> latest_lines(std::span<const SourceLine> lines) {
  std::map<unsigned, const SourceLine*> by_number;
  for (const SourceLine& line : lines) {
    const unsigned number = leading_number(line.text).value_or(0);
    by_number[number] = &line;
    if (trim_front(after_number(line.text)).empty()) by_number.erase(number);
  }
  std::vector<SourceLine> latest;
  latest.reserve(by_number.size());
  for (const auto& [number, line] : by_number) latest.push_back(*line);
  return latest;
}

}  // namespace typein
