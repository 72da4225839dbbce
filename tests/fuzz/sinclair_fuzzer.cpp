// An input is piped to the Spectrum's REPL.
#include "fuzz/harness.hpp"
#include "fuzz/wrecker.hpp"
#include "support/basic.hpp"

namespace typein::fuzz {

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  constexpr Victim::Area system_variables_and_channels{23552, 203};
  constexpr Victim::Area pointers{23613, 48};
  constexpr Victim::Area stack{65340, 28};
  static const Victim spectrum{23755,
                               {system_variables_and_channels, pointers, stack},
                               served_addresses("sinclair"),
                               "PRINT 1+USR 49152"};
  return wreck(spectrum, data, size, most, seed);
}

void try_input(std::string_view input) {
  const ScratchFolder folder;
  Setup setup;
  setup.dialect = "sinclair";
  setup.folder = folder.path();
  play(setup, input);
}

}  // namespace typein::fuzz
