#include "tools/debugger/condition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "dialect/analyser.hpp"

namespace typein::debugger {
namespace {

using z80::Registers;

struct NamedRegister {
  std::string_view name;
  unsigned (*read)(const Registers&);
};

template <auto member>
unsigned read_register(const Registers& registers) {
  return std::invoke(member, registers);
}

constexpr auto named_registers = std::to_array<NamedRegister>({
    {"A", read_register<&Registers::a>},
    {"F", read_register<&Registers::f>},
    {"B", read_register<&Registers::b>},
    {"C", read_register<&Registers::c>},
    {"D", read_register<&Registers::d>},
    {"E", read_register<&Registers::e>},
    {"H", read_register<&Registers::h>},
    {"L", read_register<&Registers::l>},
    {"AF", read_register<&Registers::af>},
    {"BC", read_register<&Registers::bc>},
    {"DE", read_register<&Registers::de>},
    {"HL", read_register<&Registers::hl>},
    {"IX", read_register<&Registers::ix>},
    {"IY", read_register<&Registers::iy>},
    {"SP", read_register<&Registers::sp>},
    {"PC", read_register<&Registers::pc>},
});

/// Puts labels and hex in decimal. A BASIC that has &H would take a high address for a negative number.
std::string with_addresses(std::string_view text, const StateView& view) {
  const auto is_in_word = [](char c) { return is_alphanumeric(c) || c == '_'; };
  std::string result;
  for (bool quoted = false; !text.empty();) {
    quoted = quoted != (text.front() == '"');
    const std::string start = upper_case(text.substr(0, 2));
    const bool follows_name = !result.empty() && is_in_word(result.back());
    const bool is_address =
        start.front() == '@' || start == "&H" || (!follows_name && (start.front() == '$' || start == "0X"));
    const std::size_t length =
        quoted || !is_address
            ? 1
            : std::find_if_not(text.begin() + start.size(), text.end(), is_in_word) - text.begin();
    const std::string_view part = text.substr(0, length);
    result += quoted || !is_address ? std::string(part) : fmt::format("({})", view.parse_constant(part));
    text.remove_prefix(length);
  }
  return result;
}

}  // namespace

Condition::Condition(std::string_view text, bool in_code, const Dialect& dialect, Inspector& inspector,
                     const StateView& view)
    : inspector_(&inspector),
      text_(visible(text)),
      expression_(in_code ? with_addresses(text, view) : std::string(text)) {
  if (in_code) find_registers(dialect);
  try {
    inspector.check_condition(with_registers());
  } catch (const BadCondition& error) {
    throw CommandError(fmt::format("'{}' cannot be a condition: {}", text, error.what()));
  }
}

// Only the dialect knows where its names begin and end: one may take BANDC for B AND C.
void Condition::find_registers(const Dialect& dialect) {
  constexpr std::string_view number = "1 ";
  const SourceLine source{"", 1, fmt::format("{}{} THEN STOP", number, expression_)};
  check::Outline outline;
  outline.lines.push_back({.number = 1, .source = &source, .text = source.text});
  dialect.analyser()->fill(outline);
  for (const check::Mention& mention : outline.statements.front().mentions) {
    const auto* found =
        std::ranges::find(named_registers, upper_case(mention.spelling), &NamedRegister::name);
    if (found != named_registers.end() && mention.end <= number.size() + expression_.size())
      uses_.push_back({mention.column - number.size(), mention.end - number.size(), found->read});
  }
  // The last is replaced first, so that the others keep their columns.
  std::ranges::sort(uses_, std::greater{}, &Use::column);
}

std::string Condition::with_registers() const {
  std::string text = expression_;
  for (const Use& use : uses_)
    text.replace(use.column, use.end - use.column,
                 fmt::format("({})", use.read(inspector_->cpu()->registers())));
  return text;
}

}  // namespace typein::debugger
