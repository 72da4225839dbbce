// Outlines a program in one of Microsoft's BASICs.
#include <array>
#include <charconv>

#include "base/text.hpp"
#include "dialect/analyser.hpp"
#include "dialect/microsoft/interpreter.hpp"
#include "dialect/microsoft/layout.hpp"
#include "dialect/microsoft/tokeniser.hpp"
#include "dialect/microsoft/vocabulary.hpp"

namespace typein::check {
namespace {

namespace token = microsoft::token;
using microsoft::Cursor;
using Kind = Statement::Kind;
using Use = Mention::Use;

using microsoft::Profile;

// ---- The dialect's own tokeniser and parser. Nothing after this part knows how a line is stored. ----

class TokenisedText {
 public:
  /// Throws BasicError.
  TokenisedText(const Profile& profile, std::string_view text)
      : language_(profile.vocabulary()), length_(text.size()) {
    mbf::NoAlarm quiet;
    microsoft::TokenisedLine line = microsoft::tokenise(text, quiet, lexicon_);
    bytes_.assign(line.tokens.begin(), line.tokens.end());
    bytes_.resize(bytes_.size() + longest_token);
    columns_ = std::move(line.columns);
  }

  /// Without the text of remarks and of DATA.
  std::vector<Word> words() const {
    std::vector<Word> words;
    for (Cursor at = microsoft::skip_blanks(bytes_.data()); *at != 0; at = microsoft::skip_blanks(at)) {
      words.push_back(take_word(at));
      if (words.back().code == token::Rem) break;
      if (words.back().code == token::Data) at = lexicon_.end_of_statement(at);
    }
    return words;
  }

  std::optional<std::size_t> error_column() {
    if (language_.defines_by_assignment) expose_definitions();
    syntax::Parser parser(language_, bytes_.data(), bytes_.data() + bytes_.size());
    return language_.parse_line(parser, bytes_.data()) ? std::nullopt
                                                       : std::optional(column_of(parser.furthest()));
  }

 private:
  static constexpr std::size_t longest_token = 16;

  std::size_t column_of(Cursor at) const {
    const std::size_t offset = at - bytes_.data();
    return offset < columns_.size() ? columns_[offset] : length_;
  }

  /// The machine reads a function's body only when it is called. Without its DEF FN, it is an assignment.
  void expose_definitions() {
    std::uint8_t* const begin = bytes_.data();
    for (Cursor at = begin; *at != 0;) {
      const Cursor start = at;
      const int code = take_word(at).code;
      const Cursor next = microsoft::skip_blanks(at);
      if (code == token::Def && lexicon_.token(next) == token::Fn)
        begin[start - begin] = begin[next - begin] = ' ';
    }
  }

  Word take_word(Cursor& at) const {
    const Cursor begin = at;
    Word word{language_.classify(at), column_of(at)};
    if (const Cursor name_end = lexicon_.end_of_name(at)) {
      word.code = Word::Name;
      word.text.assign(begin, at = name_end);
      std::erase(word.text, ' ');
    } else if (*at == '"') {
      word.code = Word::String;
      word.text.assign(begin + 1, at = microsoft::end_of_string(at + 1));
      if (*at == '"') ++at;
    } else if (is_digit(*at) || *at == '.') {
      at = lexicon_.end_of_digits(at);
      word.code = Word::Number;
      word.value = leading_number(std::string(begin, at));
    } else {
      at += lexicon_.length(at);
      if (lexicon_.has_constant(begin)) {
        word.code = Word::Number;
        word.value = constant_at(begin);
      }
    }
    return word;
  }

  std::optional<unsigned> constant_at(Cursor at) const {
    if (microsoft::token_length(*at) == 3) return microsoft::word_at(at + 1);
    std::string constant(at, at + microsoft::token_length(*at));
    return leading_number(microsoft::detokenise(reinterpret_cast<Cursor>(constant.c_str()), lexicon_));
  }

  static std::optional<unsigned> leading_number(std::string_view text) {
    double number = -1;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return to_whole(number);
  }

