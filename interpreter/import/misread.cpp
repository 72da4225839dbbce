#include "import/misread.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace typein::check {
namespace {

std::string_view word_at(std::string_view line, std::size_t column) {
  const std::string_view rest = line.substr(column);
  return {rest.begin(), std::ranges::find_if_not(rest, is_alphanumeric)};
}

Repair::Error error_at(std::string_view line, std::size_t column) {
  const std::string_view word = word_at(line, column);
  return {column, fmt::format("`{}` has a letter in it; try `{}`", word, as_digits(word).value_or("")), true};
}

/// DATA may hold any words, so one counts as a number only if the others are numbers. Gives, for each column,
/// whether it is among such words.
std::vector<bool> among_words(std::string_view code) {
  constexpr std::string_view keyword = "DATA";
  std::vector<bool> among(code.size());
  for (std::size_t data = code.find(keyword); data != std::string_view::npos;) {
    const std::size_t end = std::min(code.find(':', data), code.size());
    const std::string_view statement = code.substr(data, end - data);
    // What follows the last DATA in the statement is judged alone. Any earlier one has that among its items.
    const std::size_t last = statement.rfind(keyword);
    const bool has_words = statement.find_first_not_of("0123456789OLIABCDEF+-., ", last + keyword.size()) !=
                           std::string_view::npos;
    std::fill(among.begin() + data, among.begin() + (has_words ? end : data + last), true);
    data = code.find(keyword, end);
  }
  return among;
}

}  // namespace

Repair mend_misread_numbers(std::string_view line) {
  Repair result{{}, std::string(line), true};
  std::string code = bare_code(line);
  // It may start a remark. Where it does not, such a number is a syntax error anyway.
  code.resize(std::min(code.size(), code.find('\'')));
  const std::vector<bool> is_among_words = among_words(code);
  for (std::size_t at = code.find_first_not_of("0123456789 \t"); at < code.size();) {
    const std::string_view word = is_alphanumeric(code[at]) ? word_at(line, at) : "";
    const std::optional<std::string> digits = is_digit(code[at]) ? as_digits(word) : std::nullopt;
    if (digits && *digits != word && !is_among_words[at]) {
      result.errors.push_back(error_at(line, at));
      result.text.replace(at, word.size(), *digits);
    }
    at += std::max<std::size_t>(word.size(), 1);
  }
  return result;
}

Repair::Error misread_line_number(std::string_view line) {
  return error_at(line, line.size() - trim_front(line).size());
}

}  // namespace typein::check
