// Outlines a program in Sinclair BASIC.
#include <charconv>

#include "base/text.hpp"
#include "dialect/analyser.hpp"
#include "dialect/sinclair/compiler.hpp"
#include "dialect/sinclair/interpreter.hpp"
#include "host/quiet_console.hpp"

namespace typein::check {
namespace {

using sinclair::highest_line_number;
using sinclair::Token;
using Kind = Statement::Kind;
using Use = Mention::Use;

// ---- Words ----

/// `text` starts with the number, and is left after it.
std::optional<unsigned> take_number(std::string_view& text) {
  double number = -1;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  text.remove_prefix(std::max<std::size_t>(end - text.data(), 1));
  return to_whole(number);
}

std::string take_name(std::string_view& text) {
  const auto ends = [](char c) { return !is_letter(c) && !is_digit(c) && c != ' '; };
  std::size_t length = std::ranges::find_if(text, ends) - text.begin();
  if (text.substr(length).starts_with('$')) ++length;
  const std::string_view name = trim_back(text.substr(0, length));
  text.remove_prefix(length);
  return std::string(name);
}

Word take_word(std::string_view& codes, std::size_t column) {
  const auto first = static_cast<std::uint8_t>(codes[0]);
  if (is_letter(first)) return {Word::Name, column, take_name(codes)};
  if (is_digit(first) || first == '.') return {Word::Number, column, {}, take_number(codes)};
  codes.remove_prefix(1);
  if (first != '"') return {first, column};
  const std::string_view text = codes.substr(0, codes.find('"'));
  codes.remove_prefix(std::min(text.size() + 1, codes.size()));
  return {Word::String, column, std::string(text)};
}

/// Letter case and spaces do not count, and a string and an array of strings cannot share a name.
void identify_names(Words words) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    Word& word = words[at];
    if (word.code != Word::Name) continue;
    word.identity = upper_case(word.text);
    std::erase(word.identity, ' ');
    if (at > 0 && is_among(words[at - 1].code, {Token::Fn, Token::DefFn})) {
      word.identity.insert(0, "FN ");
      word.text.insert(0, "FN ");
    } else if (code_at(words, at + 1) == '(' && !word.text.ends_with('$')) {
      word.identity += "()";
      word.text += "()";
    }
  }
}

/// Without the text of remarks. VAL "100", which saves memory, is the number that it stands for.
std::vector<Word> words_of(std::string_view text) {
  const sinclair::TypedLine line = sinclair::tokenise_line(text);
  std::vector<Word> words;
  for (std::string_view codes = line.codes; !codes.empty();) {
    const auto first = static_cast<std::uint8_t>(codes[0]);
    if (first <= ' ') {
      codes.remove_prefix(std::min<std::size_t>(1 + spectrum::operand_count(first), codes.size()));
      continue;
    }
    Word word = take_word(codes, line.columns[line.codes.size() - codes.size()]);
    if (word.code == Word::String && !word.text.empty() && !words.empty() &&
        words.back().code == Token::Val) {
      std::string_view digits = word.text;
      if (const std::optional<unsigned> value = take_number(digits); value && digits.empty()) {
        words.back() = {Word::Number, words.back().column, {}, value};
        continue;
      }
    }
    words.push_back(std::move(word));
    if (first == Token::Rem) break;
  }
  identify_names(words);
  return words;
}

// ---- Statements ----

bool loads_program(Words words) {
  return std::ranges::none_of(words, [](const Word& word) {
    return is_among(word.code, {Token::Code, Token::Screen, Token::Data});
  });
}

/// What a statement does to the flow of the run.
Kind follow(Statement& statement, Words words) {
  using enum Reference::Kind;
  const Words rest = words.subspan(1);
  const auto refer = [&](Reference::Kind kind, Words line) {
    if (line.empty()) return;
    const Value value = value_of(line);
    // These are the usual ways to say "the start" and "the end".
    const bool is_idiom = value.constant && (*value.constant <= 1 || *value.constant >= highest_line_number);
    statement.references.push_back({is_idiom && kind == Jump ? Hint : kind, value});
  };
  switch (words[0].code) {
    case Token::GoTo:
    case Token::Run: refer(Jump, rest); return Kind::Leave;
    case Token::GoSub: refer(Call, rest); return Kind::Plain;
    case Token::Save: refer(Hint, after(rest, Token::Line)); return Kind::Plain;
    case Token::Poke:
      if (value_of(split(rest, {','})[0]).constant == spectrum::sysvar::nsppc)
        statement.references.push_back({Jump, {}});
      return Kind::Plain;
    case Token::Load: return loads_program(rest) ? Kind::Leave : Kind::Plain;
    case Token::Rem:
    case Token::Data:
    case Token::DefFn: return Kind::Passive;
    case Token::Stop:
    case Token::New: return Kind::End;
    case Token::If: return Kind::If;
    case Token::Return: return Kind::Return;
    case Token::For: return Kind::For;
    case Token::Next: return Kind::Next;
    default: return Kind::Plain;
  }
}

