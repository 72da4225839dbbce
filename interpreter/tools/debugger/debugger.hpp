#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "import/loader.hpp"
#include "tools/debugger/condition.hpp"
#include "tools/debugger/state_view.hpp"

namespace typein::debugger {

/// Stops a run at a statement or a Z80 instruction.
///
/// A stop does not leave the run: the prompt is served from inside it, so going on repeats nothing. Until
/// there is something to stop for or to measure, nothing observes the machine.
class Debugger {
 public:
  enum class Stride : std::uint8_t { Continue, Step, Next, Finish };

  /// `prompt` takes one command, and is called over and over at a stop.
  Debugger(Loader& loader, Console& console, std::function<void()> prompt);

  Inspector& inspector() { return *inspector_; }
  StateView& view() { return view_; }

  /// Gives BASIC a line, as Interpreter::enter() does, whether or not a run is stopped.
  Outcome enter(std::string_view line);
  /// Obeys the breakpoints in the run that `start` makes. No other may be stopped.
  Outcome run(const std::function<Outcome()>& start);
  bool has_ever_stopped() const { return has_ever_stopped_; }
  /// Ends any stopped run, once the current command is done.
  void abandon();
  /// Moves the breakpoints with their lines, whose old numbers are in order, and says what became of them.
  std::string follow_lines(std::span<const unsigned> old_numbers, std::span<const unsigned> numbers);

  // The commands, which take their arguments and give their answers. They throw CommandError.

  std::string add_breakpoint(std::string_view arguments);
  /// The same for the command line, where a line that is not in the program is an error.
  void add_first_breakpoint(std::string_view arguments);
  std::string add_watch(std::string_view arguments);
  std::string remove(std::string_view arguments);
  std::string stack();
  std::string profile(std::string_view arguments);
  /// Gives a command for BASIC that sets the program going, unless it is stopped and needs none.
  std::string_view go(Stride stride, std::string_view arguments);

 private:
  struct LineBreak {
    std::uint16_t line;
    std::optional<Condition> condition;
  };
  struct CodeBreak {
    Address address;
    std::optional<Condition> condition;
  };
  struct Watch {
    std::variant<Address, Reference> subject;
    std::optional<std::string> value = std::nullopt;
  };
  using Trigger = std::variant<LineBreak, CodeBreak, Watch>;

  struct Stop {
    enum class Fate : std::uint8_t { Undecided, Resume, Redirect };

    vm::Position statement;
    bool in_code;
    Fate fate = Fate::Undecided;
    vm::Transfer destination = std::nullopt;  ///< For Fate::Redirect.
    bool interjected = false;                 ///< BASIC has had a command meanwhile.
  };

  /// How far the run is to go, from where it was last stopped.
  struct Goal {
    Stride stride = Stride::Continue;
    unsigned count = 1;
    int depth = 0;                       ///< Of GOSUBs.
    std::optional<z80::Registers> code;  ///< If that was in machine code.
  };

  struct Cost {
    Time time{};
    std::uint64_t visits = 0;
  };

  void attach_as_needed();
  bool waits_only_for_lines() const;
  /// Whether nothing in that line matters, until the next stop.
  bool can_overlook(std::uint16_t line) const;
  void before_statement(vm::Position position);
  void before_instruction(const z80::Registers& registers);
  /// The reason to stop at a breakpoint that the run has come to. Empty if its condition is false.
  std::string reason_for(int number, const std::optional<Condition>& condition, bool in_code);
  /// Inside machine code the 64K is ahead of the variables, and between statements it is behind.
  void reconcile(bool in_code) { in_code ? inspector_->absorb_writes() : inspector_->flush(); }
  bool reached_statement();
  bool reached_instruction(const z80::Registers& registers);
  /// Whether the call that `.next` runs through, or the routine that `.finish` leaves, is over.
  bool has_come_back(const z80::Registers& registers);
  void stop(const std::string& reasons, bool in_code);
  Outcome interject(std::string_view line);

  Trigger parse_breakpoint(std::string_view arguments);
  std::string add(Trigger trigger);
  std::string describe(int number, const Trigger& trigger) const;
  std::string list_triggers() const;
  std::string name_of(const Watch& watch) const;
  std::optional<std::string> read(const Watch& watch);
  /// Brings the watches up to date, and tells of those that have changed.
  std::string check_watches(bool in_code);
  /// Charges the time since the last call to the line that was running.
  void account();
  std::string place() const;

  const Dialect& dialect_;
  Interpreter& basic_;
  Console& console_;
  std::function<void()> prompt_;
  std::unique_ptr<Inspector> inspector_;
  StateView view_;

  std::map<int, Trigger> triggers_;
  int last_number_ = 0;
  Goal goal_;
  std::optional<Stop> stop_;
  bool has_ever_stopped_ = false;

  bool attached_ = false;
  std::function<void(vm::Position)> earlier_observer_;
  vm::Position statement_;                      ///< The last that began.
  StatementKind kind_ = StatementKind::Direct;  ///< Of that.
  /// Where a stop was given up, which CONT is not to stop at again.
  std::optional<std::uint16_t> left_line_;
  bool repeating_ = false;             ///< The next statement is the one that was stopped at.
  std::optional<Address> stack_base_;  ///< SP when that statement entered machine code.
  Address instruction_ = 0;            ///< The last that began.

  std::optional<std::map<std::uint16_t, Cost>> profile_;
  Time accounted_{};
};

}  // namespace typein::debugger
