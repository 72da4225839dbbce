// An input is piped to the ZX81's REPL.
#include "fuzz/harness.hpp"
#include "fuzz/wrecker.hpp"
#include "support/basic.hpp"

namespace typein::fuzz {

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  constexpr Victim::Area system_variables{16384, 125};
  constexpr Victim::Area pointers{16396, 18};
  constexpr Victim::Area display_file{16509, 2000};
  constexpr Victim::Area stack{32740, 28};
  static const Victim zx81{.program = 16509,
                           .areas = {system_variables, pointers, display_file, stack},
                           .routines = served_addresses("zx81"),
                           .call = "PRINT 1+USR 30000",
                           .separator = '\n',
                           .code_start = 30000,
                           .end_calculation = 0x34};
  return wreck(zx81, data, size, most, seed);
}

void try_input(std::string_view input) {
  const ScratchFolder folder;
  Setup setup;
  setup.dialect = "zx81";
  setup.folder = folder.path();
  play(setup, input);
}

}  // namespace typein::fuzz
