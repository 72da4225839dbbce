#include "import/assembler_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "import/mnemonics.hpp"

namespace typein {

std::vector<std::string_view> source_words(std::string_view text) {
  // A semicolon in quotes starts no comment, but the quote of AF' opens nothing.
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ';') {
      text = text.substr(0, i);
    } else if (text[i] == '"' || (text[i] == '\'' && (i < 2 || !is_listed(text.substr(i - 2, 2), " AF ")))) {
      i = std::min(text.find(text[i], i + 1), text.size());
    }
  }
  std::vector<std::string_view> words;
  for (text = trim(text, " \t\r\f"); !text.empty();
       text = trim(text.substr(words.back().size()), " \t\r\f")) {
    words.push_back(text.substr(0, text.find_first_of(" \t\r\f")));
  }
  return words;
}

Instruction::Instruction(std::string_view text) : operation(upper_case(first_word(text))) {
  text = trim_front(text.substr(operation.size()));
  if (!text.empty()) operands.emplace_back();
  char quote = 0;
  for (const char c : text) {
    std::string& operand = operands.back();
    if (quote != 0) {
      operand += c;
      if (c == quote) quote = 0;
    } else if (c == ',') {
      operands.emplace_back();
    } else if (c != ' ' && c != '\t') {
      if (c == '"' || (c == '\'' && operand != "AF")) quote = c;
      operand += to_upper(c);
    }
  }
  // Assemblers differ on whether the accumulator is named.
  const bool implies_a = is_listed(operation, " ADD ADC SUB SBC AND XOR OR CP ");
  if (implies_a && operands.size() == 2 && operands[0] == "A") operands.erase(operands.begin());
  if (operation == "EX" && !operands.empty() && operands.back() == "AF") operands.back() += '\'';
}

std::string Instruction::text() const {
  return operands.empty() ? operation : fmt::format("{} {}", operation, fmt::join(operands, ","));
}

bool Instruction::defines_label() const { return is_listed(operation, " EQU DEFL "); }
bool Instruction::takes_no_room() const { return makes_no_bytes(operation); }
bool Instruction::reserves() const { return is_listed(operation, " DEFS DS "); }

std::size_t Instruction::item_size() const {
  if (is_listed(operation, " DEFW DW ")) return 2;
  return is_listed(operation, " DEFB DB DEFM DM ") ? 1 : 0;
}

std::size_t Instruction::least_size() const {
  std::size_t size = 0;
  for (const std::string_view item : operands) {
    const bool is_text = is_quoted(item) && item_size() == 1;
    size += is_text ? std::min(item.find('\\'), item.size() - 1) - 1 : item_size();
  }
  return size;
}

std::optional<std::string> Instruction::literal_bytes() const {
  std::string bytes;
  for (const std::string_view item : operands) {
    const auto is_itself = [](char c) { return c >= ' ' && c <= '~' && c != '\\'; };
    if (is_quoted(item) && item_size() == 1 && std::ranges::all_of(item, is_itself)) {
      bytes += item.substr(1, item.size() - 2);
    } else if (const std::optional<unsigned> value = number_value(item)) {
      for (std::size_t at = 0; at < item_size(); ++at) bytes += static_cast<char>(*value >> 8 * at);
    } else {
      return std::nullopt;
    }
  }
  return bytes;
}

std::optional<unsigned> number_value(std::string_view text) {
  if (text.empty()) return std::nullopt;
  if (text[0] == '$' || text[0] == '#' || text[0] == '&') return number_in<unsigned>(text.substr(1), 16);
  if (text[0] == '%') return number_in<unsigned>(text.substr(1), 2);
  if (!is_digit(text[0])) return std::nullopt;
  if (text.starts_with("0X")) return number_in<unsigned>(text.substr(2), 16);
  if (text.ends_with('H')) return number_in<unsigned>(text.substr(0, text.size() - 1), 16);
  if (text.ends_with('B')) return number_in<unsigned>(text.substr(0, text.size() - 1), 2);
  return number_in<unsigned>(text, 10);
}

bool is_quoted(std::string_view text) {
  return text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.find(text[0], 1) == text.size() - 1;
}

}  // namespace typein
