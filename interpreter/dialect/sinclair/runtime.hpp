#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "dialect/interpreter.hpp"
#include "dialect/sinclair/pointers.hpp"
#include "dialect/sinclair/program.hpp"
#include "dialect/sinclair/sources.hpp"
#include "dialect/sinclair/tape_recorder.hpp"
#include "dialect/sinclair/variables.hpp"
#include "machine/spectrum/machine.hpp"

namespace typein::sinclair {

/// An expression that was compiled by itself: a DATA item, a function's body, or the text for VAL or INPUT.
struct Formula {
  Type type = Type::Real;
  std::unique_ptr<vm::Chunk> code;  ///< Null for a constant.
  Cell constant;
  Address end = 0;  ///< Of one in the program.
  LooseText text;   ///< Of one that is not.
};

/// What follows SAVE, LOAD, VERIFY or MERGE.
struct TapeRequest {
  using Type = spectrum::TapeHeader::Type;

  Type type = Type::Program;
  std::string name = {};     ///< Empty for any.
  std::uint16_t start = 0;   ///< Of code, with 0 for where it was saved from; or the LINE.
  std::uint16_t length = 0;  ///< Of code, with 0 for any.
  char letter = 0;           ///< Of an array.
};

/// Abandons the statement. The run goes on where the system variables say: see Runtime::resumption().
struct PokedJump {};

/// Ends the run in a way that no error handler can catch.
struct EndOfRun {
  std::optional<BasicError> report;
};

/// Report N, for when it names the line that was looked in and not the one that jumped.
struct LostStatement : BasicError {
  vm::Position position;
};

/// The state of a running Sinclair BASIC, which every statement works on.
struct Runtime final : vm::Vm {
  explicit Runtime(const Environment& outside);

  /// Where a jump to a statement lands. Statement 0 is the start of that line, or of the next there is.
  /// Throws Fault::StatementLost, or report 0 after the last line.
  vm::Position find_statement(std::uint16_t line, std::uint8_t statement) const;
  /// The position that follows the colon or ENTER at `end`, which ends the statement at `position`.
  vm::Position position_after(vm::Position position, Cursor end) const;
  vm::Position next_line(vm::Position position) const;
  /// Takes the jump that NEWPPC and NSPPC ask for, or else gives the statement after the one that
  /// CH ADD has been moved to, or after PPC and SUBPPC.
  vm::Position resumption();
  /// What a position's address counts from, and where that text ends.
  Cursor text_begin(vm::Position position) const {
    return position.line == direct_mode ? command.begin() : memory.at(0);
  }
  Cursor text_end(vm::Position position) const {
    return position.line == direct_mode ? command.end() : memory.at(0) + Memory::size;
  }
  /// The address of a position that stands for the end of the run.
  static constexpr Address finished = 0xFFFF;
  /// The same for the end of a line that leads wherever NXTLIN then points.
  static constexpr Address diverted = 0xFFFE;
  /// The statement that is running, which may be evaluating a formula from elsewhere.
  vm::Position statement() const { return nesting_ == 0 ? current->statement : outermost_; }

  /// Room for an intermediate string, until the next statement that needs any. Throws Fault::OutOfMemory.
  String allocate(std::size_t length) {
    if (length > 0) require_room(length);
    scratch_used_ += length;
    return {&scratch_[scratch_used_ - length], static_cast<std::uint16_t>(length)};
  }
  /// Throws Fault::OutOfMemory unless that many bytes fit as well as the intermediate strings.
  void require_room(std::size_t length) const { machine.areas.require_room(scratch_used_ + length); }
  String make_string(std::string_view codes);
  void release_strings() {
    scratch_used_ = 0;
    machine.areas.clear_workspace();
  }
  /// All that has been allocated since they were last released.
  std::string_view allocated_strings() const { return {scratch_.data(), scratch_used_}; }
  /// Where a string lies in the 64K, after copying it to the workspace if it lay outside.
  Address address_of(String string);
  /// Where the original would have it, which for one that was worked out is in the workspace.
  Address original_address_of(String string) const;
  /// Puts a value on the calculator stack.
  void stack(Cell value, Type type);

