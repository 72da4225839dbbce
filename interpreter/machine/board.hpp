#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "base/memory.hpp"
#include "host/console.hpp"
#include "z80/registers.hpp"

namespace typein {

/// What a Microsoft BASIC runs on: a console, a clock, and a 4 MHz Z80 with nothing on its ports.
class Board {
 public:
  static constexpr std::int64_t t_states_per_second = 4'000'000;

  /// BASIC and its operating system. None of their code is there to run.
  struct System {
    Address start;  ///< It may go on past the top of memory, and end at the bottom.
    Address end;
    bool is_rom;
    /// Does what its routine at the PC would, up to the RET. Gives false if that one is not served.
    std::function<bool(z80::Registers&)> serve;
  };

  /// `quiet_poll_limit` stands in for empty_poll_limit until something is shown between two such polls.
  Board(Memory& memory, Console& console, System system, int quiet_poll_limit);
  ~Board();

  // ---- Console ----

  /// Sends bytes to the screen. CR LF reaches the host as one '\n'.
  void write(std::string_view bytes);
  /// write(), on behalf of machine code.
  void show(std::string_view bytes);
  /// Sends a CR that write() is keeping back to see whether LF follows.
  void flush();
  /// Ends a line that machine code has begun, of which BASIC knows nothing.
  void finish_line();
  /// Throws Halt when a script has been polled for too long after its end.
  bool key_waiting();
  /// Waits for a key; Return is CR and a break is Ctrl-C. Throws Halt when input has ended.
  char read_key();

  // ---- Processor ----

  /// Runs the subroutine at the PC, and gives the registers that it returns with. On Ctrl-C it throws
  /// Fault::Break, after which resume() can go on.
  z80::Registers call(z80::Registers registers);
  z80::Registers resume();
  /// Stops the run, because `what` the code has just called is not served.
  [[noreturn]] void refuse(std::string_view what) const;
  /// The same for the address in the PC.
  [[noreturn]] void refuse_address() const;
  /// A program may have put code of its own in a corner of the system. Otherwise there are only zeros.
  bool has_code_at(Address address) const;

  /// Advances the clock, and tells the console the time.
  void spend(std::int64_t t_states);
  Time time() const;

  // ---- For a debugger ----

  /// Called before each instruction and each service. While it is empty it costs nothing.
  std::function<void(z80::Registers& registers)> observer;
  z80::Registers& registers();

 private:
  struct Processor;

  /// Turns the host's line ends into CR, giving nothing for the LF of a CR LF.
  std::optional<char> translate(char key);
  /// Runs until the deadline, and gives false; or until the subroutine returns.
  bool run_until(std::uint64_t deadline);
  void serve(z80::Registers& registers);

  Memory& memory_;
  Console& console_;
  System system_;
  std::unique_ptr<Processor> processor_;
  std::optional<char> next_key_;
  bool after_return_ = false;
  bool holding_return_ = false;
  bool code_began_line_ = false;
  int empty_polls_ = 0;
  int poll_limit_;
};

}  // namespace typein
