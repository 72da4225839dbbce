#include "dialect/zx81/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "machine/zx81/characters.hpp"
#include "number/zx81/model.hpp"

namespace typein::zx81 {
namespace {

constexpr std::uint8_t first_keyword = 64;

/// For each of the ZX81's codes, the one that it is read as.
constexpr std::array<std::uint8_t, 256> readings = [] {
  using enum spectrum::tokens::Token;
  // clang-format off
  constexpr std::array<std::uint8_t, 256 - code::quote_image> keywords{
      '?', At, Tab, '?', Code, Val, Len, Sin, Cos, Tan, Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs, Peek, Usr,
      Str, Chr, Not, '^', Or, And, LessOrEqual, GreaterOrEqual, NotEqual, Then, To, Step, Lprint, Llist, Stop,
      own_token::slow, own_token::fast, New, own_token::scroll, Continue, Dim, Rem, For, GoTo, GoSub, Input,
      Load, List, Let, Pause, Next, Poke, Print, Plot, Run, Save, Randomize, If, Cls, own_token::unplot, Clear,
      Return, Copy};
  // clang-format on
  std::array<std::uint8_t, 256> table{};
  table.fill('?');
  for (const char sign : signs) table[code_of(sign)] = sign == ':' || sign == '#' ? '?' : sign;
  std::ranges::copy(std::array<std::uint8_t, 3>{Rnd, Inkey, Pi}, &table[first_keyword]);
  std::ranges::copy(keywords, &table[code::quote_image]);
  table[code::space] = table[code::cursor] = ' ';
  table[code::newline] = zx::code::enter;
  return table;
}();

std::uint8_t read_as(std::uint8_t character) { return readings[character]; }

struct Spelling {
  std::string_view text;
  std::uint8_t token;
};

/// With those of later books and tools.
const std::vector<Spelling>& spellings() {
  static const std::vector<Spelling> all = [] {
    const auto own = [](Token token) {
      return static_cast<std::uint8_t>(std::ranges::find(readings, token) - readings.begin());
    };
    std::vector<Spelling> list{{"GO TO", own(Token::GoTo)},
                               {"GO SUB", own(Token::GoSub)},
                               {"CONTINUE", own(Token::Continue)},
                               {"RANDOMISE", code::rand},
                               {"RANDOMIZE", code::rand}};
    for (unsigned token = first_keyword; token <= 0xFF; ++token) {
      if (!keyword(token).empty() && token != code::quote_image)
        list.push_back({keyword(token), static_cast<std::uint8_t>(token)});
    }
    return list;
  }();
  return all;
}

class Tokeniser {
 public:
  Tokeniser(std::string_view text, std::size_t start, TypedLine& line)
      : text_(text), at_(start), line_(line) {}

  void run() {
    while (at_ < text_.size()) {
      const bool is_code = !quoted_ && !in_remark_;
      if (!is_code || (!take_hidden(text_, at_, line_, model) && !take_keyword())) take_character();
    }
    line_.columns.push_back(text_.size());
  }

 private:
  void add(std::uint8_t character, std::size_t end) {
    line_.codes += static_cast<char>(character);
    line_.columns.push_back(std::exchange(at_, end));
  }

  bool take_keyword() {
    std::string& codes = line_.codes;
    if (!codes.empty() && is_letter(read_as(codes.back())) && is_letter(text_[at_])) return false;
    std::uint8_t token = 0;
    std::size_t end = 0;
    for (const Spelling& each : spellings()) {
      const bool is_misplaced = each.token >= code::first_command && !expects_command_;
      if (is_misplaced || each.text.front() != to_upper(text_[at_])) continue;
      if (const std::size_t its = zx::end_of_keyword(text_, at_, each.text, true); its > end)
        token = each.token, end = its;
    }
    if (token == 0) return false;
    // The machine prints its own spaces round a keyword, and stores none.
    while (!codes.empty() && trim(text_.substr(line_.columns.back(), 1)).empty())
      codes.pop_back(), line_.columns.pop_back();
    expects_command_ = token == code::then;
    in_remark_ = token == code::rem;
    const std::size_t after_spaces = std::min(text_.find_first_not_of(' ', end), text_.size());
    add(token, in_remark_ ? std::min(after_spaces, end + 1) : after_spaces);
    return true;
  }

  void take_character() {
    if (quoted_ && text_.substr(at_).starts_with(R"("")")) return add(code::quote_image, at_ + 2);
    std::size_t end = at_;
    const std::optional<std::uint8_t> character = read_character(text_, end);
    if (!character && !line_.foreign) line_.foreign = line_.codes.size();
    quoted_ = quoted_ != (character == code::quote && !in_remark_);
    expects_command_ = expects_command_ && character == code::space;
    add(character.value_or(code_of('?')), end);
  }

