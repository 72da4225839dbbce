#include "dialect/zx/typed_line.hpp"

#include <algorithm>
#include <boost/algorithm/hex.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "dialect/zx/profile.hpp"

namespace typein::zx {
namespace {

constexpr std::string_view hidden_opener = "\\{=";

/// `text` is a decimal number, or 0x and the five bytes.
std::optional<std::string> read_hidden(std::string_view text, const Model& model) {
  try {
    if (text.starts_with("0x") && text.size() == 12)
      return boost::algorithm::unhex(std::string(text.substr(2)));
    if (text.empty() || !(is_digit(text[0]) || text[0] == '.')) return std::nullopt;
    const std::optional<Literal> literal = model.read_decimal(text);
    if (!literal || literal->length != text.size()) return std::nullopt;
    const auto bytes = literal->value.bytes();
    return std::string(bytes.begin(), bytes.end());
  } catch (const BasicError&) {
    return std::nullopt;
  } catch (const boost::algorithm::hex_decode_error&) {
    return std::nullopt;
  }
}

}  // namespace

void take_line_number(std::string_view text, std::size_t& at, TypedLine& line) {
  const auto skip_spaces = [&] { at = text.size() - trim_front(text.substr(at)).size(); };
  for (skip_spaces(); at < text.size() && is_digit(text[at]); ++at)
    line.number = std::min(10 * line.number.value_or(0) + (text[at] - '0'), 100'000U);
  skip_spaces();
  line.verbatim = line.number && text.substr(at).starts_with(verbatim_mark);
  if (line.verbatim) at += verbatim_mark.size();
}

bool take_hidden(std::string_view text, std::size_t& at, TypedLine& line, const Model& model) {
  constexpr std::size_t longest = 32;
  const std::string_view rest = text.substr(at, longest);
  if (!rest.starts_with(hidden_opener) || rest.find('}') == npos) return false;
  const auto bytes = read_hidden(rest.substr(0, rest.find('}')).substr(hidden_opener.size()), model);
  if (!bytes) return false;
  line.hidden[line.codes.size()] = *bytes;
  at += rest.find('}') + 1;
  return true;
}

std::size_t end_of_keyword(std::string_view text, std::size_t at, std::string_view keyword, bool any_case) {
  const auto peek = [&](std::size_t place) { return place < text.size() ? text[place] : '\0'; };
  for (const char c : keyword) {
    if (c != ' ' && (any_case ? to_upper(peek(at)) : peek(at)) != c) return 0;
    at = c == ' ' ? std::min(text.find_first_not_of(' ', at), text.size()) : at + 1;
  }
  const bool names_function = keyword.ends_with("FN") && (peek(at + 1) == '(' || peek(at + 1) == '$');
  return is_letter(keyword.back()) && is_letter(peek(at)) && !names_function ? 0 : at;
}

std::string spell_hidden(const TypedLine& line, std::size_t offset, const Model& model) {
  const auto found = line.hidden.find(offset);
  if (found == line.hidden.end()) return "";
  const std::string& bytes = found->second;
  std::string value = model.print(Number::load(reinterpret_cast<Cursor>(bytes.data()))).text;
  if (read_hidden(value, model) != bytes) value = "0x" + boost::algorithm::hex(bytes);
  return std::string(hidden_opener) + value + '}';
}

TypedLine take_apart(const Profile& profile, std::string_view stored) {
  const std::string reading = profile.reading_of(stored);
  TypedLine line;
  bool quoted = false;
  bool in_remark = false;
  int operands = 0;
  for (std::size_t at = 0; at < stored.size(); ++at) {
    const auto c = static_cast<std::uint8_t>(reading[at]);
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

std::string put_together(const Profile& profile, std::string_view codes, const HiddenNumbers& hidden) {
  std::string stored;
  std::size_t copied = 0;
  for (const auto& [place, bytes] : hidden) {
    const std::size_t offset = std::min(place, codes.size());
    stored.append(codes, copied, offset - copied)
        .append(1, static_cast<char>(profile.number_mark))
        .append(bytes);
    copied = offset;
  }
  return stored.append(codes, copied);
}

std::string spell(const Profile& profile, const TypedLine& line, std::vector<std::size_t>* columns) {
  constexpr int most_attempts = 64;
  std::vector<std::size_t> places;
  std::vector<bool> escaped(line.codes.size());
  std::string text;
  // Letters that would be read as a keyword, and the like, are found by reading the text back.
  for (int attempt = 0; attempt <= most_attempts; ++attempt) {
    if (attempt == most_attempts) escaped.assign(escaped.size(), true);
    text = profile.spell(line, escaped, places);
    const std::string read = profile.tokenise_line("1 " + text).codes;
    const auto wrong = std::ranges::mismatch(line.codes, read).in1;
    if (wrong == line.codes.end()) break;
    escaped[wrong - line.codes.begin()] = true;
  }
  for (std::size_t at = 0; columns != nullptr && at < places.size(); ++at) {
    columns->resize(line.columns.at(at) + 1, places[at]);
  }
  return text;
}

}  // namespace typein::zx
