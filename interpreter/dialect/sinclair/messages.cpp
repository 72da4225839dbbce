#include <algorithm>
#include <array>
#include <string_view>

#include "dialect/sinclair/runtime.hpp"

namespace typein::sinclair {
namespace {

struct Report {
  std::string_view text;
  Fault fault;
};

/// In the order of their codes.
constexpr auto reports = std::to_array<Report>({
    {"OK", Fault::Numbered},
    {"NEXT without FOR", Fault::NextWithoutFor},
    {"Variable not found", Fault::VariableNotFound},
    {"Subscript wrong", Fault::SubscriptOutOfRange},
    {"Out of memory", Fault::OutOfMemory},
    {"Out of screen", Fault::OutOfScreen},
    {"Number too big", Fault::Overflow},
    {"RETURN without GOSUB", Fault::ReturnWithoutGosub},
    {"End of file", Fault::EndOfFile},
    {"STOP statement", Fault::Stop},
    {"Invalid argument", Fault::InvalidArgument},
    {"Integer out of range", Fault::IntegerOutOfRange},
    {"Nonsense in BASIC", Fault::Syntax},
    {"BREAK - CONT repeats", Fault::BreakRepeat},
    {"Out of DATA", Fault::OutOfData},
    {"Invalid file name", Fault::BadFileName},
    {"No room for line", Fault::NoRoomForLine},
    {"STOP in INPUT", Fault::StopInInput},
    {"FOR without NEXT", Fault::ForWithoutNext},
    {"Invalid I/O device", Fault::InvalidDevice},
    {"Invalid colour", Fault::InvalidColour},
    {"BREAK into program", Fault::Break},
    {"RAMTOP no good", Fault::BadRamtop},
    {"Statement lost", Fault::StatementLost},
    {"Invalid stream", Fault::InvalidStream},
    {"FN without DEF", Fault::UndefinedFunction},
    {"Parameter error", Fault::ParameterMismatch},
    {"Tape loading error", Fault::TapeError},
});

}  // namespace

std::uint8_t report_code(BasicError error) {
  if (error.fault == Fault::Numbered) return error.number;
  const auto* found = std::ranges::find(reports, error.fault, &Report::fault);
  // All that is left is the disk under the tape.
  return (found == reports.end() ? reports.size() - 1 : found - reports.begin());
}

std::string report_text(std::uint8_t code) {
  const std::string text(1, static_cast<char>(code < 10 ? '0' + code : 'A' + code - 10));
  return code < reports.size() ? text + ' ' + std::string(reports.at(code).text) : text;
}

}  // namespace typein::sinclair
