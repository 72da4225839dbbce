#include "dialect/sinclair/text.hpp"

#include <algorithm>
#include <boost/algorithm/hex.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "number/zx/text.hpp"

namespace typein::sinclair {
namespace {

constexpr std::string_view hidden_opener = "\\{=";

/// `text` is a decimal number, or 0x and the five bytes.
std::optional<std::string> read_hidden(std::string_view text) {
  try {
    if (text.starts_with("0x") && text.size() == 12)
      return boost::algorithm::unhex(std::string(text.substr(2)));
    if (text.empty() || !(is_digit(text[0]) || text[0] == '.')) return std::nullopt;
    const std::optional<zx::Literal> literal = zx::read_decimal(text);
    if (!literal || literal->length != text.size()) return std::nullopt;
    const auto bytes = literal->value.bytes();
    return std::string(bytes.begin(), bytes.end());
  } catch (const BasicError&) {
    return std::nullopt;
  } catch (const boost::algorithm::hex_decode_error&) {
    return std::nullopt;
  }
}

std::string spell_hidden(const std::string& bytes) {
  std::string value = zx::print(zx::Number::load(reinterpret_cast<Cursor>(bytes.data()))).text;
  if (read_hidden(value) != bytes) value = "0x" + boost::algorithm::hex(bytes);
  return std::string(hidden_opener) + value + '}';
}

class Tokeniser {
 public:
  Tokeniser(std::string_view text, std::size_t start, bool any_case)
      : text_(text), at_(start), any_case_(any_case) {}

