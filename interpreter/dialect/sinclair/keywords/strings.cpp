// Strings in the text.
#include <algorithm>

#include "dialect/sinclair/keywords/rules.hpp"

namespace typein::sinclair {
namespace {

/// Two quotes together stand for one.
Cursor scan_string(Cursor at, Cursor end) {
  if (*at != '"') return nullptr;
  while (*at == '"') {
    at = std::find_if(at + 1, end, [](std::uint8_t c) { return c == '"' || c == code::enter; });
    if (at == end || *at++ != '"') return nullptr;
  }
  return at;
}

/// For a string in the program, which machine code earlier in its statement may have moved.
String moved_literal(Runtime& basic, Address address, std::uint16_t length) {
  return {basic.memory.at(address + basic.pointers.drift), length};
}

void push_string(Compiler& compiler, const Node& node) {
  std::string_view text = node.text().substr(1, node.text().size() - 2);
  const std::optional<TextPlace> place = place_of(compiler, node.begin + 1);
  if (text.find('"') != std::string_view::npos) {
    std::string& plain = compiler.keep(std::string());
    for (std::size_t at = 0; at < text.size(); at += text[at] == '"' ? 2 : 1) plain += text[at];
    text = plain;
  } else if (compiler.follows_call() && compiler.has_statements() && place && !place->is_in_command) {
    return compiler.push(
        compiler.emit(operation<moved_literal>,
                      {compiler.constant(place->offset), compiler.constant<std::uint16_t>(text.size())}));
  }
  compiler.push(compiler.constant(String(text.data(), text.size())));
}

}  // namespace

void add_strings(Vocabulary& words) { words.string = rule(Lexeme{scan_string, vm::compiles<push_string>}); }

}  // namespace typein::sinclair
