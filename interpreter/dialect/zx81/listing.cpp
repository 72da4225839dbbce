#include "dialect/zx81/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "base/text.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {
namespace {

using StoredLine = zx::Program::Line;

unsigned address_after_line(const Runtime& basic, const StoredLine& line) {
  return line.start().address + basic.memory.word(line.address + 2);
}

/// Those before the first that does not end with a NEWLINE inside the program.
std::span<const StoredLine> whole_lines(const Runtime& basic) {
  const auto lines = basic.program.lines();
  const auto is_whole = [&](const StoredLine& line) {
    const unsigned end = address_after_line(basic, line);
    return end > line.start().address && end <= basic.program.limit() &&
           basic.memory[end - 1] == code::newline;
  };
  return {lines.begin(), std::ranges::find_if_not(lines, is_whole)};
}

std::string_view bytes_after_lines(const Runtime& basic) {
  const auto lines = whole_lines(basic);
  const unsigned end = lines.empty() ? program_start : address_after_line(basic, lines.back());
  return basic.memory.text(end, std::max<unsigned>(basic.program.limit(), end) - end);
}

std::string spelled_verbatim(std::string_view codes) {
  TypedLine line = zx::take_apart(profile, codes);
  line.verbatim = true;
  return zx::spell(profile, line);
}

/// Tells of each line in turn whether typing it would put it elsewhere, or delete one.
class OrderChecker {
 public:
  explicit OrderChecker(const Runtime& basic) : program_(basic.program) {}

  bool is_misplaced(const StoredLine& line) {
    const bool is_late = line.number < lowest_free_;
    if (!is_late) lowest_free_ = line.number + 1U;
    return is_late || program_.codes(line).empty();
  }

 private:
  const zx::Program& program_;
  unsigned lowest_free_ = 0;
};

}  // namespace

bool is_plain_program(const Runtime& basic) {
  OrderChecker order(basic);
  return bytes_after_lines(basic).empty() &&
         std::ranges::none_of(whole_lines(basic),
                              [&](const StoredLine& line) { return order.is_misplaced(line); });
}

std::vector<NumberedLine> exact_listing(const Runtime& basic) {
  std::vector<NumberedLine> lines;
  for (OrderChecker order(basic); const StoredLine& stored : whole_lines(basic)) {
    NumberedLine& line = lines.emplace_back(basic.sources.numbered(stored));
    std::string& text = line.source.text;
    const TypedLine typed = tokenise_line(text);
    const bool needs_placing = order.is_misplaced(stored) && typed.placing == zx::Placing::ByNumber;
    const bool needs_verbatim = stored.number > zx::highest_line_number && !typed.verbatim;
    if (needs_verbatim)
      text = fmt::format("{} {}", stored.number, spelled_verbatim(basic.program.codes(stored)));
    if (needs_placing)
      text = fmt::format("{} {} {}", stored.number, at_end_mark, trim_front(text, " \t0123456789"));
  }
  if (const std::string_view rest = bytes_after_lines(basic); !rest.empty()) {
    constexpr unsigned number = zx::highest_stored_number;
    lines.push_back({number,
                     {basic.sources.tape_name, number,
                      fmt::format("{} {} {}", number, bytes_mark, in_hexadecimal(rest))}});
  }
  return lines;
}

}  // namespace typein::zx81