  /// Throws Fault::Syntax if the formula has another type.
  Cell evaluate(const Formula& formula, Type type);
  /// VAL and VAL$.
  Cell evaluate(std::string_view codes, Type type);

  /// Brings the system variables up to date with the time and the statement.
  void publish_state();
  /// Throws PokedJump if an interrupt routine has asked for a jump.
  void take_poked_jump() const;
  /// Catches up with whatever a POKE, a tape or machine code has done.
  void absorb_writes();
  /// For a change that the watches do not see.
  void program_changed();
  /// Whose statement is running.
  Actor actor() const {
    return current->statement.line == direct_mode && environment.console.attended() ? Actor::Person
                                                                                    : Actor::Program;
  }
  /// Makes that the direct command, and gives its start.
  vm::Position begin_command(const std::string& codes);
  /// NEW.
  void start_again();

  Environment environment;
  Memory memory;
  spectrum::Machine machine{memory, environment.console};
  Program program{memory, machine.areas};
  Variables variables{memory, machine.areas};
  Sources sources{*this};
  LooseText command;  ///< The direct command.
  Pointers pointers;

  /// The bytecode that each GO SUB entry on the machine's stack leads to, as long as that is unchanged.
  struct Return {
    std::uint32_t entry;
    vm::Instruction* code;
  };
  std::vector<Return> returns;

  std::unordered_map<Address, Formula> data_items;  ///< By the value of DATADD before each.
  std::map<Address, Formula> functions;             ///< By the address of their parameters.

  /// What STR$ or SCREEN$ has left on the calculator stack, under its result.
  struct Junk {
    Cell value;
    Type type;
  };
  std::optional<Junk> junk;
  TapeRequest tape_request;
  TapeRecorder recorder{machine.tape, environment.storage, environment.console};
  bool edited = false;  ///< Since the program was last loaded or saved.
  /// The files that came with the program, and have not yet been offered to the tape.
  std::deque<Storage::Path> other_tapes;
  /// For each name whose code has been put on the tape from a file, what version_of_code() then gave.
  std::map<std::string, std::size_t> fetched_code;
  bool resuming_usr = false;
  /// Stands in for the next USR of a statement, whose code has already run.
  struct FinishedUsr {
    std::uint16_t line;
    std::uint8_t statement;
    std::function<std::uint16_t()> result;
  };
  std::optional<FinishedUsr> finished_usr;
  bool has_noted_rom = false;

 private:
  void publish_position();
  std::unique_ptr<vm::Chunk> compile(vm::Position start) override;
  vm::Position find_line(std::uint16_t number) override { return find_statement(number, 0); }
  void forget_code() override;
  void spend(std::int64_t t_states) override { machine.spend(t_states); }
  std::int64_t safepoint() override;

  // Intermediate strings would move with the workspace, so they lie outside the 64K and only take its room.
  std::array<char, Memory::size> scratch_;
  std::size_t scratch_used_ = 0;
  std::unordered_map<std::string, std::shared_ptr<Formula>> formulas_;  ///< By DEFADD and text.
  unsigned nesting_ = 0;
  vm::Position outermost_;  ///< The statement that the nested formulas are being evaluated for.
  bool watching_program_ = false;
};

/// From 0 for OK to 27 for R. Machine code can make others.
std::uint8_t report_code(BasicError error);
/// Such as "2 Variable not found", in the machine's own codes.
std::string report_text(std::uint8_t code);

/// Adds the ROM's entry points that lead back into BASIC.
void serve_interpreter(Runtime& basic);
/// Whether the program has put a routine of its own where ERR SP points. None is given Ctrl-C.
bool is_handled(const Runtime& basic, BasicError error);
/// Runs that routine. It returns only if it is the work of a USR, whose result this then is.
std::uint16_t call_error_handler(Runtime& basic, BasicError error);

}  // namespace typein::sinclair
