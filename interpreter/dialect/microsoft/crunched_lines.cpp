// Lines as the early BASICs store them: a byte for each keyword, and all else as it was typed.
#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "dialect/microsoft/tokens.hpp"

namespace typein::microsoft {
namespace {

/// The first keyword in the table that fits is taken wherever it stands.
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

  void emit(const Spelling& keyword) { emit(std::string(1, static_cast<char>(keyword.code))); }

  void copy_up_to(std::size_t end, std::string_view from) {
    const std::string_view part = from.substr(at_, end - at_);
    line_.tokens += lexicon_.rules.encode(part);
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
    if (rest.starts_with(keyword.text)) return keyword.text.size();
    if (keyword.token == token::Print) return rest.starts_with('?') ? 1 : 0;
    if (keyword.token == token::Power) return rest.starts_with('^') ? 1 : rest.starts_with("↑") ? 3 : 0;
    // Without a keyword GO, blanks are allowed inside GOTO instead.
    if (keyword.token != token::Goto || !rest.starts_with("GO ") || lexicon_.find("GO") != nullptr) return 0;
    const std::string_view after = trim_front(rest.substr(2));
    return after.starts_with("TO") ? rest.size() - after.size() + 2 : 0;
  }

  void take_item() {
    if (text_[at_] == '"') return copy_up_to(std::min(text_.find('"', at_ + 1), text_.size() - 1) + 1, text_);
    for (const Spelling& keyword : lexicon_.spellings) {
      const std::size_t length = match(keyword);
      if (length == 0) continue;
      const auto is = [&](Token wanted) { return keyword.token == wanted; };
      if (is(token::Else) || is(token::Apostrophe)) emit(":");
      if (is(token::Apostrophe)) emit(*lexicon_.find("REM"));
      emit(keyword);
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

std::string uncrunch(Cursor at, const Lexicon& lexicon) {
  const auto plain = [&](Cursor end) {
    return lexicon.rules.decode(std::string(std::exchange(at, end), end));
  };
  std::string text;
  while (*at != 0) {
    const Token token = lexicon.token(at);
    const bool is_apostrophe =
        *at == ':' && lexicon.token(at + 1) == token::Rem && lexicon.token(at + 2) == token::Apostrophe;
    if (is_apostrophe || (*at == ':' && lexicon.token(at + 1) == token::Else)) {
      at += is_apostrophe ? 2 : 1;
    } else if (lexicon.keyword(at) != nullptr) {
      text += lexicon.keyword(at++)->text;
      if (token == token::Rem || token == token::Apostrophe) text += plain(lexicon.end_of_line(at));
      if (token == token::Data) text += plain(lexicon.end_of_statement(at));
    } else {
      const Cursor end = *at == '"' ? end_of_string(at + 1) : at;
      text += plain(*end == 0 ? end : end + 1);
    }
  }
  return text;
}

Cursor end_of_spaced_name(Cursor at, const Lexicon& lexicon) {
  if (!is_upper(*at)) return nullptr;
  Cursor next = at;
  for (; is_upper(*next) || is_digit(*next); next = skip_blanks(at)) at = next + 1;
  return lexicon.after_type_sign(next, at);
}

std::pair<std::uint16_t, Cursor> typed_line_number(Cursor at, const Lexicon& lexicon) {
  unsigned number = 0;
  Cursor end = nullptr;
  for (; is_digit(*at); at = skip_blanks(end)) {
    number = 10 * number + (*at - '0');
    if (number > lexicon.rules.highest_line_number) return {0, nullptr};
    end = at + 1;
  }
  return {number, end};
}

/// No digits at all read as 0.
Cursor end_of_any_digits(Cursor at, const Lexicon& lexicon) {
  const Cursor end = typed_line_number(at, lexicon).second;
  return end != nullptr ? end : at;
}

}  // namespace

constexpr LineFormat crunched_lines{
    .tokenise = [](std::string_view text, mbf::Alarm& /*alarm*/, const Lexicon& lexicon,
                   std::size_t /*number_end*/) { return Cruncher(text, lexicon).run(); },
    .detokenise = uncrunch,
    .end_of_name = end_of_spaced_name,
    .line_number = typed_line_number,
    .end_of_destination = end_of_any_digits,
    .number_characters = "0123456789.E",
    .opening_brackets = "(",
    .closing_brackets = ")",
    .packs_numbers = false,
    .finds_keywords_in_names = true,
};

}  // namespace typein::microsoft