  const microsoft::Vocabulary& language_;
  const microsoft::Lexicon& lexicon_ = language_.lexicon;
  std::vector<std::uint8_t> bytes_;
  std::vector<std::size_t> columns_;
  std::size_t length_;
};

std::vector<Word> words_of(const Profile& profile, std::string_view line) {
  try {
    return TokenisedText(profile, line).words();
  } catch (const BasicError&) {
    return {};
  }
}

std::optional<SyntaxError> error_in(const Profile& profile, std::string_view line) {
  if (line.size() > profile.longest_file_line)
    return SyntaxError{microsoft::longest_line, "the line is longer than 255 characters"};
  try {
    const std::optional<std::size_t> column = TokenisedText(profile, line).error_column();
    return column ? std::optional(SyntaxError{*column}) : std::nullopt;
  } catch (const BasicError&) {
    return SyntaxError{0, "the line is too long to be stored, or has a constant that is too large"};
  }
}

/// The interpreter's own code is not in memory, but for the routines that it offers to USR.
bool is_served(const Profile& profile, Address address) {
  const microsoft::Accumulator* accumulator = profile.accumulator;
  return address < profile.interpreter_start || address >= profile.interpreter_end ||
         address == accumulator->get_integer || address == accumulator->make_integer ||
         std::ranges::count(profile.routines, address) != 0;
}

// ---- Statements ----

/// An ELSE is a statement by itself, and an IF ends before its THEN, or before the statement that stands for
/// that.
std::vector<Words> statements_of(Words line) {
  std::vector<Words> statements;
  while (!line.empty()) {
    const int first = line[0].code;
    const auto ends = [&](const Word& word) {
      return first == token::Else || is_among(word.code, {':', token::Then}) ||
             (first == token::If && word.code >= token::End && word.code < token::To &&
              word.code != token::Input) ||
             (first == token::If && word.code == token::Go);
    };
    const bool is_separator = is_among(first, {':', token::Then});
    const auto end = is_separator ? line.begin() + 1 : std::find_if(line.begin() + 1, line.end(), ends);
    if (!is_separator) statements.emplace_back(line.begin(), end);
    line = {end, line.end()};
  }
  return statements;
}

void refer(Statement& statement, Reference::Kind kind, Words list) {
  for (const Words item : split(list, {','})) {
    if (code_at(item, 0) == Word::Number) statement.references.push_back({kind, value_of(item.first(1))});
  }
}

/// After ON ERROR GOTO and RESUME, 0 is no line.
void refer_unless_zero(Statement& statement, Reference::Kind kind, Words line) {
  if (value_of(line).constant != 0) refer(statement, kind, line);
}

/// What a statement does to the flow of the run.
Kind follow(Statement& statement, Words words) {
  using enum Reference::Kind;
  const Words rest = words.subspan(1);
  switch (words[0].code) {
    case Word::Number: refer(statement, Jump, words); return Kind::Leave;
    case token::Go: refer(statement, Jump, after(rest, token::To)); return Kind::Leave;
    case token::Goto:
    case token::Run: refer(statement, Jump, rest); return Kind::Leave;
    case token::Resume: refer_unless_zero(statement, Jump, rest); return Kind::Leave;
    case token::Gosub: refer(statement, Call, rest); return Kind::Plain;
    case token::Restore: refer(statement, Data, rest); return Kind::Plain;
    case token::On:
      if (code_at(rest, 0) == token::Error) {
        refer_unless_zero(statement, Handler, after(rest, token::Goto));
      } else {
        refer(statement, Jump, after(rest, token::Goto));
        refer(statement, Call, after(rest, token::Gosub));
      }
      return Kind::Plain;
    case token::Def: return code_at(rest, 0) == token::Fn ? Kind::Passive : Kind::Plain;
    case token::Rem:
    case token::Data:
    case token::Common: return Kind::Passive;
    case token::End:
    case token::Stop:
    case token::System:
    case token::New:
    case token::Load:
    case token::Chain: return Kind::End;
    case token::If: return Kind::If;
    case token::Else: return Kind::Else;
    case token::Return: return Kind::Return;
    case token::For: return Kind::For;
    case token::Next: return Kind::Next;
    case token::While: return Kind::While;
    case token::Wend: return Kind::Wend;
    default: return Kind::Plain;
  }
}

void mark_all(Words words, Use use) {
  for (Word& word : words) word.use = use;
}

/// Words such as AS and BASE are stored as names.
void mark_names(Words words) {
  const Words rest = words.subspan(1);
  switch (words[0].code) {
    case Word::Name: words[0].use = Use::Set; break;
    case token::Let:
    case token::For:
    case token::Lset:
    case token::Rset:
    case token::Read:
    case token::Swap:
    case token::Common:
    case token::Get:
    case token::InputFile: mark_items(rest, Use::Set); break;
    case token::Line:
    case token::Input: mark_items(after(words, token::Input), Use::Set, {',', ';'}); break;
    case token::Call: mark_items(after(rest, '('), Use::Set); break;
    case token::Next:
    case token::Dim:
    case token::Erase: mark_items(rest, Use::Neither); break;
    case token::Def:
      if (code_at(rest, 0) == token::Fn)
        mark_definition(split(rest.subspan(1), {token::Equal})[0], after(rest, token::Equal));
      break;
    case token::Field:
      for (const Words item : split(rest, {','})) {
        const auto as = std::ranges::find(item, "AS", &Word::text);
        mark_all({as, item.end()}, Use::Set);
      }
      break;
    case token::Name:
    case token::Save:
    case token::Load:
    case token::Run:
    case token::Chain:
      for (Word& word : rest) {
        if (word.identity.find('$') == std::string::npos) word.use = Use::Neither;
      }
      break;
    case token::Option:
    case token::Defint:
    case token::Defsng:
    case token::Defdbl:
    case token::Defstr: mark_all(rest, Use::Neither); break;
    default: break;
  }
  for (std::size_t at = 0; at + 3 < words.size(); ++at) {
    Word& argument = words[at + 2];
    // Whoever has a variable's address can set it, and some functions take an argument only for show.
    if (words[at].code == token::Varptr) argument.use = Use::Set;
    const bool is_dummy =
        is_among(words[at].code, {token::Rnd, token::Fre, token::Pos, token::Lpos, token::Usr});
    if (is_dummy && words[at + 3].code == ')') argument.use = Use::Neither;
  }
}

void note_outside_help(Outline& outline, Words words) {
  const auto is_all = [](const Word& word) { return word.code == Word::Name && word.text == "ALL"; };
  const int first = words[0].code;
  if (first == token::Merge || (first == token::Chain && code_at(words, 1) == token::Merge))
    outline.gains_lines = true;
  // Programs that chain to each other may come back at any line.
  if (first == token::Chain || first == token::Common) outline.starts_anywhere = true;
  if (first == token::Chain && std::ranges::any_of(words, is_all)) outline.gains_variables = true;
}

void add_statement(Outline& outline, std::size_t line, Words words) {
  Statement statement{.line = line, .column = words[0].column};
  const int first = words[0].code;
  if (first == token::Sys) statement.routines.push_back(value_of(words.subspan(1)));
  statement.kind = follow(statement, words);
  statement.is_utility = first == token::Save;
  mark_names(words);
  note_outside_help(outline, words);

  const Value assigned = value_of(after(words, token::Equal));
  if (first == token::Def && code_at(words, 1) == token::Usr) statement.routines.push_back(assigned);
  if (first == token::Call && words.size() > 1) statement.routines.push_back(value_of(words.subspan(1, 1)));

  for (const Words part : first == token::Next ? split(words, {','}) : std::vector{words}) {
    add_mentions(outline.statements.emplace_back(statement), part,
                 is_among(first, {Word::Name, token::Let}) ? assigned.constant : std::nullopt);
  }
}

class MicrosoftAnalyser final : public Analyser {
 public:
  explicit MicrosoftAnalyser(const Profile& profile) : profile_(profile) { default_signs_.fill('!'); }

