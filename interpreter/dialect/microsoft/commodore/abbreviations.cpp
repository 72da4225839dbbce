#include "dialect/microsoft/commodore/abbreviations.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "dialect/microsoft/commodore/profile.hpp"
#include "dialect/microsoft/compiler.hpp"

namespace typein::microsoft {
namespace {

/// Walks over lines as the ROM's tokeniser does, which takes the first keyword in its table that fits.
class Expander {
 public:
  explicit Expander(bool shifts_capitals) : shifts_capitals_(shifts_capitals) {}

  std::string expand(std::string_view text) {
    std::string line;
    const auto copy = [&](std::size_t length) {
      line += text.substr(0, length);
      text.remove_prefix(std::min(length, text.size()));
    };
    const auto copy_through = [&](char last) { copy(std::min(text.find(last, 1), text.size()) + 1); };
    for (bool in_data = false; !text.empty();) {
      in_data = in_data && text[0] != ':';
      if (text[0] == '"' || text[0] == '{') {
        copy_through(text[0] == '"' ? '"' : '}');
        continue;
      }
      const auto [keyword, length] = in_data || !is_letter(text[0]) ? Match{} : keyword_at(text);
      if (keyword == nullptr) {
        strays_ += !in_data && is_shifted(text[0]) ? 1 : 0;
        copy(1);
        continue;
      }
      count_ += is_shifted(text[length - 1]) ? 1 : 0;
      for (const char c : keyword->text) line += shifts_capitals_ ? to_lower(c) : c;
      text.remove_prefix(length);
      in_data = keyword->token == token::Data;
      if (keyword->token == token::Rem) copy(npos);
    }
    return line;
  }

  /// Whether the shifted letters have been abbreviations, but for a slip or two.
  bool is_convincing() const { return count_ > 10 * strays_; }

 private:
  struct Match {
    const Spelling* keyword = nullptr;
    std::size_t length = 0;
  };

  bool is_shifted(char c) const { return shifts_capitals_ ? is_upper(c) : is_lower(c); }

  Match keyword_at(std::string_view text) const {
    if (is_shifted(text[0])) return {};
    for (const Spelling& keyword : commodore.lexicon.spellings) {
      for (std::size_t at = 0; at < text.size() && to_upper(text[at]) == keyword.text[at]; ++at) {
        if (is_shifted(text[at]) || at + 1 == keyword.text.size()) return {&keyword, at + 1};
      }
    }
    return {};
  }

  bool shifts_capitals_;
  int count_ = 0;
  int strays_ = 0;
};

/// Whether it has a letter of one case straight after one of the other, outside its strings and its remark.
bool mixes_cases(const SourceLine& row) {
  const std::string code = bare_code(row.text);
  for (std::size_t at = 1; at < code.size(); ++at) {
    if (is_letter(code[at - 1]) && is_letter(code[at]) &&
        is_upper(row.text[at - 1]) != is_upper(row.text[at]))
      return true;
  }
  return false;
}

std::optional<Abbreviations> expand_all(std::span<const SourceLine> rows, bool shifts_capitals) {
  Abbreviations result{{rows.begin(), rows.end()}, std::nullopt, shifts_capitals};
  Expander expander(shifts_capitals);
  for (SourceLine& row : result.rows) {
    if (leading_number(row.text) && row.text.size() <= commodore.longest_file_line)
      row.text = expander.expand(row.text);
  }
  if (!expander.is_convincing()) return std::nullopt;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (rows[at].text == result.rows[at].text) continue;
    const bool parsed = parses_on_commodore(rows[at].text);
    if (parsed == parses_on_commodore(result.rows[at].text)) continue;
    // The word is a variable, then.
    if (parsed) return std::nullopt;
    if (!result.witness) result.witness = rows[at];
  }
  // Words such as Go and Re are too common to be taken on trust.
  return shifts_capitals || result.witness ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace

std::optional<Abbreviations> expand_abbreviations(std::span<const SourceLine> rows) {
  constexpr std::size_t most_rows = 16'384;  // Far more than the memory holds.
  if (rows.size() > most_rows || std::ranges::none_of(rows, mixes_cases)) return std::nullopt;
  std::optional<Abbreviations> result = expand_all(rows, true);
  return result ? std::move(result) : expand_all(rows, false);
}

bool parses_on_commodore(std::string_view line) {
  const std::optional<TokenisedLine> tokenised =
      line.size() <= commodore.longest_file_line ? try_tokenise(line, commodore.lexicon) : std::nullopt;
  return tokenised && parses(tokenised->tokens, commodore);
}

}  // namespace typein::microsoft
