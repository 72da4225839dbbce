#pragma once

#include "dialect/microsoft/mbasic/bdos_files.hpp"
#include "dialect/microsoft/runtime.hpp"
#include "machine/cpm/cpm.hpp"

namespace typein::microsoft {

/// The machine under MBASIC: CP/M, with the interpreter loaded at 0100H.
class CpmComputer final : public Computer {
 public:
  explicit CpmComputer(Runtime& runtime);

  Output& screen() override { return screen_; }
  bool serve(z80::Registers& registers) override;
  std::string service_at(Address address) const override;

 private:
  bool serve_files(z80::Registers& registers);
  [[noreturn]] void start_again(Address from);

  Screen screen_{basic.teletype};
  Cpm cpm_{basic.memory, basic.environment.console, basic.teletype, basic.cpu};
  BdosFiles disk_{basic.memory, basic.files, basic.environment.storage};
};

}  // namespace typein::microsoft