  std::optional<unsigned> number_of(std::string_view line) const override {
    return microsoft::line_number_of(line);
  }
  std::optional<SyntaxError> first_error(std::string_view line) override { return error_in(profile_, line); }
  bool finds_keywords_in_names() const override {
    return profile_.lexicon.rules.format.finds_keywords_in_names;
  }

  std::optional<std::string> objection_to_call(Address address) const override {
    if (profile_.accumulator == nullptr)
      return fmt::format("SYS {} calls 6502 code, which typein does not run", address);
    return is_served(profile_, address) ? std::nullopt : std::optional(not_served(address));
  }

  std::vector<std::string_view> keywords() const override {
    std::vector<std::string_view> keywords;
    for (const microsoft::Spelling& spelling : profile_.lexicon.spellings) keywords.push_back(spelling.text);
    return keywords;
  }

  void fill(Outline& outline) override {
    outline.pairs_loops_in_text = profile_.vocabulary().pairs_loops_in_text;
    WordCount count;
    // A DEFINT is often in a subroutine at the end, which runs first.
    for (std::size_t line = 0; line < outline.lines.size(); ++line) {
      std::vector<Word> whole = words_of(profile_, outline.lines[line].text);
      count.add(whole, line);
      for (const Words words : statements_of(whole)) note_default_types(words);
    }
    for (std::size_t line = 0; line < outline.lines.size(); ++line) {
      std::vector<Word> whole = words_of(profile_, outline.lines[line].text);
      identify_names(whole);
      outline.statements.push_back(outline.lines[line].garbled ? guess_at(whole, line)
                                                               : Statement{Kind::Passive, line});
      for (const Words words : statements_of(whole)) {
        add_statement(outline, line, words);
        note_usr_vector(outline.statements.back(), words);
      }
    }
  }

