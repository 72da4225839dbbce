// Whether a listing is meant for a Spectrum.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "base/text.hpp"
#include "dialect/foreign.hpp"
#include "dialect/sinclair/basin_variables.hpp"
#include "dialect/sinclair/escapes.hpp"
#include "dialect/sinclair/interpreter.hpp"
#include "dialect/sinclair/text.hpp"

namespace typein::sinclair {
namespace {

using enum Clue::Kind;

constexpr auto landmarks = std::to_array<Landmark>({
    {16384, 16384, "the Spectrum's screen", Hint},
    {22528, 23295, "the Spectrum's attributes", Hint},
    {23552, 23733, "the Spectrum's system variables"},
});

/// Its codes, without blanks or the insides of its strings. THEN ends one, as a colon does.
struct Statement {
  const SourceLine* line;
  std::string codes;

  std::uint8_t operator[](std::size_t at) const { return at < codes.size() ? codes[at] : 0; }
};

bool is_written(const Statement& statement, std::string_view words) {
  return bare_code(statement.line->text).find(words) != std::string::npos;
}

/// Whether an apostrophe starts a new row of a PRINT, where another dialect's starts a remark.
bool is_separator(const Statement& statement, std::string_view after) {
  const std::string_view next = trim_front(after, " '");
  return statement[0] == Token::Print && (next.empty() || next[0] == '"' || next[0] == ':');
}

/// Leaves out DATA, and whatever may be a remark.
void add_statements(const SourceLine& line, std::vector<Statement>& statements) {
  constexpr std::size_t longest_weighed = 4096;  // The search for a spelling takes the line's length squared.
  if (line.text.size() > longest_weighed) return;
  const TypedLine typed = tokenise_line(line.text);
  if (!typed.number) return;
  statements.push_back({&line, {}});
  bool quoted = false;
  for (std::size_t at = 0; at < typed.codes.size(); ++at) {
    const std::uint8_t c = typed.codes[at];
    Statement& statement = statements.back();
    quoted = quoted != (c == '"');
    if ((quoted && c != '"') || c == ' ') continue;
    if (c == Token::Rem || (c == '\'' && !is_separator(statement, std::string_view(typed.codes).substr(at))))
      break;
    if (c == ':' || c == Token::Then) {
      statements.push_back({&line, {}});
    } else if (statement[0] != Token::Data) {
      statement.codes += to_upper(static_cast<char>(c));
    }
  }
}

/// The converter whose notation a row is in, if that is plain to see.
std::string_view notation_of(std::string_view row) {
  const bool has_checksum =
      row.starts_with("Check ") && trim_back(row.substr(6), "0123456789ABCDEF").empty() && row.size() == 14;
  const bool has_start = upper_case(row.substr(0, 6)) == "AUTO @" ||
                         (row.starts_with("Auto ") && number_in<unsigned>(row.substr(5)));
  if (has_checksum || has_start || is_basin_variable(row)) return "is BASin's header";
  if (row.starts_with("#autostart") || row.starts_with("#autoline") || row.starts_with("#program "))
    return "is a directive of txt2bas";
  const bool has_escape = row.find('{') != npos && leading_number(row) &&
                          has_telling_escape(row.substr(0, bare_code(row).size()));
  return has_escape ? "has an escape of BASin's or bas2tap's" : "";
}

/// This needs the text, since such rows are gone from the lines or have been rewritten.
void weigh_notation(std::string_view text, Clues& clues) {
  std::set<std::string_view> seen;
  for (const SourceLine& row : rows_in(text)) {
    if (const std::string_view what = notation_of(trim(row.text)); !what.empty() && seen.insert(what).second)
      clues.emplace_back(Sign, row, std::string(what));
  }
}

/// Microsoft's PRINT takes AT or a colour for a variable, and the apostrophe for the start of a remark.
void weigh_print_items(const Statement& statement, Clues& clues) {
  if (statement[0] != Token::Print) return;
  for (std::size_t at = 1; at < statement.codes.size(); ++at) {
    const std::uint8_t c = statement[at];
    const bool is_item = c == Token::At || c == Token::Tab || (c >= Token::Ink && c <= Token::Over);
    // With no blank after it, the keyword may be the start of a name such as INK1.
    if (is_item && is_alphanumeric(statement[at + 1]) &&
        is_written(statement, std::string(spectrum::keyword(c)) + ' '))
      clues.emplace_back(Sign, *statement.line, fmt::format("has {} in a PRINT", spectrum::keyword(c)));
    if (c == '\'' && statement[at + 1] == '"')
      clues.emplace_back(Hint, *statement.line, "starts a new row with an apostrophe");
  }
}

void weigh_addresses(const Statement& statement, Clues& clues) {
  for (std::size_t at = 0; at < statement.codes.size(); ++at) {
    if (statement[at] != Token::Poke && statement[at] != Token::Peek) continue;
    const std::string_view operand = trim_front(std::string_view(statement.codes).substr(at + 1), "(");
    if (std::optional<Clue> clue =
            landmark_at(landmarks, leading_number(operand).value_or(0), *statement.line))
      clues.push_back(std::move(*clue));
  }
}

/// Microsoft's BASICs allow LET, GO TO in two words and a bare RND, but their users soon write A=1, THEN 10,
/// END or RND(1).
void weigh_habits(const std::vector<Statement>& statements, Clues& clues) {
  constexpr int telling_assignments = 3;
  int assignments = 0;
  const SourceLine* spelling = nullptr;
  for (const Statement& statement : statements) {
    const std::size_t random = statement.codes.find(static_cast<char>(Token::Rnd));
    const bool is_random = random != std::string::npos;
    if (is_alphanumeric(statement[0]) || (is_random && statement[random + 1] == '(')) return;
    assignments += statement[0] == Token::Let ? 1 : 0;
    const bool jumps = statement[0] == Token::GoTo || statement[0] == Token::GoSub;
    if (spelling == nullptr && (is_random || (jumps && is_written(statement, "GO "))))
      spelling = statement.line;
  }
  if (spelling != nullptr && assignments >= telling_assignments)
    clues.emplace_back(Hint, *spelling, "and the others are written as a Spectrum demands");
}

/// Here truth is 1, and AND and OR choose a value. Microsoft's truth is -1, and its operators work on bits.
/// The two agree only on a condition that joins comparisons.
void weigh_logic(const Statement& statement, Clues& clues) {
  const auto count = [&](std::initializer_list<int> codes) {
    return std::ranges::count_if(statement.codes,
                                 [&](std::uint8_t c) { return std::ranges::count(codes, c) != 0; });
  };
  const bool assigns =
      statement[0] == Token::Let || statement[0] == Token::For || statement[0] == Token::DefFn;
  const auto comparisons =
      count({'=', '<', '>', Token::LessOrEqual, Token::GreaterOrEqual, Token::NotEqual}) - (assigns ? 1 : 0);
  const auto joins = count({Token::And, Token::Or});
  const bool is_plain = statement[0] == Token::If && comparisons == joins + 1;
  if (!is_plain && comparisons + joins + count({Token::Not}) > 0)
    clues.emplace_back(Fork, *statement.line,
                       "computes with truth values, which differ in Microsoft's BASICs");
}

/// Calls `visit(at, name)` for each name, which ends in `(` if a bracket follows it.
template <class Visit>
void for_each_name(const Statement& statement, Visit visit) {
  for (std::size_t at = 0, end = 0; at < statement.codes.size(); at = std::max(end, at + 1)) {
    if (!is_letter(statement[at])) continue;
    for (end = at; is_alphanumeric(statement[end]);) ++end;
    end += statement[end] == '$' ? 1 : 0;
    end += statement[end] == '(' ? 1 : 0;
    visit(at, statement.codes.substr(at, end - at));
  }
}

void weigh_unset_names(const std::vector<Statement>& statements, Clues& clues) {
  std::set<std::string> set;
  for (const Statement& statement : statements) {
    const bool sets_all = statement[0] == Token::Input || statement[0] == Token::Read;
    for_each_name(statement, [&](std::size_t at, const std::string& name) {
      if (sets_all || (at == 1 && statement[0] == Token::Let)) set.insert(name);
    });
  }
  for (const Statement& statement : statements) {
    for_each_name(statement, [&](std::size_t /*at*/, const std::string& name) {
      std::optional<Clue> clue = set.contains(name) ? std::nullopt : foreign_keyword(name, *statement.line);
      if (clue) clues.push_back(std::move(*clue));
    });
  }
}

}  // namespace

Clues clues(std::string_view text, std::span<const SourceLine> lines) {
  std::vector<Statement> statements;
  for (const SourceLine& line : lines) add_statements(line, statements);
  Clues clues;
  weigh_notation(text, clues);
  for (const Statement& statement : statements) {
    weigh_print_items(statement, clues);
    weigh_addresses(statement, clues);
    weigh_logic(statement, clues);
  }
  weigh_habits(statements, clues);
  weigh_unset_names(statements, clues);
  return clues;
}

}  // namespace typein::sinclair