  std::string_view text_;
  std::size_t at_;
  TypedLine& line_;
  bool expects_command_ = true;
  bool quoted_ = false;
  bool in_remark_ = false;
};

void take_placing(std::string_view text, std::size_t& at, TypedLine& line) {
  const auto take = [&](std::string_view mark) {
    const bool is_there = text.substr(at).starts_with(mark);
    if (is_there) at = text.size() - trim_front(text.substr(at + mark.size())).size();
    return is_there;
  };
  if (take(bytes_mark)) {
    line.placing = zx::Placing::AsBytes;
    line.verbatim = true;
  } else if (take(at_end_mark)) {
    line.placing = zx::Placing::AtEnd;
    line.verbatim = line.verbatim || take(zx::verbatim_mark);
  }
}

/// Whether a remark is best written in hexadecimal.
bool is_machine_code(std::string_view remark) {
  const auto is_unprintable = [](std::uint8_t character) {
    return !is_displayable(character) && keyword(character).empty();
  };
  return std::ranges::any_of(remark, is_unprintable) ||
         4 * (remark.size() - std::ranges::count_if(remark, is_displayable)) > remark.size();
}

/// Whether a space would be lost if it were written plainly.
bool loses_space(std::string_view codes, std::size_t at, bool literal) {
  const auto is_keyword = [&](std::size_t index) { return !keyword(codes[index]).empty(); };
  return codes[at] == code::space &&
         (at + 1 == codes.size() || (!literal && (at == 0 || is_keyword(at - 1) || is_keyword(at + 1))));
}

}  // namespace

std::string reading_of(std::string_view codes) {
  std::string reading(codes);
  bool quoted = false;
  bool in_remark = false;
  for (std::size_t at = 0; at < codes.size(); ++at) {
    const std::uint8_t character = codes[at];
    const bool is_number = character == code::number && !quoted && !in_remark;
    reading[at] = static_cast<char>(is_number ? zx::code::number : readings[character]);
    at += is_number ? zx::hidden_size - 1 : 0;
    quoted = quoted != (character == code::quote);
    in_remark = in_remark || (character == code::rem && !quoted);
  }
  return reading;
}

std::string_view keyword_read_as(std::uint8_t token) {
  const auto* found = std::ranges::find(readings, token);
  return found == readings.end() ? "" : keyword(found - readings.begin());
}

TypedLine tokenise_line(std::string_view text) {
  TypedLine line;
  std::size_t at = 0;
  take_line_number(text, at, line);
  if (line.number) take_placing(text, at, line);
  Tokeniser(text, at, line).run();
  return line;
}

std::string in_hexadecimal(std::string_view codes) {
  std::string text;
  for (const std::uint8_t character : codes) text += fmt::format("\\{:02X}", character);
  return text;
}

std::string tokenise(std::string_view text) {
  TypedLine line;
  Tokeniser(text, 0, line).run();
  return line.codes;
}

std::string spell_with(const TypedLine& line, const std::vector<bool>& escaped,
                       std::vector<std::size_t>& columns) {
  const std::string_view codes = line.codes;
  std::string text(line.verbatim ? zx::verbatim_mark : "");
  columns.clear();
  bool quoted = false;
  bool in_remark = false;
  bool in_hex = false;
  for (std::size_t at = 0; at < codes.size(); ++at) {
    text += spell_hidden(line, at, model);
    const std::uint8_t character = codes[at];
    const bool is_literal = quoted || in_remark;
    const std::string_view word =
        is_literal || escaped[at] || character == code::quote_image ? "" : keyword(character);
    const bool follows_word =
        !word.empty() && !text.empty() && !text.ends_with(' ') && is_letter(word.front());
    if (follows_word && (has_space_before(character) || is_letter(text.back()))) text += ' ';
    columns.push_back(text.size());
    if (!word.empty()) {
      text += word;
      const std::string_view rest = codes.substr(at + 1);
      const bool meets_letter = !rest.empty() && is_letter(word.back()) && is_letter(read_as(rest.front()));
      if (meets_letter || (!rest.empty() && has_space_after(character))) text += ' ';
      in_remark = character == code::rem;
      in_hex = in_remark && is_machine_code(rest);
    } else if (in_hex) {
      text += in_hexadecimal(codes.substr(at, 1));
    } else if (escaped[at] || loses_space(codes, at, is_literal)) {
      text += fmt::format("\\{{{}}}", character);
    } else {
      text += quoted && character == code::quote_image ? R"("")" : to_escaped_text(codes.substr(at, 1));
    }
    quoted = quoted != (character == code::quote && !in_remark);
  }
  text += spell_hidden(line, codes.size(), model);
  columns.push_back(text.size());
  return text;
}

}  // namespace typein::zx81
