// An input is a line with an extension, and then a saved program, a tape or machine code of that kind.
#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

#include "fuzz/harness.hpp"
#include "support/basic.hpp"
#include "tools/check/check_file.hpp"
#include "tools/convert.hpp"
#include "tools/list.hpp"

namespace typein::fuzz {
namespace {

constexpr std::array<std::string_view, 6> program_kinds{"bas", "p", "p81", "prg", "tap", "tzx"};
constexpr std::array<std::string_view, 4> code_kinds{"hex", "lst", "tap", "tzx"};

/// Lets a damaged program get past the loader. A tape that is called .tzx keeps its faults.
void mend_checksums(std::string& tape) {
  for (std::size_t at = 2; at < tape.size();) {
    const std::size_t length = std::uint8_t(tape[at - 2]) | std::uint8_t(tape[at - 1]) << 8;
    if (length == 0 || at + length > tape.size()) return;
    char* last = &tape[at + length - 1];
    *last = std::accumulate(&tape[at], last, '\0', std::bit_xor<char>());
    at += length + 2;
  }
}

}  // namespace

void try_input(std::string_view input) {
  const std::string_view kind = input.substr(0, input.find('\n'));
  const bool may_be_program = std::ranges::count(program_kinds, kind) > 0;
  const bool may_be_code = std::ranges::count(code_kinds, kind) > 0;
  if (kind == input || (!may_be_program && !may_be_code)) return;
  std::string bytes(input.substr(kind.size() + 1));
  if (kind == "tap") mend_checksums(bytes);

  const ScratchFolder folder;
  Setup setup;
  setup.folder = folder.path();
  setup.program = test::write_file(folder, "input." + std::string(kind), bytes);
  test::ScriptConsole console;
  unless_refused([&] {
    for (const Diagnostic& finding : check_file(setup, console)) to_finding(finding);
  });
  if (may_be_code) {
    for (const char* output : {"output.tap", "output.hex"})
      unless_refused([&] { convert({{setup.program}, output}, setup, console); });
  }
  if (may_be_program) {
    unless_refused([&] { list_program(setup, console, Layout::Terminal); });
    play(setup, "1\nyes\n");
  }
}

}  // namespace typein::fuzz
