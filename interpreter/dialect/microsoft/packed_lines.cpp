// Lines as BASIC-80 and its successors store them, with their numbers in binary.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "dialect/microsoft/tokens.hpp"
#include "number/mbf/format.hpp"
#include "number/mbf/parse.hpp"

namespace typein::microsoft {
namespace {

constexpr std::size_t buffer_size = 315;

/// Digits after these are line numbers, which RENUM changes.
constexpr std::array take_line_numbers{token::Restore, token::Auto, token::Renum, token::Delete, token::Edit,
                                       token::Resume,  token::Erl,  token::Else,  token::Run,    token::List,
                                       token::Llist,   token::Goto, token::Then,  token::Gosub};

bool continues_name(char c) { return is_letter(c) || is_digit(c) || c == '.'; }

class Tokeniser {
 public:
  Tokeniser(std::string_view text, mbf::Alarm& alarm, const Lexicon& lexicon)
      : text_(text), alarm_(alarm), lexicon_(lexicon) {}

  TokenisedLine run(std::size_t number_end) {
    if (line_number_of(text_)) {
      line_.number = take_line_number(text_.substr(0, number_end), at_);
      if (peek() == ' ' && !(line_.number == 0 && packing_.keeps_blank_of_line_0)) ++at_;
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
    const std::optional<Character> character = first_character(text_.substr(at_));
    const std::size_t end = at_ + (character ? character->length : 1);
    for (const char code : lexicon_.rules.encode(text_.substr(at_, end - at_))) {
      emit(code);
      ++at_;
    }
    at_ = end;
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
    } else if (static_cast<std::uint8_t>(c) >= 0x80 && packing_.drops_stray_letters) {
      ++at_;
    } else {
      take_sign();
    }
  }

  /// A keyword counts only as a whole word, which is why crunched listings fail.
  const Spelling* match_keyword() const {
    const char first = to_upper(peek());
    for (const Spelling& keyword : lexicon_.spellings) {
      if (keyword.text.front() != first || !spells(keyword.text)) continue;
      const bool is_prefix = keyword.token == token::Fn || keyword.token == token::Usr;
      const bool delimits_itself = !is_letter(first) || keyword.text.back() == '(' || is_prefix;
      if (delimits_itself || !continues_name(peek(keyword.text.size()))) return &keyword;
    }
    return nullptr;
  }

  void take_keyword(const Spelling& keyword, std::size_t length) {
    const auto is = [&](Token wanted) { return keyword.token == wanted; };
    if (is(token::Else) || is(token::Apostrophe)) emit(':');
    if (is(token::Apostrophe)) emit(lexicon_.find("REM")->code);
    if (keyword.code > 0xFF) emit(keyword.code >> 8);
    emit(keyword.code);
    if (is(token::While)) emit(lexicon_.find("+")->code);
    at_ += length;

    if (is(token::Rem) || is(token::Apostrophe)) copy_through('\0');
    in_data_ = is(token::Data);
    const bool is_operator = keyword.text.size() == 1 && !is(token::Print);
    if (!is_operator || digits_ == Digits::Text) {
      const bool names_line =
          std::ranges::any_of(take_line_numbers, is) || (is(token::Return) && packing_.returns_to_line);
      digits_ = names_line ? Digits::LineNumber : Digits::Constant;
    }
  }

