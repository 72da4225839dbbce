// What makes one Microsoft BASIC differ from the others. Each has a folder.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "dialect/microsoft/control_stack.hpp"
#include "dialect/microsoft/files.hpp"
#include "dialect/microsoft/output.hpp"
#include "dialect/microsoft/using_format.hpp"
#include "dialect/microsoft/variables.hpp"
#include "machine/character_screen.hpp"
#include "machine/cpu.hpp"

namespace typein {
class VideoTerminal;
}

namespace typein::microsoft {

struct ProgramFile;
struct Runtime;
struct Vocabulary;

struct Message {
  std::uint8_t number;
  std::string_view text;
  Fault fault = Fault::Numbered;
};

/// All that a profile says of its own accord.
struct Wording {
  std::string_view name = "this dialect";  ///< For typein's own messages.
  std::span<const Message> messages;
  std::string_view unknown_error;
  std::string_view before_error = {};
  std::string_view after_error = {};
  std::string_view in;
  std::string_view stopped;
  std::string_view ready;
  std::string_view prompt = {};
  std::string_view redo = {};
  std::string_view trace_brackets = {};
  std::string_view break_echo = {};
  bool minds_missing_line = false;  ///< Typing the number of a line that is not there is an error.
  bool always_starts_line = false;  ///< A message follows a new line even at the left edge.
  bool edits_syntax_errors = true;
  bool survives_overflow = false;  ///< It prints the message and goes on with the largest number.
  int error_step = 0;              ///< If not zero, ERR counts from 0 in steps of this.

  std::uint8_t number(BasicError error) const;
  std::string_view text(std::uint8_t number) const;
};

/// Where USR's argument is left, and its result looked for.
struct Accumulator {
  Address value;  ///< A double starts four bytes lower.
  Address type;
  Address get_integer;   ///< Of the routine that gives the argument in HL.
  Address make_integer;  ///< Of the one that makes HL the result.
};

/// How a string without quotes is read, by INPUT and READ. Zero stands for none.
struct ItemSigns {
  std::uint8_t answer_end = ':';  ///< Besides a comma.
  std::uint8_t padding = 0;       ///< Dropped from the end.
};

/// Where the 8086 version parts from the earlier ones, whose ways are the defaults.
struct Habits {
  bool zero_step_ends = true;          ///< A FOR with STEP 0 is over when its variable equals the limit.
  bool wend_drops_for = false;         ///< Otherwise it cannot see past one.
  bool loop_scan_skips_text = false;   ///< The search for NEXT or WEND passes strings, remarks and DATA.
  bool repeats_option_base = false;    ///< Naming the base that is in force is no error.
  bool int_makes_integer = true;       ///< INT and FIX of a small single.
  bool survives_zero_divisor = false;  ///< Of `\` and MOD, as of `/`.
  bool passes_strings = false;         ///< A minus sign, ABS and INT leave a string as it is.
  bool traps_stray_resume = true;      ///< Otherwise a RESUME without an error turns trapping off.
  bool continues_twice = true;         ///< From one place, by a CONT in the program.
  bool deletes_to_end = false;         ///< DELETE needs no last line.
  bool clear_ends_in_comma = true;     ///< With no argument after it.
  bool refuses_high_numbers = false;   ///< At the prompt. Otherwise the spare digits start the line's text.
  bool out_of_memory_unwinds = false;  ///< It drops every GOSUB and loop, whatever ran out. In BASIC-80 too.
  bool blames_long_line = true;        ///< The error of a file's line that is too long gives its number.
};

/// A protected file is enciphered with two keys, each stepped through backwards.
struct Cipher {
  std::array<std::uint8_t, 13> long_key;
  std::array<std::uint8_t, 11> short_key;

  std::string apply(std::string_view bytes, bool encipher) const;
};

/// How a profile's programs lie in files, for a Computer that has no format of its own.
struct SavedForm {
  const Cipher* cipher = nullptr;  ///< Of protected files, if it has those.
  std::size_t block_size = 1;      ///< A file ends with Ctrl-Z, and more of them fill its last block.
  std::size_t surplus = 0;         ///< Bytes of that padding that stay after a tokenised program is loaded.
};

/// The machine under one running BASIC: its screen, its keys and its devices.
class Computer : public Devices {
 public:
  explicit Computer(Runtime& runtime) : basic(runtime) {}

