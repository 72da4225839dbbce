// An input is a listing or an article, which is checked, listed and extracted. A #! line may name its
// dialect.
#include "fuzz/harness.hpp"
#include "import/text.hpp"
#include "support/basic.hpp"
#include "tools/check/check_file.hpp"
#include "tools/list.hpp"

namespace typein::fuzz {

void try_input(std::string_view input) {
  const ScratchFolder folder;
  Setup setup;
  setup.program = test::write_file(folder, "input.bas", input);
  try {
    decode_text(setup.program, input);
  } catch (const FileError&) {
    setup.encoding = "windows-1252";
  }
  test::ScriptConsole console;
  unless_refused([&] {
    for (const Diagnostic& finding : check_file(setup, console)) to_finding(finding);
  });
  unless_refused([&] { list_program(setup, console, Layout::Terminal); });
  unless_refused([&] { extract_listings(setup, console); });
}

}  // namespace typein::fuzz