  void take_word() {
    // The original skips a character unseen before "UB" or "TO", and BASIC-80 another after it.
    if (spells("GO ") && peek(3) != 0) {
      std::size_t ahead = 4;
      while (is_blank(peek(ahead))) ++ahead;
      if (const bool to = spells("TO", ahead); to || spells("UB", ahead)) {
        if (packing_.mistakes_go_to) return take_keyword(*lexicon_.find("GOSUB"), ahead + 3);
        return take_keyword(*lexicon_.find(to ? "GOTO" : "GOSUB"), ahead + 2);
      }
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

  mbf::Parsed read_constant() const {
    return packing_.parse(text_.substr(at_), mbf::ParseMode::Narrowest, alarm_);
  }

  void take_radix_number() {
    const bool hexadecimal = upper_case(trim_front(text_.substr(at_ + 1), " \t\n")).starts_with('H');
    const mbf::Parsed number = read_constant();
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
      const mbf::Parsed number = read_constant();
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
  const Packing& packing_ = lexicon_.rules.packing;
  std::size_t at_ = 0;
  TokenisedLine line_;
  Digits digits_ = Digits::Constant;
  bool in_data_ = false;
};

/// A single or double gets its type sign wherever the digits alone would not read back as one.
std::string with_type_sign(std::string digits, std::string_view telling, char sign) {
  if (digits.starts_with(' ')) digits.erase(0, 1);
  return digits.find_first_of(telling) == std::string::npos ? digits + sign : digits;
}

std::string constant_text(Cursor at, const Packing& packing) {
  switch (*at) {
    case token::Octal: return fmt::format("&O{:o}", word_at(at + 1));
    case token::Hexadecimal: return fmt::format("&H{:X}", word_at(at + 1));
    case token::LinePointer:
    case token::LineNumber: return std::to_string(word_at(at + 1));
    case token::Byte: return std::to_string(at[1]);
    case token::Integer: return std::to_string(static_cast<std::int16_t>(word_at(at + 1)));
    case token::Single: return with_type_sign(packing.single_text(mbf::Single::load(at + 1)), ".E", '!');
    case token::Double: return with_type_sign(packing.double_text(mbf::Double::load(at + 1)), "D", '#');
    default: return std::to_string(*at - token::Zero);
  }
}

/// Puts blanks round keywords where the text has none, as in programs saved by earlier releases.
class Lister {
 public:
  explicit Lister(const Lexicon& lexicon) : lexicon_(lexicon) {}

  std::string run(Cursor at) {
    while (*at != 0 && text_.size() < longest_line) at = take(at);
    text_.resize(std::min(text_.size(), longest_line));
    return lexicon_.rules.decode(text_);
  }

 private:
  enum class After { Sign, Word, Number, Keyword };

  Cursor take(Cursor at) {
    const auto is = [&](int ahead, Token wanted) { return lexicon_.tokens[at[ahead]] == wanted; };
    if (!quoted_ && !in_remark_) {
      if (is(0, ':') && is(1, token::Rem) && is(2, token::Apostrophe)) {
        in_remark_ = true;
        add_text("'");
        return at + 3;
      }
      if (is(0, ':') && is(1, token::Else)) {
        // The original never parts ELSE from what is before it, and so lists RETURNELSE, which is a name.
        if (after_ == After::Number || in_data_) after_ = After::Sign;
        return at + 1;
      }
      if (*at == ':') in_data_ = false;
      if (is_constant(*at)) {
        add_text(constant_text(at, lexicon_.rules.packing), true);
        after_ = After::Number;
        return at + token_length(*at);
      }
      if (const Spelling* keyword = in_data_ ? nullptr : lexicon_.keyword(at)) {
        add_keyword(*keyword);
        return at + (is(0, token::While) && is(1, token::Plus) ? 2 : lexicon_.length(at));
      }
      // Another release's function, for which the original lists stray bytes.
      if (!in_data_ && lexicon_.has_prefix(at) && at[1] != 0) {
        add_text(fmt::format("[{:02X}]", at[1]));
        return at + 2;
      }
    }
    if (*at == '"') quoted_ = !quoted_;
    add_text(std::string(1, static_cast<char>(*at)), is_upper(*at) || is_digit(*at) || *at == '.');
    return at + 1;
  }

  void add_text(std::string_view text, bool word = false) {
    if (word && after_ == After::Keyword) text_ += ' ';
    text_ += text;
    after_ = word ? After::Word : After::Sign;
  }

  void add_keyword(const Spelling& keyword) {
    if (keyword.text.size() == 1) return add_text(keyword.text);
    if (after_ != After::Sign) text_ += ' ';
    text_ += keyword.text;
    const bool runs_on = keyword.text == "FN" || keyword.text == "USR" || keyword.text.ends_with('(');
    after_ = runs_on ? After::Sign : After::Keyword;
    in_remark_ = keyword.text == "REM";
    in_data_ = keyword.text == "DATA";
  }

  const Lexicon& lexicon_;
  std::string text_;
  After after_ = After::Sign;
  bool quoted_ = false;
  bool in_remark_ = false;
  bool in_data_ = false;
};

Cursor end_of_whole_name(Cursor at, const Lexicon& lexicon) {
  if (!is_upper(*at)) return nullptr;
  Cursor end = at;
  while (is_upper(*end) || is_digit(*end) || *end == '.') ++end;
  return static_cast<std::size_t>(end - at) > lexicon.rules.significant ? nullptr
                                                                        : lexicon.after_type_sign(end, end);
}

std::pair<std::uint16_t, Cursor> packed_line_number(Cursor at, const Lexicon& /*lexicon*/) {
  return {word_at(at + 1), *at == token::LineNumber ? at + 3 : nullptr};
}

}  // namespace

constexpr Packing basic_80_packing{
    .parse = mbf::parse,
    .single_text = [](mbf::Single number) { return mbf::format(number); },
    .double_text = [](mbf::Double number) { return mbf::format(number); },
};

constexpr LineFormat packed_lines{
    .tokenise = [](std::string_view text, mbf::Alarm& alarm, const Lexicon& lexicon,
                   std::size_t number_end) { return Tokeniser(text, alarm, lexicon).run(number_end); },
    .detokenise = [](Cursor tokens, const Lexicon& lexicon) { return Lister(lexicon).run(tokens); },
    .end_of_name = end_of_whole_name,
    .line_number = packed_line_number,
    .end_of_destination = [](Cursor at, const Lexicon& lexicon) { return lexicon.line_number(at).second; },
    .number_characters = "0123456789.",
    .opening_brackets = "([",
    .closing_brackets = ")]",
    .packs_numbers = true,
    .finds_keywords_in_names = false,
};

}  // namespace typein::microsoft
