#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "dialect/sinclair/pointers.hpp"
#include "dialect/sinclair/tape_recorder.hpp"
#include "dialect/sinclair/text.hpp"
#include "dialect/zx/runtime.hpp"
#include "machine/spectrum/machine.hpp"

namespace typein::sinclair {

namespace sysvar = spectrum::sysvar;

extern const Profile profile;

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
struct Runtime final : zx::Runtime {
  explicit Runtime(const Environment& outside);

  /// May also throw Fault::StatementLost.
  vm::Position find_statement(std::uint16_t line, std::uint8_t statement) const override;
  vm::Position after_loop(const Scalar& counter) override;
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
  /// The address of a position that stands for the end of a line which leads wherever NXTLIN then points.
  static constexpr Address diverted = 0xFFFE;

  /// Puts a value on the calculator stack.
  void stack(Cell value, Type type);

  using zx::Runtime::evaluate;
  /// VAL and VAL$.
  Cell evaluate(std::string_view codes, Type type);
  std::unique_ptr<zx::Compiler> compiler_for(const LooseText& text, Source source) override;
  bool can_call(Address address) const override { return machine.processor.can_call(address); }

  /// Brings the system variables up to date with the time and the statement.
  void publish_state();
  /// Throws PokedJump if an interrupt routine has asked for a jump.
  void take_poked_jump() const;
  void absorb_writes() override;
  /// Makes that the direct command, and gives its start.
  vm::Position begin_command(const std::string& codes);
  /// NEW.
  void start_again();

  spectrum::Machine machine{memory, areas, environment.console};
  Pointers pointers;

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
  void forget_code() override;
  void spend(std::int64_t t_states) override { machine.spend(t_states); }
  std::int64_t safepoint() override;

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
