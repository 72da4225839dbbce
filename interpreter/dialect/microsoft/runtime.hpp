#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "dialect/interpreter.hpp"
#include "dialect/microsoft/control_stack.hpp"
#include "dialect/microsoft/files.hpp"
#include "dialect/microsoft/line_editor.hpp"
#include "dialect/microsoft/profile.hpp"
#include "dialect/microsoft/program.hpp"
#include "dialect/microsoft/string_space.hpp"
#include "dialect/microsoft/using_format.hpp"
#include "dialect/microsoft/variables.hpp"
#include "machine/cpu.hpp"

namespace typein::microsoft {

/// A DEF FN, compiled at its first call.
struct Function {
  struct Parameter {
    Name name;
    Cell value = {};
    Descriptor descriptor = {};
  };
  std::deque<Parameter> parameters;
  std::unique_ptr<vm::Chunk> body;
};

/// A number as it was last read from DATA, which a POKE may have changed since.
struct DataNumber {
  std::string text;  ///< With the character that ended it.
  Type wanted = Type::None;
  Reading reading = {};
};

/// Where an error is reported.
struct Blame {
  std::uint16_t line = 0;
  Address mark = 0;  ///< The token to point at.
};

/// What ON ERROR needs.
struct Trapping {
  std::optional<vm::Position> handler;
  bool in_handler = false;
  std::uint8_t number = 0;  ///< ERR
  std::uint16_t line = 0;   ///< ERL
  Address mark = 0;
  vm::Position statement;
  /// Set just before throwing an error that belongs to another line than the one that is running.
  std::optional<Blame> blame;
};

/// What a command has asked of the prompt that follows it.
struct PromptRequest {
  struct Numbering {
    unsigned next;
    unsigned step;
  };
  std::optional<Numbering> numbering;      ///< AUTO
  std::optional<std::uint16_t> edit_line;  ///< EDIT, or a syntax error.
  bool says_ok = false;
};

/// The state of a running Microsoft BASIC, which every statement works on.
struct Runtime final : Evaluator {
  Runtime(const Profile& which, const Environment& outside);

  /// What survives clear().
  struct Keep {
    bool files = false;
    bool declarations = false;  ///< DEFINT and its kin, and OPTION BASE.
    bool strings = false;
  };
  /// What RUN, CLEAR and any change to the program do.
  void clear(Keep keep);
  void clear() { clear(Keep{}); }
  void close_files();
  /// Back to the keyboard and the screen, as after any statement that left them.
  void reset_channels();
  /// Brings the work area up to date, for a PEEK or machine code. The variables are a matter of their own.
  void publish();
  /// Catches up with whatever a POKE or machine code has done.
  void absorb_writes();

  /// Prints the message and goes on, unless errors are being trapped.
  void raise(Fault fault) override;
  /// Throws an error that is reported in another line, at `mark` if the place is known.
  [[noreturn]] void blame(std::uint16_t line, BasicError error, Cursor mark = nullptr);

  /// Lets that many T-states pass, at the original's pace if a person is there. Throws Fault::Break.
  void wait(std::int64_t length);
  /// What a program gets from a clock or a counter that it reads for its unpredictability.
  std::uint16_t chance();

  bool in_direct_mode() const { return current->statement.line == direct_mode; }
  /// Where the current statement began, counting one after THEN or ELSE as part of its IF.
  vm::Position whole_statement() const {
    const vm::Position position = current->statement;
    return {position.part, position.line, position.part};
  }
  /// For DELETE and its kin. What a program does to itself is not typed work.
  void note_edit() { edited = edited || in_direct_mode(); }
  bool is_protected() const {
    return layout.workspace.protection != 0 && memory[layout.workspace.protection] != 0;
  }
  void set_protected(bool on);
  void refuse_if_protected() const;
  /// Whose statement is running.
  Actor actor() const;

  /// By the default types as they are now.
  Name name(std::string_view text) const { return default_types.name(text, lexicon.rules.significant); }

  const Profile& profile;
  const Lexicon& lexicon = profile.lexicon;
  const Wording& wording = profile.wording;
  Environment environment;
  MappedMemory memory;
  Layout layout = profile.layout;
  Program program{memory, layout, lexicon};
  Variables variables;
  StringSpace strings;
  ControlStack stack{layout, profile.stack};
  DefaultTypes default_types;

  MachineClock clock{environment.console};
  Teletype teletype{environment.console, clock, profile.quiet_poll_limit};
  Printer printer{environment.console};
  // A Computer may set these two as it is made.
  KeyInput* own_editor = nullptr;
  std::function<void()> on_break;
  const std::unique_ptr<Computer> computer = profile.make_computer(*this);
  MachineCpu cpu;
  Output& screen = computer->screen();
  LineEditor teletype_editor{environment.console.keyboard(), teletype, screen};
  KeyInput& editor = own_editor != nullptr ? *own_editor : teletype_editor;
  Files files{environment.storage, profile.file_system};
  Output* output = &screen;
  File* input = nullptr;  ///< Of the INPUT # that is running.
  bool input_is_redirected = false;
  UsingFormat format;

  std::map<std::uint16_t, SourceLine> sources;  ///< Where each line was last loaded from.
  std::optional<SourceLine> refused_row;        ///< Of a text file, if that is what the error is about.
  std::string typed_command;  ///< The tokens of the last direct command, where no POKE can reach them.
  Trapping trapping;
  std::optional<vm::Position> continuation;  ///< Where CONT goes.
  vm::Position data;                         ///< The comma, colon or zero before the next DATA item.
  vm::Position reading;                      ///< The same, for the READ or INPUT that is running.
  std::unordered_map<Address, DataNumber> data_numbers;
  std::map<Address, Function> functions;  ///< By the address of their definitions.
  std::vector<String> parameters;         ///< The string parameters of the functions that are running.
  std::array<std::optional<Address>, 10> user_routines;
  enum class Routine : std::uint8_t { Finished, Interrupted, ToResume } routine = Routine::Finished;
  bool has_option_base = false;
  bool tracing = false;
  bool edited = false;             ///< Since the program was last loaded or saved.
  bool has_read_program = false;   ///< From a file, since it last saved one.
  std::uint16_t current_line = 0;  ///< What `.` stands for.
  unsigned auto_step = 0;
  PromptRequest prompt;
  std::int64_t t_states = 0;  ///< That BASIC has spent.

 private:
  std::unique_ptr<vm::Chunk> compile(vm::Position start) override;
  vm::Position find_line(std::uint16_t number) override;
  void forget_code() override;
  void spend(std::int64_t more) override {
    t_states += more;
    clock.spend(more);
  }
  std::int64_t safepoint() override;
  void heed_break();

  bool watching_program_ = false;
};

}  // namespace typein::microsoft