 private:
  void note_default_types(Words words) {
    constexpr std::string_view signs = "$%!#";
    if (words[0].code < token::Defstr || words[0].code > token::Defdbl) return;
    for (const Words range : split(words.subspan(1), {','})) {
      if (range.empty() || range.front().code != Word::Name || range.back().code != Word::Name) continue;
      for (char letter = range.front().text[0]; letter <= range.back().text[0]; ++letter)
        default_signs_.at(letter - 'A') = signs[words[0].code - token::Defstr];
    }
  }

  /// Where there is no DEF USR, two POKEs give the routine's address.
  void note_usr_vector(Statement& statement, Words words) {
    const std::vector<Words> operands = split(words.subspan(1), {','});
    if (profile_.usr_vector == 0 || words[0].code != token::Poke || operands.size() != 2) return;
    const unsigned half = value_of(operands[0]).constant.value_or(0) - profile_.usr_vector;
    if (half >= usr_address_.size()) return;
    usr_address_.at(half) = value_of(operands[1]).constant;
    if (const auto [low, high] = usr_address_; low && high) {
      statement.routines.push_back({words[0].column, *low + (*high << 8)});
      usr_address_ = {};
    }
  }

  void identify_names(Words words) const {
    for (std::size_t at = 0; at < words.size(); ++at) {
      Word& word = words[at];
      if (word.code != Word::Name) continue;
      const std::string_view stem = trim_back(word.text, "$%!#");
      word.identity = stem.substr(0, profile_.lexicon.rules.significant);
      word.identity += stem == word.text ? default_signs_.at(stem[0] - 'A') : word.text.back();
      if (std::ranges::count(profile_.reserved_names, word.identity) != 0) word.use = Use::Neither;
      const int before = at > 0 ? words[at - 1].code : 0;
      if (before == token::Fn) {
        word.identity.insert(0, "FN ");
        word.text.insert(0, "FN");
      } else if (is_among(code_at(words, at + 1), {'(', '['}) && before != token::Call) {
        word.identity += "()";
        word.text += "()";
      }
    }
  }

  const Profile& profile_;
  std::array<char, 26> default_signs_{};
  std::array<std::optional<unsigned>, 2> usr_address_;  ///< Its low byte and its high byte.
};

}  // namespace

}  // namespace typein::check

std::unique_ptr<typein::check::Analyser> typein::microsoft::analyser(const Profile& profile) {
  return std::make_unique<check::MicrosoftAnalyser>(profile);
}
