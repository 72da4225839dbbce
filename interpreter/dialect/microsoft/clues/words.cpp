#include "dialect/microsoft/clues/words.hpp"

#include <algorithm>
#include <utility>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "dialect/microsoft/vocabulary.hpp"

namespace typein::microsoft::clues {
namespace {

constexpr std::size_t short_name = 2;

/// It keeps the signs that say what kind of thing it names.
std::string cut_to(std::size_t length, std::string_view name) {
  if (name.starts_with("FN")) return "FN" + cut_to(length, name.substr(2));
  const std::string_view stem = trim_back(name, name_signs);
  return std::string(stem.substr(0, length)).append(name.substr(stem.size()));
}

constexpr int bracket_step(int code) {
  return code == '(' || code == token::Tab || code == token::Spc ? 1 : code == ')' ? -1 : 0;
}

/// Moves past a word, and gives its code.
int take_word(Cursor& at, const Vocabulary& language) {
  const Lexicon& lexicon = language.lexicon;
  const Cursor begin = at;
  if (const Cursor end = lexicon.end_of_name(at)) return at = end, Word::Name;
  if (*at == '"') return at = lexicon.end_of_word(at), Word::String;
  if (is_digit(*at) || *at == '.') {
    at = lexicon.end_of_digits(at);
    if (*at == '#' || *at == '!' || *at == '%') ++at;
    return Word::Number;
  }
  at += lexicon.length(at);
  return lexicon.has_constant(begin) ? Token{Word::Number} : language.classify(begin);
}

/// Which names of a statement it sets.
enum class Sets : std::uint8_t { Nothing, Target, Items, Parameters };

Sets what_is_set(const Statement& statement) {
  switch (statement[0].code) {
    case token::Input:
    case token::InputFile:
    case token::Line:
    case token::Read:
    case token::Get:
    case token::Dim:
    case token::Swap:
    case token::Field:
    case token::Common: return Sets::Items;
    case token::Def:
    case token::Call: return Sets::Parameters;
    default: return statement.assignment() < 0 ? Sets::Nothing : Sets::Target;
  }
}

void mark_uses(Statement& statement) {
  const int first = statement[0].code;
  if (first == token::Erase || (first >= token::Defstr && first <= token::Defdbl)) return;
  const Sets sets = what_is_set(statement);
  int depth = 0;
  bool after_equal = false;
  for (std::ptrdiff_t at = 0; at < statement.size(); ++at) {
    Word& word = statement.words[at];
    depth += bracket_step(word.code);
    after_equal = after_equal || word.code == token::Equal;
    // A name that starts any other statement is a keyword that the profile lacks.
    if (word.code != Word::Name || (at == 0 && sets == Sets::Nothing)) continue;
    const bool is_set = (sets == Sets::Target && at == statement.target()) ||
                        (sets == Sets::Items && depth == 0) || (sets == Sets::Parameters && !after_equal) ||
                        statement[at - 2].code == token::Varptr;
    word.use = is_set ? Use::Set : Use::Read;
  }
}

}  // namespace

const Word& Statement::operator[](std::ptrdiff_t at) const {
  static constexpr Word none;
  return at >= 0 && at < size() ? words[at] : none;
}

std::ptrdiff_t Statement::closing(std::ptrdiff_t open) const {
  for (int depth = 0; open < size() && (depth += bracket_step(words[open].code)) > 0;) ++open;
  return open;
}

std::ptrdiff_t Statement::opening(std::ptrdiff_t inside) const {
  for (int depth = 0; --inside >= 0;) {
    if ((depth += bracket_step(words[inside].code)) > 0) break;
  }
  return inside;
}

std::ptrdiff_t Statement::assignment() const {
  const int first = words[0].code;
  const bool may_assign = first == Word::Name || first == token::Let || first == token::For ||
                          first == token::Lset || first == token::Rset;
  if (!may_assign || (*this)[target()].code != Word::Name) return -1;
  const std::ptrdiff_t next = target() + 1;
  const std::ptrdiff_t equal = (*this)[next].code == '(' ? closing(next) + 1 : next;
  return (*this)[equal].code == token::Equal ? equal : -1;
}

std::string Statement::text(std::ptrdiff_t first, std::ptrdiff_t last) const {
  return upper_case({words[first].text.begin(), words[std::min(last, size() - 1)].text.end()});
}

std::string Statement::name(std::ptrdiff_t at) const {
  std::string name = text(at, at);
  std::erase_if(name, [](char c) { return c == ' ' || c == '!'; });
  if ((*this)[at - 1].code == token::Fn) name.insert(0, "FN");
  return (*this)[at + 1].code == '(' ? name + '(' : name;
}

Words::Words(std::span<const SourceLine> lines, const Profile& which) : profile(which) {
  for (const SourceLine& line : lines) add_line(line);
  std::ranges::for_each(statements, mark_uses);
  for_each(Word::Name, [&](const Statement& statement, std::ptrdiff_t at) { note_variable(statement, at); });
}

void Words::add_line(const SourceLine& line) {
  if (typed_length(line.text, profile) > profile.longest_file_line) return;
  const Lexicon& lexicon = profile.lexicon;
  std::optional<TokenisedLine> tokenised = try_tokenise(line.text, lexicon);
  if (!tokenised || !tokenised->number) return;
  const std::size_t size = tokenised->tokens.size();
  const Cursor begin = with_end_zeros(tokenised->tokens);
  const auto column_of = [&](Cursor at) {
    const std::size_t offset = at - begin;
    return offset < size ? std::min(tokenised->columns[offset], line.text.size()) : line.text.size();
  };

  bool is_open = false;
  for (Cursor at = skip_blanks(begin); at < begin + size && *at != 0; at = skip_blanks(at)) {
    const std::size_t column = column_of(at);
    Word word{.code = static_cast<std::uint16_t>(take_word(at, profile.vocabulary()))};
    // A Commodore has no such remark, but what follows is no code of its own either.
    if (word.code == token::Rem || word.code == '\'') break;
    if (word.code == token::Data) at = lexicon.end_of_statement(at);
    word.text = trim_back(std::string_view(line.text).substr(column, column_of(at) - column));
    if (word.code == token::Reserved && upper_case(word.text) == "DEF") word.code = token::Def;
    if (word.code == Word::Number) word.value = static_cast<float>(leading_decimal(word.text).value_or(0));
    if (word.code == ':' || word.code == token::Then || word.code == token::Else) {
      is_open = false;
      continue;
    }
    if (!std::exchange(is_open, true)) statements.push_back({&line, {}});
    statements.back().words.push_back(word);
  }
}

void Words::note_variable(const Statement& statement, std::ptrdiff_t at) {
  const std::string name = statement.name(at);
  Variable& variable = variables_[identity(name)];
  variable.is_read = variable.is_read || statement[at].use == Use::Read;
  if (statement[at].use != Use::Set) return;
  variable.is_set = true;
  if (std::string cut = cut_to(short_name, name); cut != name) abbreviations_.insert(std::move(cut));
  const int after = statement[at + 3].code;
  if (!variable.constant && statement.assignment() == at + 1 && statement[at + 2].code == Word::Number &&
      (after == Word::None || after == token::To))
    variable.constant = statement[at + 2].value;
}

std::string Words::identity(std::string_view name) const {
  return cut_to(profile.lexicon.rules.significant, name);
}

const Words::Variable& Words::variable(std::string_view name) const {
  static constexpr Variable unknown;
  const auto found = variables_.find(identity(name));
  return found == variables_.end() ? unknown : found->second;
}

std::optional<float> Words::constant(const Statement& statement, std::ptrdiff_t at) const {
  if (statement[at].code == Word::Number) return statement[at].value;
  return statement[at].code == Word::Name ? variable(statement.name(at)).constant : std::nullopt;
}

bool Words::has(int code) const {
  return std::ranges::any_of(statements, [&](const Statement& statement) {
    return std::ranges::find(statement.words, code, &Word::code) != statement.words.end();
  });
}

}  // namespace typein::microsoft::clues
