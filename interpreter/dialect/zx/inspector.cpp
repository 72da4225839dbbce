#include "dialect/zx/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/text.hpp"
#include "dialect/zx/elements.hpp"

namespace typein::zx {

using debugger::Excerpt;
using debugger::StatementKind;

std::vector<std::string> Inspector::keywords() const {
  std::vector<std::string> words;
  for (unsigned token = code::first_token; token <= 0xFF; ++token) {
    if (!profile_.keyword(token).empty()) words.emplace_back(profile_.keyword(token));
  }
  return words;
}

StatementKind Inspector::classify(vm::Position position) const {
  if (position.line != direct_mode)
    return position.part == 1 ? StatementKind::FirstInLine : StatementKind::LaterInLine;
  const Cursor end = basic_.command.end();
  const Cursor first = skip_blanks(
      basic_.command.begin() + std::min<std::ptrdiff_t>(position.address, end - basic_.command.begin()), end);
  return *first == Token::Continue ? StatementKind::Continue : StatementKind::Direct;
}

std::optional<Excerpt> Inspector::excerpt(std::uint16_t number, Address address) const {
  const Program::Line* line = basic_.program.find(number);
  if (line == nullptr) return std::nullopt;
  const std::string label = std::to_string(number) + ' ';
  std::vector<std::size_t> columns;
  TypedLine visible = take_apart(profile_, basic_.program.codes(*line));
  visible.hidden.clear();
  Excerpt excerpt{label + spell(profile_, visible, &columns)};
  const Address offset = address - line->start().address;
  if (offset < columns.size()) {
    excerpt.column =
        std::min(excerpt.text.find_first_not_of(' ', label.size() + columns[offset]), excerpt.text.size());
  }
  return excerpt;
}

std::vector<debugger::Fork> Inspector::forks(std::uint16_t number) const {
  const Program::Line* line = basic_.program.find(number);
  if (line == nullptr) return {};
  std::vector<debugger::Fork> list;
  const LooseText text = profile_.loose_text(basic_.program.codes(*line));
  const Cursor end = text.end() - 1;
  for (Cursor at = text.begin(); at < end; at = end_of_statement(at, end) + 1) {
    at = skip_blanks(at, end);
    if (*at == Token::Rem) break;
    if (*at == Token::If) list.push_back({static_cast<Address>(line->start().address + (at - text.begin()))});
  }
  return list;
}

std::vector<debugger::Variable> Inspector::variables() {
  std::vector<debugger::Variable> list;
  for (const Scalar* scalar : basic_.variables.scalars()) list.push_back({spelled(scalar->name)});
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    if (const Array& array = basic_.variables.array(letter); array.address != 0)
      list.push_back({spelled({&letter, 1}), 1, extents(array)});
    if (const Text& text = basic_.variables.text(letter); text.address != 0) {
      // An array of characters is shown as strings, so its last dimension is their length.
      std::vector<int> highest = basic_.variables.is_array(text) ? extents(text) : std::vector<int>{};
      if (!highest.empty()) highest.pop_back();
      list.push_back({spelled({&letter, 1}) + '$', 1, highest});
    }
  }
  return list;
}

std::optional<std::string> Inspector::value(std::string_view text, std::span<const int> subscripts) {
  std::string name = lower_case(text);
  const bool is_string = name.size() == 2 && name[1] == '$';
  if (!is_string && subscripts.empty()) {
    const Scalar& scalar = basic_.variables.scalar(name);
    return scalar.address == 0 ? std::nullopt
                               : std::optional(basic_.model.print(scalar.value.as<Number>()).text);
  }
  if (!is_string && name.size() > 1) return std::nullopt;
  std::deque<Cell> cells;
  Subscripts place;
  for (const int index : subscripts)
    place.indices.push_back(&cells.emplace_back(Cell::of(Number::whole(index))));
  try {
    if (!is_string)
      return basic_.model.print(Number::load(element(basic_, basic_.variables.array(name[0]), place))).text;
    const String string = characters(basic_, basic_.variables.text(name[0]), place);
    return '"' + profile_.to_text(string.text()) + '"';
  } catch (const BasicError&) {
    return std::nullopt;
  }
}

std::vector<std::string> Inspector::frames() {
  std::vector<std::string> list;
  for (int index = 0; index < subroutine_depth(); ++index) {
    // An entry without a statement has the number of its line plus one.
    const int size = static_cast<int>(profile_.map.return_size);
    const std::uint16_t line =
        memory_.word(basic_.areas.stack_base() + 2 + index * size) - (size == 2 ? 1 : 0);
    list.push_back(fmt::format("{} in {}", profile_.keyword(Token::GoSub),
                               line == direct_mode ? "a direct command" : fmt::format("line {}", line)));
  }
  return list;
}

int Inspector::subroutine_depth() {
  const MemoryMap& map = profile_.map;
  return (memory_.word(map.ramtop) - basic_.areas.stack_base() - static_cast<int>(map.stack_offset)) /
         static_cast<int>(map.return_size);
}

std::vector<int> Inspector::extents(const Slot& array) const {
  std::vector<int> list(memory_[array.address + 3]);
  for (std::size_t i = 0; i < list.size(); ++i) list[i] = memory_.word(array.address + 4 + 2 * i);
  return list;
}

Inspector::Footing Inspector::footing_of(vm::Position statement) const {
  const Program::Line* line = basic_.program.find(statement.line);
  return {basic_.program.limit(), basic_.areas.stack_base(), line == nullptr ? 0 : line->address,
          std::string(line == nullptr ? "" : basic_.program.codes(*line))};
}

std::vector<Address> Inspector::record_addresses() const {
  std::vector<Address> addresses;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    addresses.push_back(basic_.variables.array(letter).address);
    addresses.push_back(basic_.variables.text(letter).address);
  }
  return addresses;
}

bool Inspector::records_stay(const std::vector<Address>& before) const {
  return std::ranges::equal(before, record_addresses(),
                            [](Address old, Address now) { return old == 0 || old == now; });
}

std::string Inspector::spelled(std::string_view name) const {
  std::string codes;
  for (const char character : name) codes += static_cast<char>(profile_.code_in_record(character));
  return profile_.to_text(codes);
}

}  // namespace typein::zx
