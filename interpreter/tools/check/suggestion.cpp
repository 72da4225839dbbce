#include "tools/check/suggestion.hpp"

#include <numeric>

#include "base/text.hpp"
#include "import/repair.hpp"

namespace typein::check {
namespace {

/// From the most telling to the least.
enum class Likeness : std::uint8_t { LooksAlike, Swapped, OneSlip, None };

/// One character for each group that looks alike in print.
char shape_of(char c) { return c == 'Q' ? '0' : c == '$' ? 'S' : as_digit(c); }

Likeness likeness(std::string_view typed, std::string_view meant) {
  const auto look_alike = [](char a, char b) {
    return to_upper(a) == to_upper(b) || shape_of(a) == shape_of(b);
  };
  const auto alike_at_an_end = [&] {
    return look_alike(typed.front(), meant.front()) || look_alike(typed.back(), meant.back());
  };
  // This settles most pairs without copying them.
  if (typed.size() > meant.size() + 1 || meant.size() > typed.size() + 1 ||
      (typed.size() > 2 && !alike_at_an_end()))
    return Likeness::None;
  const std::string first = upper_case(typed);
  const std::string second = upper_case(meant);
  if (first == second) return Likeness::None;
  if (typed.size() > 1 && std::ranges::equal(typed, meant, look_alike)) return Likeness::LooksAlike;
  // Every short name is one slip from many others.
  if (stem_of(first).size() <= 2 || !is_one_slip_apart(first, second)) return Likeness::None;
  // Of the slips, only a swap keeps the same characters, and so their sum.
  const auto sum = [](const std::string& text) { return std::accumulate(text.begin(), text.end(), 0); };
  return sum(first) == sum(second) ? Likeness::Swapped : Likeness::OneSlip;
}

}  // namespace

std::optional<std::string> suggestion(Analyser& analyser, std::string_view line, const Mention& mention,
                                      std::span<const std::string> set) {
  if (mention.identity.starts_with("FN ")) return std::nullopt;
  // From the text, since a tokeniser makes capitals of the l in Al.
  const std::string_view name = trim_back(mention.spelling, "()");
  const std::string_view typed = line.substr(std::min(mention.column, line.size()), name.size());
  const std::string brackets = mention.spelling.substr(name.size());
  const std::string whole = std::string(typed) + brackets;

  std::optional<std::string> meant;
  Likeness best = Likeness::None;
  for (const std::string& spelling : set) {
    const Likeness found = likeness(whole, spelling);
    if (found < best) best = found, meant = spelling;
  }
  if (std::optional<std::string> digits = as_digits(typed); digits && !meant) return digits;

  // A mistyped function passes for an array, or in some dialects for one name with its argument.
  const std::string_view word = typed.substr(0, typed.find(' '));
  const bool has_argument = !brackets.empty() || word != typed || word.ends_with('$');
  for (const std::string_view spelling : analyser.keywords()) {
    const std::string_view keyword = trim_back(spelling, "(");
    const Likeness found = likeness(word, keyword);
    if (found >= best || (found == Likeness::OneSlip && !has_argument)) continue;
    if (!analyser.first_error(std::string(line).replace(mention.column, word.size(), keyword)))
      best = found, meant = keyword;
  }
  return meant;
}

}  // namespace typein::check
