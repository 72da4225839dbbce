#include "dialect/sinclair/text.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace typein::sinclair {
namespace {

class Tokeniser {
 public:
  Tokeniser(std::string_view text, std::size_t start, bool any_case)
      : text_(text), at_(start), any_case_(any_case) {}

  void run(TypedLine& line) {
    std::string& codes = line.codes;
    for (bool quoted = false, in_remark = false; at_ < text_.size();) {
      if (!quoted && !in_remark && take_hidden(text_, at_, line, zx::spectrum_model)) continue;
      const bool mid_word = !codes.empty() && is_letter(codes.back()) && is_letter(text_[at_]);
      const auto [token, end] = quoted || in_remark || mid_word ? Match{} : longest_keyword();
      // The machine prints its own spaces round a keyword, and stores none.
      while (token != 0 && codes.ends_with(' ') && text_[line.columns.back()] == ' ') {
        codes.pop_back(), line.columns.pop_back();
      }
      line.columns.push_back(at_);
      if (token == 0) {
        quoted = quoted != (text_[at_] == '"');
        codes += static_cast<char>(spectrum::take_character(text_, at_));
        continue;
      }
      codes += static_cast<char>(token);
      in_remark = token == Token::Rem;
      at_ = in_remark ? end + (peek(end) == ' ' ? 1 : 0) : after_spaces(end);
    }
    line.columns.push_back(text_.size());
  }

 private:
  struct Match {
    std::uint8_t token = 0;
    std::size_t end = 0;
  };

  char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::size_t after_spaces(std::size_t at) const {
    return std::min(text_.find_first_not_of(' ', at), text_.size());
  }

  Match longest_keyword() const {
    const char first = any_case_ ? to_upper(peek(at_)) : peek(at_);
    if (!is_upper(first) && first != '<' && first != '>') return {};
    if (const std::size_t end = zx::end_of_keyword(text_, at_, "RANDOMISE", any_case_); end != 0)
      return {Token::Randomize, end};
    Match best;
    for (int token = code::first_token; token <= Token::Copy; ++token) {
      const std::string_view keyword = spectrum::keyword(token);
      if (keyword.front() != first) continue;
      if (const std::size_t end = zx::end_of_keyword(text_, at_, keyword, any_case_); end > best.end)
        best = {static_cast<std::uint8_t>(token), end};
    }
    return best;
  }

  std::string_view text_;
  std::size_t at_;
  bool any_case_;
};

/// Whether a code would be lost or misread if it were written plainly, whatever the rest of the line holds.
bool needs_escape(std::string_view codes, std::size_t at, bool literal) {
  const auto is_keyword = [&](std::size_t index) {
    return index < codes.size() && static_cast<std::uint8_t>(codes[index]) >= code::first_token;
  };
  const bool is_last = at + 1 == codes.size();
  // Editors trim the ends of lines, and bas2tap's escapes are in braces.
  if (is_last && spectrum::to_escaped_text(codes.substr(at)).ends_with(' ')) return true;
  if (codes[at] == '{') return codes.substr(at, 16).find('}') != std::string_view::npos;
  return codes[at] == ' ' && !literal && (at == 0 || is_keyword(at - 1) || is_keyword(at + 1));
}

}  // namespace

TypedLine tokenise_line(std::string_view text, bool any_case) {
  TypedLine line;
  std::size_t at = 0;
  take_line_number(text, at, line);
  any_case = any_case || (!line.verbatim && std::ranges::any_of(text.substr(at, 2), is_lower));
  Tokeniser(text, at, any_case).run(line);
  return line;
}

std::string tokenise(std::string_view text) {
  TypedLine line;
  Tokeniser(text, 0, false).run(line);
  return line.codes;
}

std::string spell_with(const TypedLine& line, const std::vector<bool>& escaped,
                       std::vector<std::size_t>& columns) {
  std::string text(line.verbatim ? zx::verbatim_mark : "");
  columns.clear();
  bool quoted = false;
  bool in_remark = false;
  for (std::size_t at = 0; at < line.codes.size(); ++at) {
    text += spell_hidden(line, at, zx::spectrum_model);
    const auto c = static_cast<std::uint8_t>(line.codes[at]);
    const std::string_view keyword = quoted || in_remark || escaped[at] ? "" : spectrum::keyword(c);
    const bool needs_space =
        !keyword.empty() && !text.empty() && !text.ends_with(' ') && is_letter(keyword[0]);
    if (needs_space && (spectrum::has_space_before(c) || is_letter(text.back()))) text += ' ';
    columns.push_back(text.size());
    if (!keyword.empty()) {
      text += keyword;
      const bool is_last = at + 1 == line.codes.size();
      if (!is_last && (spectrum::has_space_after(c) || is_letter(line.codes[at + 1]))) text += ' ';
      in_remark = c == Token::Rem;
    } else if (escaped[at] || needs_escape(line.codes, at, quoted || in_remark)) {
      text += "\\{" + std::to_string(c) + '}';
    } else {
      text += spectrum::to_escaped_text(line.codes.substr(at, 1));
      quoted = quoted != (c == '"');
    }
  }
  text += spell_hidden(line, line.codes.size(), zx::spectrum_model);
  columns.push_back(text.size());
  return text;
}

std::string as_nonsense(std::string_view codes) {
  const LooseText text(codes);
  std::string marked;
  bool may_hide_data = false;
  for (Cursor at = text.begin(); at < text.end();) {
    const Cursor first = skip_blanks(at, text.end());
    const bool is_sought = *first == Token::Data || *first == Token::Next;
    if (is_sought && marked.empty()) marked = "?:";
    const Cursor end = *first == Token::Rem ? text.end() : end_of_statement(first, text.end());
    // The slip may be in the word DATA, or in a quote before it.
    const std::string statement(first, end);
    may_hide_data =
        may_hide_data || (is_letter(*first) && statement.find('=') == npos) || statement.find("DATA") != npos;
    const Cursor mark = *first == Token::Data ? first + 1 : first;
    marked.append(at, mark).append(*first == Token::Next || first == end ? "" : "?");
    at = std::min(end + 1, text.end());
    marked.append(mark, at);
  }
  marked.pop_back();
  if (may_hide_data) return std::string{'?', ':', static_cast<char>(Token::Data), '?', ':'} + marked;
  return marked.starts_with('?') ? marked : '?' + marked;
}

}  // namespace typein::sinclair
