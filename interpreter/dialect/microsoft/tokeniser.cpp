#include "dialect/microsoft/tokeniser.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "number/mbf/parse.hpp"

namespace typein::microsoft {
namespace {

constexpr std::size_t buffer_size = 315;

/// Digits after these are line numbers, which RENUM changes.
constexpr std::array take_line_numbers{token::Restore, token::Auto, token::Renum, token::Delete, token::Edit,
                                       token::Resume,  token::Erl,  token::Else,  token::Run,    token::List,
                                       token::Llist,   token::Goto, token::Then,  token::Gosub};

bool continues_name(char c) { return is_letter(c) || is_digit(c) || c == '.'; }

/// Reads digits, with any blanks between them, for as long as they make a line number.
std::uint16_t take_line_number(std::string_view text, std::size_t& at) {
  unsigned number = 0;
  for (std::size_t next = at; next < text.size() && number <= highest_line_number / 10; ++next) {
    if (is_blank(text[next])) continue;
    if (!is_digit(text[next])) break;
    number = 10 * number + (text[next] - '0');
    at = next + 1;
  }
  return number;
}

class Tokeniser {
 public:
  Tokeniser(std::string_view text, mbf::Alarm& alarm, const Lexicon& lexicon)
      : text_(text), alarm_(alarm), lexicon_(lexicon) {}

  TokenisedLine run(std::size_t number_end) {
    if (line_number_of(text_)) {
      line_.number = take_line_number(text_.substr(0, number_end), at_);
      if (peek() == ' ') ++at_;
    }
    while (peek() != 0) take_item();
    return std::move(line_);
  }

 private:
  /// What a digit would be the start of.
  enum class Digits { Constant, LineNumber, Text };

  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

  bool spells(std::string_view word, std::size_t ahead = 0) const {
    return std::ranges::all_of(word, [&](char c) { return to_upper(peek(ahead++)) == c; });
  }

  void emit(int byte) {
    line_.tokens += static_cast<char>(byte);
    line_.columns.push_back(at_);
    if (line_.tokens.size() >= buffer_size) throw BasicError{Fault::LineTooLong};
  }

  void emit_bytes(std::uint64_t value, int count) {
    for (int i = 0; i < count; ++i) emit(static_cast<int>(value >> 8 * i & 0xFF));
  }

  void copy() {
    emit(peek());
    ++at_;
  }

  void copy_through(char closer) {
    while (peek() != 0 && peek() != closer) copy();
    if (peek() != 0) copy();
  }

  void take_item() {
    const char c = peek();
    if (c == '"') {
      copy();
      copy_through('"');
    } else if (c == ':') {
      copy();
      in_data_ = false;
      digits_ = Digits::Constant;
    } else if (c == ' ' || in_data_) {
      copy();
    } else if (is_digit(c) || c == '.') {
      take_number();
    } else if (const Spelling* keyword = match_keyword()) {
      take_keyword(*keyword, keyword->text.size());
    } else if (is_letter(c)) {
      take_word();
    } else {
      take_sign();
    }
  }

  /// A keyword counts only as a whole word, which is why crunched listings fail.
  const Spelling* match_keyword() const {
    const char first = to_upper(peek());
    for (const Spelling& keyword : lexicon_.spellings) {
      if (keyword.text.front() != first || !spells(keyword.text)) continue;
      const bool is_prefix = !keyword.function && (keyword.token == token::Fn || keyword.token == token::Usr);
      const bool delimits_itself = !is_letter(first) || keyword.text.back() == '(' || is_prefix;
      if (delimits_itself || !continues_name(peek(keyword.text.size()))) return &keyword;
    }
    return nullptr;
  }

