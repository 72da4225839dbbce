// ASCII, as the machines knew it, whatever the host's locale.
#pragma once

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace typein {

inline constexpr std::size_t npos = std::string_view::npos;
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";  ///< In UTF-8.

constexpr bool is_digit(int c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(int c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(int c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(int c) { return is_upper(c) || is_lower(c); }
constexpr bool is_alphanumeric(int c) { return is_letter(c) || is_digit(c); }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
/// The digit that a letter is mistaken for in print, or else the character itself.
constexpr char as_digit(char c) { return c == 'O' || c == 'o' ? '0' : c == 'l' || c == 'I' ? '1' : c; }

inline std::string upper_case(std::string_view text) {
  std::string upper(text);
  std::ranges::transform(upper, upper.begin(), to_upper);
  return upper;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

/// As far as the first blank. It is empty if the text starts with one.
constexpr std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t"));
}

/// In either case. `list` is in capitals, with a space on each side of each word.
inline bool is_listed(std::string_view word, std::string_view list) {
  return list.find(' ' + upper_case(word) + ' ') != npos;
}

/// Of a file's name, in capitals and with its dot.
inline std::string extension_of(std::string_view name) {
  return upper_case(std::filesystem::path(name).extension().string());
}

constexpr std::string_view trim_front(std::string_view text, std::string_view blanks = " \t") {
  return text.substr(std::min(text.size(), text.find_first_not_of(blanks)));
}

constexpr std::string_view trim_back(std::string_view text, std::string_view blanks = " \t") {
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

constexpr std::string_view trim(std::string_view text, std::string_view blanks = " \t\r") {
  return trim_back(trim_front(text, blanks), blanks);
}

/// All of the text as a number of that type. `how` is a base or a format.
template <class Number, class... How>
std::optional<Number> number_in(std::string_view text, How... how) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, how...);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace typein
