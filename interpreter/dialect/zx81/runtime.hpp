#pragma once

#include <array>
#include <deque>
#include <memory>
#include <string>

#include "dialect/zx/runtime.hpp"
#include "dialect/zx81/text.hpp"
#include "machine/zx81/machine.hpp"

namespace typein::zx81 {

using vm::Position;
using zx::direct_mode;

extern const zx::Profile profile;

/// The state of a running ZX81 BASIC, which every statement works on.
///
/// The `part` of a Position is 1 more than its distance from the start of its line.
struct Runtime final : zx::Runtime {
  explicit Runtime(const Environment& outside);

  /// The statement is ignored.
  Position find_statement(std::uint16_t line, std::uint8_t statement) const override;
  Position after_loop(const zx::Scalar& counter) override;
  /// The address of the line that follows that position's.
  Address address_after(Position position) const;
  /// The start of the line at that address, or else the end of a run that has got to `last`.
  Position line_at(Address address, Position last) const;
  Position next_line(Position position) const { return line_at(address_after(position), position); }
  /// The line that NXTLIN points at.
  Position resumption() const { return line_at(memory.word(sysvar::nxtlin), statement()); }

  /// What a position's address counts from in the reading, and where that ends.
  Cursor text_begin(Position position) const {
    return position.line == direct_mode ? command.begin() : reading_.at(0);
  }
  Cursor text_end(Position position) const {
    return position.line == direct_mode ? command.end() : reading_.at(0) + Memory::size;
  }
  /// Brings the reading of the line that starts there up to date, and has the bytecode depend on that line.
  void read_line(Address start);

  std::unique_ptr<zx::Compiler> compiler_for(const zx::LooseText& text, zx::Source source) override;
  bool can_call(Address address) const override { return machine.processor.can_call(address); }

  /// Brings the system variables up to date with the time and the line.
  void publish_state();
  void absorb_writes() override;
  /// Throws the report that a POKE or machine code has left in ERR NR.
  void take_poked_report() const;
  /// Makes that the direct command, and gives its start.
  Position begin_command(const std::string& codes);
  /// NEW.
  void start_again();

  Machine machine{memory, areas, environment.console};
  /// The files that came with the program, and that LOAD "" has not yet come to.
  std::deque<Storage::Path> rest_of_tape;
  bool has_noted_unkept = false;

 private:
  std::unique_ptr<vm::Chunk> compile(Position start) override;
  void forget_code() override;
  void spend(std::int64_t t_states) override { machine.spend(t_states); }
  std::int64_t safepoint() override;

  Memory reading_;
  bool watching_program_ = false;
};

/// From 0 to 15. A POKE can make others.
std::uint8_t report_code(BasicError error);
/// Empty for a code that the machine does not use.
std::string_view meaning_of_report(std::uint8_t number);

}  // namespace typein::zx81
