// An input is piped to the Spectrum's REPL.
#include "dialect/inspector.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/wrecker.hpp"
#include "support/basic.hpp"

namespace typein::fuzz {
namespace {

std::vector<Address> served_addresses() {
  test::ScriptConsole console;
  const std::unique_ptr<Storage> storage = open_storage(console);
  const std::unique_ptr<Interpreter> basic = find_dialect("sinclair")->switch_on({console, *storage});
  std::vector<Address> addresses;
  const std::unique_ptr<debugger::Inspector> inspector = basic->inspector();
  for (unsigned address = 0; address < Memory::size; ++address) {
    if (!inspector->service_at(address).empty()) addresses.push_back(address);
  }
  return addresses;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  constexpr Victim::Area system_variables_and_channels{23552, 203};
  constexpr Victim::Area pointers{23613, 48};
  constexpr Victim::Area stack{65340, 28};
  static const Victim spectrum{
      23755, {system_variables_and_channels, pointers, stack}, served_addresses(), "PRINT 1+USR 49152"};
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
