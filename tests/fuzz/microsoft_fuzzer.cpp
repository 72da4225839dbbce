// An input is piped to the REPL. It is MBASIC, unless it starts with `.dialect cbm` or `.dialect trs80`.
#include "dialect/microsoft/commodore/profile.hpp"
#include "dialect/microsoft/mbasic/profile.hpp"
#include "dialect/microsoft/trs80/profile.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/wrecker.hpp"
#include "support/basic.hpp"

namespace typein::fuzz {
namespace {

Victim victim_of(const microsoft::Profile& profile, std::string_view call) {
  const microsoft::Layout& layout = profile.layout;
  const microsoft::Workspace& places = layout.workspace;
  Victim victim{layout.program,
                {{places.direct_line, 40},
                 {places.input_line, 20},
                 {places.temporaries, 30},
                 {places.program, 2},
                 {places.scalars, 12},
                 {layout.program - 0x440U, 0x440},  // Files' buffers, or system variables.
                 {layout.last_string - 100U, 100}},
                {profile.routines.begin(), profile.routines.end()},
                call};
  if (const microsoft::Accumulator* accumulator = profile.accumulator) {
    victim.areas.push_back({accumulator->value - 4U, 8});
    victim.areas.push_back({accumulator->type, 1});
    victim.routines.push_back(accumulator->get_integer);
    victim.routines.push_back(accumulator->make_integer);
  }
  return victim;
}

Victim victim_of(std::string_view input) {
  if (input.starts_with(".dialect cbm")) {
    Victim victim = victim_of(microsoft::commodore, "");
    victim.areas.push_back({0, 0x100});
    victim.areas.push_back({0x277, 0x20});  // The keyboard's buffer and the screen's page.
    return victim;
  }
  if (input.starts_with(".dialect trs80")) {
    Victim victim = victim_of(microsoft::level_2, "POKE 16526,0:POKE 16527,192:PRINT USR(A)");
    victim.areas.push_back({0x4015, 0x20});  // The devices, with the cursor's address.
    victim.signed_addresses = true;
    return victim;
  }
  Victim victim = victim_of(microsoft::mbasic, "DEF USR=&HC000:PRINT USR(A);USR(A$)");
  victim.routines.insert(victim.routines.end(), {0x0005, 0x0005, 0xFA06, 0xFA09, 0xFA0C});  // CP/M's.
  return victim;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  return wreck(victim_of({reinterpret_cast<const char*>(data), size}), data, size, most, seed);
}

void try_input(std::string_view input) {
  const ScratchFolder folder;
  Setup setup;
  setup.dialect = "mbasic";
  setup.folder = folder.path();
  play(setup, input);
}

}  // namespace typein::fuzz
