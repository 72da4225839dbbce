// The ZX81's reports, and what the code that it shares with the Spectrum needs to know.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "dialect/foreign.hpp"
#include "dialect/zx81/keywords/rules.hpp"
#include "number/zx81/model.hpp"

namespace typein::zx81 {
namespace {

struct Report {
  std::string_view meaning;
  Fault fault;
};

/// In the order of their codes. The machine shows only those.
constexpr auto reports = std::to_array<Report>({
    {"OK", Fault::Numbered},
    {"NEXT without FOR", Fault::NextWithoutFor},
    {"Variable not found", Fault::VariableNotFound},
    {"Subscript out of range", Fault::SubscriptOutOfRange},
    {"Out of memory", Fault::OutOfMemory},
    {"The screen is full", Fault::OutOfScreen},
    {"Number too big", Fault::Overflow},
    {"RETURN without GOSUB", Fault::ReturnWithoutGosub},
    {"INPUT as a command", Fault::IllegalDirect},
    {"STOP", Fault::Stop},
    {"Invalid argument", Fault::InvalidArgument},
    {"Integer out of range", Fault::IntegerOutOfRange},
    {"Not a valid expression", Fault::Syntax},
    {"BREAK", Fault::BreakRepeat},
    {"", Fault::Numbered},
    {"The file cannot be used", Fault::BadFileName},
});

std::string report_text(BasicError error) {
  const std::uint8_t number = report_code(error);
  return fmt::format("{:X} {}", number, meaning_of_report(number));
}

// A POKE may put any code in a name, and each must keep a character of its own.

std::uint8_t code_in_record(char character) {
  return is_alphanumeric(character) || character == ' ' ? code_of(to_upper(character)) : character & 0x7F;
}

char character_in_record(std::uint8_t character) {
  const bool is_usual = character >= code::zero && character <= code_of('Z');
  return is_usual ? to_lower(signs[character - code::quote]) : static_cast<char>(character | 0x80);
}

/// A FOR that is skipped must still find its NEXT.
std::string as_nonsense(std::string_view codes) {
  const std::string mark(1, code_of('?'));
  return codes.starts_with(static_cast<char>(code::next)) ? std::string(codes) + mark
                                                          : mark + std::string(codes);
}

struct Vocabulary : zx::Vocabulary {
  Vocabulary() : zx::Vocabulary(model, keyword_read_as) {
    for (const auto add : {add_values, add_flow, add_printing, add_machine_code, add_tapes}) add(*this);
    complete();
  }
};

const zx::Vocabulary& vocabulary() {
  static const Vocabulary words;
  return words;
}

}  // namespace

constexpr zx::Profile profile{
    .machine = "ZX81",
    .model = model,
    .map = memory_map,
    .alphabet = alphabet,
    .vocabulary = vocabulary,
    // In FAST.
    .costs = {.statement = 2'400,
              .node = 800,
              .line_search = 300,
              .next = 10'000,
              .subscript = 1'900,
              .string_assignment = 7'600,
              .add = 1'900,
              .multiply = 6'800,
              .divide = 9'000,
              .compare = 2'500,
              .power = 350'000,
              .join = 5'500,
              .simple = 1'500,
              .floor = 3'200,
              .series = 123'800,
              .tangent = 255'000,
              .logarithm = 205'000,
              .root = 351'800,
              .arcsine = 560'000,
              .random = 36'400},
    .largest_extent = 0x40FF,
    .number_mark = code::number,
    .reading_of = reading_of,
    .code_in_record = code_in_record,
    .character_in_record = character_in_record,
    .keyword = keyword_read_as,
    .tokenise_line = tokenise_line,
    .spell = spell_with,
    .to_text = to_escaped_text,
    .as_nonsense = as_nonsense,
    .foreign_statement = foreign_statement,
    .report_text = report_text,
};

std::uint8_t report_code(BasicError error) {
  Fault fault = error.fault;
  if (fault == Fault::Numbered) return error.number;
  if (fault == Fault::Break || fault == Fault::StopInInput) fault = Fault::BreakRepeat;
  if (fault == Fault::NoRoomForLine) fault = Fault::OutOfMemory;
  // All that is left is the disk under the tape.
  return std::min<std::size_t>(std::ranges::find(reports, fault, &Report::fault) - reports.begin(),
                               reports.size() - 1);
}

std::string_view meaning_of_report(std::uint8_t number) {
  return number < reports.size() ? reports.at(number).meaning : "";
}

}  // namespace typein::zx81
