// What the fuzz targets share. A finding is a crash, a hang, or any exception but a FileError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "import/loader.hpp"
#include "support/script_console.hpp"

namespace typein::fuzz {

/// Each target defines this.
void try_input(std::string_view input);

/// How often a run may look at the clock before its time is up.
inline constexpr int clock_readings = 60;

/// A pipe with a time limit, which it checks where the real one does. It counts, so a run repeats exactly.
class HurriedConsole final : public test::ScriptConsole {
 public:
  using ScriptConsole::ScriptConsole;

  void write(std::string_view text) override;
  void advance(Time /*now*/) override { read_clock(); }

 private:
  void read_clock();

  int readings_ = 0;
  std::size_t unsent_ = 0;
};

/// Does `action`, which may refuse its file.
void unless_refused(const std::function<void()>& action);
/// Runs the program, or the REPL if there is none, and looks at the last screen.
void play(const Setup& setup, std::string_view keys);

}  // namespace typein::fuzz
