#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/loader.hpp"
#include "session/edit_keeper.hpp"

namespace typein {

namespace debugger {
class Debugger;
}

/// One use of typein from start to end: the program, the REPL, or one after the other.
class Session {
 public:
  /// Switches on. This and play() throw FileError for a file that cannot be used.
  Session(const Setup& setup, Console& console);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // `.dialect` puts another machine in the place of these.
  const Dialect& dialect() const { return loader_.dialect(); }
  Interpreter& basic() { return loader_.basic(); }
  debugger::Inspector& inspector();

  /// Has play() set these breakpoints, each as `.break` takes it, before the program starts.
  void break_at(std::vector<std::string> breakpoints) { breakpoints_ = std::move(breakpoints); }
  /// Ends by switching the machine off. Its screen can still be looked at. `on_loaded` is called once all the
  /// files have loaded, or at any rate before the first prompt.
  Outcome play(const std::function<void()>& on_loaded = [] {});

  /// What a person is told above the first prompt, without its full stop.
  std::string banner(std::string_view version) const;
  /// The dialect's keywords in capitals, without its signs.
  std::vector<std::string> keywords();
  /// The end of a line that completions() replace: a dot command or its argument, or else a name or keyword.
  static std::string_view last_word(std::string_view line_before_cursor);
  /// Whole replacements for the last word, in order. There are none inside a string.
  std::vector<std::string> completions(std::string_view line_before_cursor);

 private:
  struct Command;
  static std::span<const Command> commands();
  /// The first whose name starts like that, or null.
  static const Command* find_command(std::string_view name);

  void attach_debugger();
  void set_breakpoints();
  /// Whether the prompt follows the program.
  bool stays() const;
  void switch_to(const Dialect& next);
  void switch_off();
  /// Takes commands until input ends or the program leaves BASIC.
  Outcome converse();
  void take_command();
  void enter(std::string_view line);
  void obey(std::string_view line);
  void end(Outcome outcome);

  std::string explain(std::string_view topic);
  std::string choose_dialect(std::string_view name);
  std::string recover(std::string_view which);
  void restore(const KeptPrograms::Entry& entry);
  std::string quit();
  /// Gives false, with a warning, the first time that a person would lose these edits.
  bool may_lose_edits(std::string_view how_to_insist);
  std::vector<std::string> words_after(const Command& command);

  const bool has_program_;
  const bool stays_;
  std::vector<std::string> breakpoints_;
  Console& console_;
  Loader loader_;
  EditKeeper keeper_;
  std::unique_ptr<debugger::Debugger> debugger_;
  std::optional<Outcome> ending_;
  /// What a command has put off until the debugger has left the run.
  std::function<void()> deferred_;
  std::optional<std::string> warned_of_;  ///< The program as it was at the last warning.
};

}  // namespace typein