  void take_keyword(const Spelling& keyword, std::size_t length) {
    const auto is = [&](std::uint8_t wanted) { return !keyword.function && keyword.token == wanted; };
    if (keyword.function) emit(token::Function);
    if (is(token::Else) || is(token::Apostrophe)) emit(':');
    if (is(token::Apostrophe)) emit(token::Rem);
    emit(keyword.token);
    if (is(token::While)) emit(token::Plus);
    at_ += length;

    if (is(token::Rem) || is(token::Apostrophe)) copy_through('\0');
    in_data_ = is(token::Data);
    const bool is_operator = keyword.text.size() == 1 && !is(token::Print);
    if (!is_operator || digits_ == Digits::Text) {
      digits_ = std::ranges::any_of(take_line_numbers, is) ? Digits::LineNumber : Digits::Constant;
    }
  }

  void take_word() {
    // The original skips a character unseen on each side of "UB", and makes the same of "GO  TO".
    if (spells("GO ") && peek(3) != 0) {
      std::size_t ahead = 4;
      while (is_blank(peek(ahead))) ++ahead;
      if (spells("UB", ahead) || spells("TO", ahead)) return take_keyword({"GOSUB", token::Gosub}, ahead + 3);
    }
    for (; continues_name(peek()); ++at_) emit(to_upper(peek()));
    digits_ = Digits::Text;
  }

  void take_sign() {
    if (digits_ == Digits::Text) digits_ = Digits::Constant;
    const char c = peek();
    if (c == '&') return take_radix_number();
    emit(c >= 0 && c < ' ' && !is_blank(c) ? ' ' : c);
    ++at_;
  }

  void take_radix_number() {
    const bool hexadecimal = upper_case(trim_front(text_.substr(at_ + 1), " \t\n")).starts_with('H');
    const mbf::Parsed number = mbf::parse(text_.substr(at_), mbf::ParseMode::Narrowest, alarm_);
    emit(hexadecimal ? token::Hexadecimal : token::Octal);
    emit_bytes(static_cast<int>(number.single().value), 2);
    at_ += number.length;
    // Blanks after octal digits are read in the search for more, and are lost.
    while (!hexadecimal && is_blank(peek())) ++at_;
  }

  void take_number() {
    if (digits_ == Digits::Text || (digits_ == Digits::LineNumber && peek() == '.')) return copy();
    std::size_t end = at_;
    if (digits_ == Digits::LineNumber) {
      emit(token::LineNumber);
      emit_bytes(take_line_number(text_, end), 2);
    } else {
      const mbf::Parsed number = mbf::parse(text_.substr(at_), mbf::ParseMode::Narrowest, alarm_);
      emit_constant(number);
      end += number.length;
    }
    at_ = end;
  }

  void emit_constant(const mbf::Parsed& number) {
    if (number.type == mbf::Type::Double) {
      emit(token::Double);
      emit_bytes(number.value.bits(), 8);
    } else if (number.type == mbf::Type::Single) {
      emit(token::Single);
      emit_bytes(number.single().bits(), 4);
    } else if (const int whole = static_cast<int>(number.single().value); whole < 10) {
      emit(token::Zero + whole);
    } else {
      emit(whole < 256 ? token::Byte : token::Integer);
      emit_bytes(whole, whole < 256 ? 1 : 2);
    }
  }

  std::string_view text_;
  mbf::Alarm& alarm_;
  const Lexicon& lexicon_;
  std::size_t at_ = 0;
  TokenisedLine line_;
  Digits digits_ = Digits::Constant;
  bool in_data_ = false;
};

/// For the older profiles, where the first keyword in the table that fits is taken wherever it stands.
class Cruncher {
 public:
  Cruncher(std::string_view text, const Lexicon& lexicon)
      : text_(trim_back(text)), upper_(upper_case(text_)), lexicon_(lexicon) {}

  TokenisedLine run() {
    if (line_number_of(text_)) {
      line_.number = take_line_number(text_, at_);
      const std::size_t after_first_blank = at_ + (text_.substr(at_).starts_with(' ') ? 1 : 0);
      skip(" ");
      if (line_.number > lexicon_.rules.highest_line_number || (at_ < text_.size() && is_digit(text_[at_]))) {
        throw BasicError{Fault::Syntax};
      }
      if (lexicon_.rules.keeps_indentation && at_ < text_.size()) at_ = after_first_blank;
    }
    while (at_ < text_.size()) take_item();
    return std::move(line_);
  }

