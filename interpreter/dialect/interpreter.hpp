#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "dialect/source.hpp"
#include "host/console.hpp"
#include "host/storage.hpp"
#include "vm/vm.hpp"

namespace typein {

class FrameSource;
namespace debugger {
class Inspector;
}

/// When someone will look at the screen of a machine that prints to a terminal.
enum class Watching : std::uint8_t {
  Never,    ///< So it need not be kept.
  IfDrawn,  ///< Not if the program only prints lines.
  Always,
};

/// What a text file holds, once its rows have been tidied and joined.
struct ProgramText {
  std::vector<SourceLine> lines;
  ProgramHeader header;
};

/// All that a machine knows of the world outside.
struct Environment {
  Console& console;
  Storage& storage;
  std::optional<std::uint16_t> seed = std::nullopt;  ///< What a bare RANDOMIZE takes instead of the clock.
  std::uint16_t uptime = 0;  ///< Otherwise, what it adds to the clock, as if the machine had long been on.
  Watching watching = Watching::IfDrawn;
  /// Reads a text as if the command line had named it, for a machine that has no text files of its own.
  /// Throws FileError.
  std::function<ProgramText(const std::string& name, std::string bytes)> read_text = {};
};

/// How a run, a command or the loading of a program ended. The machine has shown its own message by then.
struct Outcome {
  enum class Kind : std::uint8_t { Ended, Exited, Failed, Interrupted, InputEnded, TimedOut };

  Kind kind = Kind::Ended;
  std::optional<Diagnostic> diagnostic = std::nullopt;
  bool blames_file = false;                            ///< It failed because its file is damaged.
  std::optional<Address> missing_code = std::nullopt;  ///< It failed because nothing was loaded there.

  static Kind kind_of(Halt::Cause cause) {
    switch (cause) {
      case Halt::Cause::Exit: return Kind::Exited;
      case Halt::Cause::InputEnded: return Kind::InputEnded;
      case Halt::Cause::TimedOut: return Kind::TimedOut;
      default: return Kind::Failed;
    }
  }
};

/// One machine with its BASIC, switched on.
class Interpreter {
 public:
  virtual ~Interpreter() = default;

  /// Fits the user's own image of a ROM, before anything is loaded. Throws FileError unless the machine has a
  /// place for it.
  virtual void fit_rom(const std::string& name, std::string_view bytes) = 0;
  /// Takes one of the dialect's `terminals`, instead of going by the program's codes.
  virtual void choose_terminal(std::string_view /*name*/) {}
  /// Loads a file that the dialect owns. Throws FileError.
  virtual Outcome load_saved(const std::string& name, std::string_view bytes) = 0;
  /// Adds lines to the program, as if they were typed.
  virtual Outcome add_lines(std::span<const SourceLine> lines) = 0;
  /// Those that the machine would not have taken. Each has been told of, and stops the run when it is
  /// reached.
  virtual std::vector<NumberedLine> refused_lines() const { return {}; }
  /// Adds those that the dialect's `tidy` found in a listing.
  virtual Outcome add_variables(std::string_view /*records*/) { return {}; }
  /// Whether a numbered line is free of syntax errors.
  virtual bool parses(std::string_view line) = 0;
  /// Puts machine code or data in memory.
  virtual void place(Address address, std::string_view bytes) = 0;

  /// Starts the program.
  virtual Outcome run() = 0;

  /// Prompts as the original does, and gives the line that is typed. Throws Halt when input has ended.
  virtual std::string read_command() = 0;
  /// Stores a numbered line or does a direct command.
  virtual Outcome enter(std::string_view line) = 0;

  /// The lines of the program, each as its file has it, or else as it would be listed.
  virtual std::vector<NumberedLine> listing() = 0;
  /// The program as a file in the machine's own format, unprotected. A format may have no place for the
  /// name, or for the line at which the program starts itself.
  virtual std::string saved_program(std::string_view name, std::optional<unsigned> start_line) = 0;
  /// The line at which a file that has been loaded starts itself, if its format does not tell without a
  /// machine.
  virtual std::optional<unsigned> start_line() const { return std::nullopt; }
  /// The bytes that a listing of the program should load back to.
  virtual std::string listed_bytes() { return saved_program("", std::nullopt); }
  /// Replaces the program with one that saved_program() gave, which then counts as unsaved.
  virtual Outcome restore_program(std::string_view bytes) = 0;
  /// Gives each line, in order, one of those numbers, and changes no other byte. It counts as an edit.
  virtual void set_line_numbers(std::span<const unsigned> numbers) = 0;
  /// Whether lines have been typed since the program was last loaded or saved.
  virtual bool has_unsaved_edits() const = 0;
  /// For the debugger and for coverage. It must not outlast the machine.
  virtual std::unique_ptr<debugger::Inspector> inspector() = 0;

  /// Whether it is at a terminal, or in a recording of one.
  virtual bool has_live_keyboard() const = 0;

  /// Closes the files and sends all output that is being kept back.
  virtual void switch_off() = 0;
  /// For a signal handler that is about to end the process: writes out what the open files still hold.
  virtual void salvage_files() const noexcept {}

  // ---- For a front end. None of these has any effect on the run. ----

  /// Null for a machine that only prints a stream.
  virtual const FrameSource* screen() const = 0;
  /// What the program expects for a key that today's terminals send as these bytes.
  virtual std::string_view codes_of_key(std::string_view key) const { return key; }
  /// What such a key types into a line that is being edited. Empty for nothing.
  virtual std::string text_of_key(std::string_view /*key*/) const { return {}; }
  /// Whether the line that is being asked for answers the program, and is no command.
  virtual bool asks_for_answer() const = 0;
  /// Whether the text that is being written repeats what the screen shows.
  virtual bool retells_screen() const { return asks_for_answer(); }
  /// From Console::advance(), whether the program is going round a FOR loop that holds nothing. The clock is
  /// reported when a jump lands, so the current statement is then the loop's NEXT.
  virtual bool counts_idly() = 0;
  /// The screen as a file of the kind that `extension` names. Throws FileError if there is no such thing.
  virtual std::string screenshot(std::string_view extension) const = 0;
};

}  // namespace typein