void mark_names(Words words) {
  const Words rest = words.subspan(1);
  switch (words[0].code) {
    case Token::Let:
    case Token::For:
    case Token::Dim:
    case Token::Read: return mark_items(rest, Use::Set);
    case Token::Input: return mark_items(rest, Use::Set, {',', ';', '\'', Token::Line});
    case Token::Load: return mark_items(after(rest, Token::Data), Use::Set);
    case Token::Next: return mark_items(rest, Use::Neither);
    case Token::DefFn: return mark_definition(split(rest, {'='})[0], after(rest, '='));
    default: return;
  }
}

void add_statement(Outline& outline, std::size_t line, Words words) {
  Statement statement{.line = line, .column = words[0].column};
  const int first = words[0].code;
  statement.kind = follow(statement, words);
  statement.is_utility = is_among(first, {Token::Save, Token::Load, Token::Verify});
  if (first == Token::Merge) outline.gains_lines = true;

  for (Words rest = after(words, Token::Usr); !rest.empty(); rest = after(rest, Token::Usr))
    statement.routines.push_back(value_of(rest.first(1)));
  mark_names(words);
  add_mentions(statement, words, first == Token::Let ? value_of(after(words, '=')).constant : std::nullopt);
  outline.statements.push_back(std::move(statement));
}

class SinclairAnalyser final : public Analyser {
 public:
  std::optional<unsigned> number_of(std::string_view line) const override {
    return sinclair::tokenise_line(line).number;
  }

  std::optional<SyntaxError> first_error(std::string_view text) override {
    const sinclair::TypedLine line = sinclair::tokenise_line(text);
    if (line.number > highest_line_number) return SyntaxError{0, "line numbers end at 9999"};
    const auto checked = sinclair::check_line(basic_, line.codes);
    const auto* rejection = std::get_if<sinclair::Rejection>(&checked);
    if (rejection == nullptr) return std::nullopt;
    return SyntaxError{line.columns.at(rejection->offset),
                       rejection->fault == Fault::Overflow ? "the number is too big" : ""};
  }

  std::vector<std::string_view> keywords() const override {
    std::vector<std::string_view> keywords;
    for (int token = Token::Copy; token >= Token::Rnd; --token) keywords.push_back(spectrum::keyword(token));
    return keywords;
  }

  bool finds_keywords_in_names() const override { return false; }

  std::optional<std::string> objection_to_call(Address address) const override {
    const bool is_served =
        address == 0 || address >= spectrum::ram_start || basic_.machine.processor.serves(address);
    return is_served ? std::nullopt : std::optional(not_served(address));
  }

  void fill(Outline& outline) override {
    outline.jumps_to_following_line = true;
    WordCount count;
    for (std::size_t line = 0; line < outline.lines.size(); ++line) {
      // A tape holds variables and the line to start at, besides the program.
      if (sinclair::owns(outline.lines[line].source->file.path(), {}))
        outline.gains_variables = outline.starts_anywhere = true;
      std::vector<Word> words = words_of(outline.lines[line].text);
      count.add(words, line);
      outline.statements.push_back(outline.lines[line].garbled ? guess_at(words, line)
                                                               : Statement{Kind::Passive, line});
      for (const Words statement : split(words, {':', Token::Then})) {
        if (!statement.empty()) add_statement(outline, line, statement);
      }
    }
  }

 private:
  QuietConsole console_;
  std::unique_ptr<Storage> storage_ = open_storage(console_);
  Environment environment_{console_, *storage_};
  sinclair::Runtime basic_{environment_};
};

}  // namespace

}  // namespace typein::check

std::unique_ptr<typein::check::Analyser> typein::sinclair::analyser() {
  return std::make_unique<check::SinclairAnalyser>();
}