  virtual Output& screen() = 0;
  virtual const FrameSource* picture() const { return nullptr; }
  /// For a machine that has no screen of its own.
  virtual VideoTerminal* terminal() { return nullptr; }

  /// The machine's codes for what was typed.
  virtual std::string typed(std::string_view text) const { return std::string(text); }
  /// For INKEY$ and GET: a key's code, if one is waiting.
  virtual std::optional<char> poll_key();
  /// While input comes from a file instead of the keyboard, its next line.
  virtual std::optional<std::string> redirected_line() { return std::nullopt; }

  /// As Interpreter::fit_rom().
  virtual void fit_rom(const std::string& name, std::string_view bytes);
  /// Throws Halt for a byte that typein does not have.
  virtual std::uint8_t peek(Address address);
  /// The same for machine code.
  std::uint8_t read(Address address) override { return peek(address); }
  void poke(Address address, std::uint8_t value) override;
  /// Brings the machine's own part of the work area up to date, for a program that is about to look.
  virtual void publish() {}
  /// What FRE gives for a number.
  virtual int free_bytes();
  /// For a debugger: what a jump to that address would have served. Empty for nothing.
  virtual std::string service_at(Address address) const;

  /// Replaces the program with one in the machine's own format.
  virtual void load(const ProgramFile& file);
  /// The program in that format.
  virtual std::string save();
  virtual void close_files() {}
  /// Writes what that would, from a signal handler.
  virtual void salvage_files() const noexcept {}
  /// The variables are being cleared.
  virtual void on_clear() {}
  /// The prompt is about to be shown.
  virtual void on_prompt() {}
  /// An error is about to be reported.
  virtual void on_error() {}

 protected:
  Runtime& basic;
};

template <class Model>
std::unique_ptr<Computer> make(Runtime& basic) {
  return std::make_unique<Model>(basic);
}

struct Profile {
  const Lexicon& lexicon;
  const Arithmetic& arithmetic;
  const Wording& wording;
  const Vocabulary& (*vocabulary)();
  std::unique_ptr<Computer> (*make_computer)(Runtime&);

  Layout layout;  ///< At power-on.
  RecordFormat records;
  StackCosts stack;
  /// Machine code finds nothing to run from here, round the top of memory, to the interpreter's end. A ROM
  /// starts at 0.
  Address system_start = 0;
  Address interpreter_start = 0;
  Address interpreter_end = 0;
  Address plain_start = 0;  ///< Below this, machine code reads and writes through the Computer.

  /// Where the original has a ROM or its own code, and typein has nothing unless the user supplies it.
  std::span<const AddressRange> absent = {};
  /// Where it has a system or a work area, of which typein keeps only what the layout and the Computer name.
  std::span<const AddressRange> unkept = {};

  const Accumulator* accumulator = nullptr;  ///< Null where there is no Z80.
  std::span<const Address> routines = {};    ///< Those that are served, besides the accumulator's.
  /// For `check`, where calls are served by other rules than those two's: why one would stop the run.
  std::optional<std::string> (*objection_to_call)(Address address) = nullptr;
  Address usr_vector = 0;  ///< Where USR finds its routine, if the program must POKE that.
  /// Where there is no clock, a program times a wait by counting polls, so more of them may mean no hang.
  int quiet_poll_limit = empty_poll_limit;

  const FileSystem& file_system = no_files;
  ItemSigns item_signs = {};
  int first_column = 0;  ///< What POS gives at the left edge.
  UsingSigns using_signs = {};
  /// Variables that the machine sets, with their type signs.
  std::span<const std::string_view> reserved_names = {};
  std::size_t longest_file_line = 255;
  SavedForm saved = {};
  Habits habits = {};

  // What the original spends, as T-states of a 4 MHz clock, on average over the benchmark programs.
  int statement_cost = 0;
  int node_cost = 0;
  int next_surcharge = 0;  ///< Beyond what BASIC-80 spends on a NEXT.
};

}  // namespace typein::microsoft
