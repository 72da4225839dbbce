#include "tools/debugger/state_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "z80/disassembler.hpp"

namespace typein::debugger {
namespace {

constexpr std::size_t elements_in_summary = 8;
constexpr unsigned bytes_per_row = 16;

/// In decimal, or in any of the ways that BASIC, C and assemblers write hex.
std::optional<unsigned> read_address(std::string_view text) {
  for (const std::string_view prefix : {"0X", "&H", "$", "#"}) {
    if (text.starts_with(prefix)) return number_in<unsigned>(text.substr(prefix.size()), 16);
  }
  return text.ends_with('H') ? number_in<unsigned>(text.substr(0, text.size() - 1), 16)
                             : number_in<unsigned>(text);
}

/// Splits `ADDRESS [COUNT]`.
std::pair<std::string_view, unsigned> with_count(std::string_view arguments, unsigned usual) {
  const std::size_t gap = arguments.find_first_of(" ,");
  if (gap == std::string_view::npos) return {arguments, usual};
  return {arguments.substr(0, gap),
          parse_number(trim_front(arguments.substr(gap), " ,"), 1, Memory::size, "a count")};
}

std::string flag_names(z80::Byte flags) {
  std::string names = "SZ5H3PNC";
  for (std::size_t i = 0; i < names.size(); ++i) {
    if ((flags & 0x80 >> i) == 0) names[i] = '-';
  }
  return names;
}

}  // namespace

unsigned parse_number(std::string_view text, unsigned lowest, unsigned highest, std::string_view what) {
  const std::optional<unsigned> number = number_in<unsigned>(text);
  if (number && *number >= lowest && *number <= highest) return *number;
  throw CommandError(fmt::format("'{}' is not {} from {} to {}", text, what, lowest, highest));
}

Reference Reference::parse(std::string_view text) {
  constexpr std::size_t longest_name = 255;
  std::string packed(text);
  std::erase(packed, ' ');
  std::string_view rest = packed;
  Reference reference{std::string(rest.substr(0, rest.find('('))), {}};
  rest.remove_prefix(reference.name.size());

  const std::string_view stem = trim_back(reference.name, "$%!#");
  const bool is_name = !stem.empty() && is_letter(stem.front()) && stem.size() + 1 >= reference.name.size() &&
                       stem.size() <= longest_name &&
                       std::ranges::all_of(stem, [](char c) { return is_alphanumeric(c) || c == '.'; });
  if (!is_name || !(rest.empty() || rest.ends_with(')')))
    throw CommandError(
        fmt::format("'{}' is not a variable, such as A$, or an element, such as B(2,3)", text));
  while (rest.size() > 1) {
    const std::string_view subscript = rest.substr(1, rest.find_first_of(",)", 1) - 1);
    reference.subscripts.push_back(static_cast<int>(parse_number(subscript, 0, 0xFFFF, "a subscript")));
    rest.remove_prefix(subscript.size() + 1);
  }
  return reference;
}

std::string Reference::text() const {
  return subscripts.empty() ? name : fmt::format("{}({})", name, fmt::join(subscripts, ","));
}

// ---- Addresses ----

Address StateView::parse_address(std::string_view text) const {
  const std::string whole = upper_case(trim_front(text, "@ "));
  const std::string_view head = std::string_view(whole).substr(0, whole.find_first_of("+-", 1));
  const std::string_view tail = std::string_view(whole).substr(head.size());
  std::optional<unsigned> base = look_up(head);
  if (!base) base = read_address(head);
  const std::optional<unsigned> offset = tail.empty() ? 0 : read_address(tail.substr(1));
  if (!base || !offset || *base >= Memory::size) {
    throw CommandError(
        fmt::format("'{}' is not an address from 0 to 65535 (or $FFFF), a label or a register pair", text));
  }
  return tail.starts_with('-') ? *base - *offset : *base + *offset;
}

Address StateView::parse_constant(std::string_view text) const {
  const std::string name = upper_case(trim_front(text, "@"));
  std::optional<unsigned> value = find_label(name);
  if (!value) value = read_address(name);
  if (value && *value < Memory::size) return *value;
  throw CommandError(fmt::format("'{}' is not a label, or a number from 0 to 65535 (or $FFFF)", text));
}

std::optional<Address> StateView::find_label(std::string_view name) const {
  for (const auto& [address, label] : labels_) {
    if (upper_case(label) == name) return address;
  }
  return std::nullopt;
}

std::optional<Address> StateView::look_up(std::string_view name) const {
  if (const std::optional<Address> address = find_label(name)) return address;
  if (inspector_.cpu() == nullptr) return std::nullopt;
  const z80::Registers* cpu = &inspector_.cpu()->registers();
  const std::pair<std::string_view, Address> pairs[] = {
      {"BC", cpu->bc()}, {"DE", cpu->de()}, {"HL", cpu->hl()}, {"IX", cpu->ix},
      {"IY", cpu->iy},   {"SP", cpu->sp},   {"PC", cpu->pc}};
  for (const auto& [pair, value] : pairs) {
    if (pair == name) return value;
  }
  return std::nullopt;
}

std::string StateView::near_label(Address address) const {
  constexpr int reach = 255;
  const auto after = labels_.upper_bound(address);
  if (after == labels_.begin()) return {};
  const auto& [start, label] = *std::prev(after);
  if (address - start > reach) return {};
  return address == start ? label : fmt::format("{}+{}", label, address - start);
}

std::string StateView::name_of(Address address) const {
  const std::string label = near_label(address);
  return fmt::format("{0} (${0:04X}{1}{2})", address, label.empty() ? "" : ", ", label);
}

// ---- BASIC ----

std::string StateView::statement(vm::Position position) const {
  const std::optional<Excerpt> line = inspector_.excerpt(position.line, position.address);
  if (!line) return fmt::format("{}\n", position.line);
  if (inspector_.classify(position) == StatementKind::FirstInLine) return line->text + '\n';
  return line->text + '\n' + std::string(characters_in(line->text.substr(0, line->column)), ' ') + "^\n";
}

std::string StateView::value(const Reference& reference) const {
  return inspector_.value(reference.name, reference.subscripts).value_or("?");
}

std::vector<Reference> StateView::elements(const Variable& array, std::size_t most) const {
  std::vector<Reference> list;
  Reference next{array.name, std::vector(array.highest.size(), array.lowest)};
  for (bool more = true; more && list.size() < most;) {
    list.push_back(next);
    more = false;
    for (std::size_t i = next.subscripts.size(); !more && i-- > 0;) {
      more = ++next.subscripts[i] <= array.highest[i];
      if (!more) next.subscripts[i] = array.lowest;
    }
  }
  return list;
}

std::string StateView::summary(const Variable& variable) const {
  std::vector<std::string> values;
  for (const Reference& element : elements(variable, elements_in_summary + 1))
    values.push_back(value(element));
  if (values.size() > elements_in_summary) values.back() = "...";
  return fmt::format("{}{} {}\n", Reference{variable.name, variable.highest}.text(),
                     variable.highest.empty() ? " =" : ":", fmt::join(values, ", "));
}

std::string StateView::variables(std::string_view arguments) const {
  std::string text;
  if (arguments.empty()) {
    for (const Variable& variable : inspector_.variables()) text += summary(variable);
    return text.empty() ? "There are no variables.\n" : text;
  }
  const Reference wanted = Reference::parse(arguments);
  const auto show = [&](const Reference& reference) {
    text += reference.text() + " = " + value(reference) + '\n';
  };
  // A variable may share its name with an array.
  if (inspector_.value(wanted.name, wanted.subscripts)) show(wanted);
  for (const Variable& variable : inspector_.variables()) {
    if (!variable.highest.empty() && upper_case(variable.name) == upper_case(wanted.text()))
      std::ranges::for_each(elements(variable, Memory::size), show);
  }
  if (text.empty()) throw CommandError("there is no " + wanted.text());
  return text;
}

// ---- Memory and the Z80 ----

std::string StateView::memory(std::string_view arguments) {
  if (arguments.empty() && !next_byte_) throw CommandError("say where: .mem ADDRESS [COUNT]");
  const auto [place, count] = with_count(arguments, 4 * bytes_per_row);
  const Address start = place.empty() ? *next_byte_ : parse_address(place);
  inspector_.flush();
  std::string text;
  for (unsigned row = 0; row < count; row += bytes_per_row) {
    std::string hex;
    std::string characters;
    for (unsigned offset = row; offset < std::min(count, row + bytes_per_row); ++offset) {
      const std::uint8_t byte = inspector_.memory()[start + offset];
      hex += fmt::format("{:02X} ", byte);
      characters += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
    }
    text += fmt::format("{0:5} ${0:04X}  {1:48} {2}\n", static_cast<Address>(start + row), hex, characters);
  }
  next_byte_ = start + count;
  return text;
}

const z80::Registers& StateView::cpu() const {
  if (inspector_.cpu() == nullptr) throw CommandError("this machine has no Z80");
  return inspector_.cpu()->registers();
}

std::string StateView::disassemble(Address& address) const {
  const Memory& memory = inspector_.memory();
  const auto label_at = [&](Address place) {
    const auto found = labels_.find(place);
    return found == labels_.end() ? std::nullopt : std::optional(found->second);
  };
  z80::Disassembly instruction = z80::disassemble([&](Address at) { return memory[at]; }, address, label_at);
  std::string hex;
  if (const std::string service = inspector_.service_at(address); !service.empty()) {
    instruction = {"; " + service, 1};
  } else {
    for (int i = 0; i < instruction.length; ++i) hex += fmt::format("{:02X}", memory[address + i]);
  }
  const Address start = std::exchange(address, address + instruction.length);
  return fmt::format("{0} {1:5} ${1:04X}  {2:8}  {3:7} {4}\n", start == cpu().pc ? "=>" : "  ", start, hex,
                     label_at(start).value_or(""), instruction.text);
}

std::string StateView::disassembly(std::string_view arguments) {
  constexpr unsigned usual_count = 10;
  const Address pc = cpu().pc;
  const auto [place, count] = with_count(arguments, usual_count);
  Address address = place.empty() ? next_instruction_.value_or(pc) : parse_address(place);
  std::string text;
  for (unsigned i = 0; i < count; ++i) text += disassemble(address);
  next_instruction_ = address;
  return text;
}

std::string StateView::instruction() const {
  Address address = cpu().pc;
  return disassemble(address);
}

std::string StateView::registers() const {
  const z80::Registers& r = cpu();
  return fmt::format("AF  {:04X}  BC  {:04X}  DE  {:04X}  HL  {:04X}  flags {}\n", r.af(), r.bc(), r.de(),
                     r.hl(), flag_names(r.f)) +
         fmt::format("AF' {:04X}  BC' {:04X}  DE' {:04X}  HL' {:04X}  IM {}, interrupts {}\n", r.alternate_af,
                     r.alternate_bc, r.alternate_de, r.alternate_hl, r.interrupt_mode,
                     r.iff1 ? "on" : "off") +
         fmt::format("IX  {:04X}  IY  {:04X}  SP  {:04X}  IR  {:02X}{:02X}\n", r.ix, r.iy, r.sp, r.i, r.r) +
         fmt::format("PC  {:04X}  at {}\n", r.pc, name_of(r.pc));
}

std::string StateView::machine_stack(Address base) const {
  constexpr int most_words = 16;
  constexpr int call_length = 3;
  const Memory& memory = inspector_.memory();
  std::string text;
  const int words = std::min(most_words, static_cast<Address>(base - cpu().sp) / 2);
  for (int i = 0; i < words; ++i) {
    const Address word = memory.word(cpu().sp + 2 * i);
    const Address caller = word - call_length;
    const z80::Disassembly before = z80::disassemble([&](Address at) { return memory[at]; }, caller);
    text += before.is_call && before.length == call_length ? fmt::format("CALL at {}\n", name_of(caller))
                                                           : fmt::format("pushed {0} (${0:04X})\n", word);
  }
  return text;
}

}  // namespace typein::debugger