  void run(TypedLine& line) {
    std::string& codes = line.codes;
    for (bool quoted = false, in_remark = false; at_ < text_.size();) {
      if (!quoted && !in_remark && take_hidden(line)) continue;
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

  bool take_hidden(TypedLine& line) {
    constexpr std::size_t longest = 32;
    const std::string_view rest = text_.substr(at_, longest);
    if (!rest.starts_with(hidden_opener) || rest.find('}') == std::string_view::npos) return false;
    const auto bytes = read_hidden(rest.substr(0, rest.find('}')).substr(hidden_opener.size()));
    if (!bytes) return false;
    line.hidden[line.codes.size()] = *bytes;
    at_ += rest.find('}') + 1;
    return true;
  }

  /// Where the keyword ends, or 0. The space inside one such as GO TO may be left out.
  std::size_t end_of(std::string_view keyword) const {
    std::size_t at = at_;
    for (const char c : keyword) {
      if (c != ' ' && (any_case_ ? to_upper(peek(at)) : peek(at)) != c) return 0;
      at = c == ' ' ? after_spaces(at) : at + 1;
    }
    const bool names_function = keyword.ends_with("FN") && (peek(at + 1) == '(' || peek(at + 1) == '$');
    return is_letter(keyword.back()) && is_letter(peek(at)) && !names_function ? 0 : at;
  }

  Match longest_keyword() const {
    const char first = any_case_ ? to_upper(peek(at_)) : peek(at_);
    if (!is_upper(first) && first != '<' && first != '>') return {};
    if (const std::size_t end = end_of("RANDOMISE"); end != 0) return {Token::Randomize, end};
    Match best;
    for (int token = code::first_token; token <= Token::Copy; ++token) {
      const std::string_view keyword = spectrum::keyword(token);
      if (keyword.front() != first) continue;
      if (const std::size_t end = end_of(keyword); end > best.end)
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

/// The codes that `escaped` marks are written as their numbers.
std::string spell(const TypedLine& line, const std::vector<bool>& escaped,
                  std::vector<std::size_t>& columns) {
  std::string text(line.verbatim ? verbatim_mark : "");
  const auto add_hidden = [&](std::size_t at) {
    if (const auto found = line.hidden.find(at); found != line.hidden.end())
      text += spell_hidden(found->second);
  };
  columns.clear();
  bool quoted = false;
  bool in_remark = false;
  for (std::size_t at = 0; at < line.codes.size(); ++at) {
    add_hidden(at);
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
  add_hidden(line.codes.size());
  columns.push_back(text.size());
  return text;
}

}  // namespace

Cursor skip_blanks(Cursor at, Cursor end) {
  while (at < end && *at >= code::ink && *at <= ' ') at += 1 + spectrum::operand_count(*at);
  return std::min(at, end);
}

Cursor end_of_statement(Cursor at, Cursor end) {
  for (bool quoted = false; at < end; at += *at == code::number ? hidden_size : 1) {
    if (*at == code::enter || (!quoted && (*at == ':' || *at == Token::Then))) return at;
    quoted = quoted != (*at == '"');
  }
  return end;
}

LooseText::LooseText(std::string_view codes) : bytes_(codes.begin(), codes.end()) {
  bytes_.resize(codes.size() + 1 + hidden_size, code::enter);
}

TypedLine tokenise_line(std::string_view text, bool any_case) {
  TypedLine line;
  std::size_t at = text.size() - trim_front(text).size();
  for (; at < text.size() && is_digit(text[at]); ++at) {
    line.number = std::min(10 * line.number.value_or(0) + (text[at] - '0'), 100'000U);
  }
  std::string_view body = trim_front(text.substr(at));
  line.verbatim = line.number && body.starts_with(verbatim_mark);
  if (line.verbatim) {
    body.remove_prefix(verbatim_mark.size());
  } else {
    any_case = any_case || std::ranges::any_of(body.substr(0, 2), is_lower);
  }
  Tokeniser(text, text.size() - body.size(), any_case).run(line);
  return line;
}

std::string tokenise(std::string_view text) {
  TypedLine line;
  Tokeniser(text, 0, false).run(line);
  return line.codes;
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

TypedLine take_apart(std::string_view stored) {
  TypedLine line;
  bool quoted = false;
  bool in_remark = false;
  int operands = 0;
  for (std::size_t at = 0; at < stored.size(); ++at) {
    const auto c = static_cast<std::uint8_t>(stored[at]);
    const bool in_code = !quoted && !in_remark && operands == 0;
    if (in_code && c == code::number && at + hidden_size <= stored.size() &&
        line.hidden.emplace(line.codes.size(), stored.substr(at + 1, hidden_size - 1)).second) {
      at += hidden_size - 1;
      continue;
    }
    operands = in_code ? spectrum::operand_count(c) : std::max(operands - 1, 0);
    in_remark = in_remark || (!quoted && c == Token::Rem);
    quoted = quoted != (c == '"');
    line.codes += stored[at];
    line.columns.push_back(at);
  }
  line.columns.push_back(stored.size());
  return line;
}

std::string put_together(std::string_view codes, const HiddenNumbers& hidden) {
  std::string stored;
  std::size_t copied = 0;
  for (const auto& [place, bytes] : hidden) {
    const std::size_t offset = std::min(place, codes.size());
    stored.append(codes, copied, offset - copied).append(1, code::number).append(bytes);
    copied = offset;
  }
  return stored.append(codes, copied);
}

std::string spell(const TypedLine& line, std::vector<std::size_t>* columns) {
  constexpr int most_attempts = 64;
  std::vector<std::size_t> places;
  std::vector<bool> escaped(line.codes.size());
  std::string text;
  // Letters that would be read as a keyword, and the like, are found by reading the text back.
  for (int attempt = 0; attempt <= most_attempts; ++attempt) {
    if (attempt == most_attempts) escaped.assign(escaped.size(), true);
    text = spell(line, escaped, places);
    const std::string read = tokenise_line("1 " + text).codes;
    const auto wrong = std::ranges::mismatch(line.codes, read).in1;
    if (wrong == line.codes.end()) break;
    escaped[wrong - line.codes.begin()] = true;
  }
  for (std::size_t at = 0; columns != nullptr && at < places.size(); ++at) {
    columns->resize(line.columns.at(at) + 1, places[at]);
  }
  return text;
}

}  // namespace typein::sinclair