 private:
  void skip(std::string_view characters) {
    at_ = std::min(text_.find_first_not_of(characters, at_), text_.size());
  }

  void emit(std::string_view bytes) {
    line_.tokens += bytes;
    line_.columns.resize(line_.tokens.size(), at_);
  }

  void emit_token(std::uint8_t token) {
    emit(std::string(1,
                     static_cast<char>(std::ranges::find(lexicon_.tokens, token) - lexicon_.tokens.begin())));
  }

  void copy_up_to(std::size_t end, std::string_view from) {
    const std::string_view part = from.substr(at_, end - at_);
    line_.tokens += lexicon_.rules.encode != nullptr ? lexicon_.rules.encode(part) : std::string(part);
    for (std::size_t column = at_; line_.columns.size() < line_.tokens.size(); ++column)
      line_.columns.push_back(column);
    at_ += part.size();
  }

  std::size_t end_of_data() const {
    bool quoted = false;
    std::size_t end = at_;
    for (; end < text_.size() && (quoted || text_[end] != ':'); ++end) quoted = quoted != (text_[end] == '"');
    return end;
  }

  /// How much of the text spells the keyword, or 0.
  std::size_t match(const Spelling& keyword) const {
    const std::string_view rest = std::string_view(upper_).substr(at_);
    const bool is_word = !keyword.function;
    if (rest.starts_with(keyword.text)) return keyword.text.size();
    if (is_word && keyword.token == token::Print) return rest.starts_with('?') ? 1 : 0;
    if (is_word && keyword.token == token::Power)
      return rest.starts_with('^') ? 1 : rest.starts_with("↑") ? 3 : 0;
    // Without a keyword GO, blanks are allowed inside GOTO instead.
    if (!is_word || keyword.token != token::Goto || !rest.starts_with("GO ") || has(token::Go)) return 0;
    const std::string_view after = trim_front(rest.substr(2));
    return after.starts_with("TO") ? rest.size() - after.size() + 2 : 0;
  }

  bool has(std::uint8_t token) const { return std::ranges::count(lexicon_.tokens, token) != 0; }

  void take_item() {
    if (text_[at_] == '"') return copy_up_to(std::min(text_.find('"', at_ + 1), text_.size() - 1) + 1, text_);
    for (const Spelling& keyword : lexicon_.spellings) {
      const std::size_t length = match(keyword);
      if (length == 0) continue;
      const auto is = [&](std::uint8_t wanted) { return !keyword.function && keyword.token == wanted; };
      if (is(token::Else) || is(token::Apostrophe)) emit(":");
      if (is(token::Apostrophe)) emit_token(token::Rem);
      emit(std::string(1, static_cast<char>(0x80 + (&keyword - lexicon_.spellings.data()))));
      at_ += length;
      if (is(token::Rem) || is(token::Apostrophe)) copy_up_to(text_.size(), text_);
      if (is(token::Data)) copy_up_to(end_of_data(), text_);
      return;
    }
    // One character, which may be an escape in braces or several bytes of UTF-8.
    std::size_t end = text_[at_] == '{' ? std::min(text_.find('}', at_), text_.size() - 1) + 1 : at_ + 1;
    while (end < text_.size() && continues_character(text_[end])) ++end;
    copy_up_to(end, upper_);
  }

  std::string_view text_;
  std::string upper_;
  const Lexicon& lexicon_;
  std::size_t at_ = 0;
  TokenisedLine line_;
};

}  // namespace

std::optional<std::uint16_t> line_number_of(std::string_view text) {
  std::size_t end = 0;
  const std::uint16_t number = take_line_number(text, end);
  return end > 0 ? std::optional(number) : std::nullopt;
}

TokenisedLine tokenise(std::string_view text, mbf::Alarm& alarm, const Lexicon& lexicon,
                       std::size_t number_end) {
  return lexicon.rules.crunched ? Cruncher(text, lexicon).run()
                                : Tokeniser(text, alarm, lexicon).run(number_end);
}

}  // namespace typein::microsoft
