// What makes one Microsoft BASIC differ from the others. Each has a folder.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "dialect/microsoft/control_stack.hpp"
#include "dialect/microsoft/messages.hpp"
#include "dialect/microsoft/output.hpp"
#include "dialect/microsoft/using_format.hpp"
#include "dialect/microsoft/variables.hpp"
#include "machine/character_screen.hpp"

namespace typein::microsoft {

struct ProgramFile;
struct Runtime;
struct Vocabulary;

/// Where USR's argument is left, and its result looked for.
struct Accumulator {
  Address value;  ///< A double starts four bytes lower.
  Address type;
  Address get_integer;   ///< Of the routine that gives the argument in HL.
  Address make_integer;  ///< Of the one that makes HL the result.
};

struct AddressRange {
  Address first;
  Address last;
};

/// How a string without quotes is read, by INPUT and READ. Zero stands for none.
struct ItemSigns {
  std::uint8_t answer_end = ':';  ///< Besides a comma.
  std::uint8_t padding = 0;       ///< Dropped from the end.
};

/// The machine under one running BASIC: its screen, its keys and its devices.
class Computer {
 public:
  explicit Computer(Runtime& runtime) : basic(runtime) {}
  virtual ~Computer() = default;

  virtual Output& screen() = 0;
  virtual const CharacterScreen* picture() const { return nullptr; }

  /// The machine's codes for what was typed.
  virtual std::string typed(std::string_view text) const { return std::string(text); }
  /// For INKEY$ and GET: a key's code, if one is waiting.
  virtual std::optional<char> poll_key();
  /// While input comes from a file instead of the keyboard, its next line.
  virtual std::optional<std::string> redirected_line() { return std::nullopt; }

  virtual std::uint8_t peek(Address address);
  virtual void poke(Address address, std::uint8_t value);
  /// What FRE gives for a number.
  virtual int free_bytes();
  /// Does what the interpreter's own routine at the PC would. Gives false if it is not served.
  virtual bool serve(z80::Registers& /*registers*/) { return false; }
  /// For a debugger: what a jump to that address would have served. Empty for nothing.
  virtual std::string service_at(Address address) const;

  /// Replaces the program with one in the machine's own format.
  virtual void load(const ProgramFile& file);
  /// The program in that format.
  virtual std::string save();
  virtual void close_files() {}
  /// Writes what that would, from a signal handler.
  virtual void salvage_files() const noexcept {}
  /// An error is about to be reported.
  virtual void on_error() {}

 protected:
  /// The codes of the cursor keys: up, down, right and left.
  using Arrows = std::array<char, 4>;
  std::optional<char> poll_key_with(const Arrows& arrows);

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

  /// Where the original has a ROM, its own code or a device's answer, and typein has nothing.
  std::span<const AddressRange> absent = {};

  const Accumulator* accumulator = nullptr;  ///< Null where there is no Z80.
  std::span<const Address> routines = {};    ///< Those that are served, besides the accumulator's.
  Address usr_vector = 0;                    ///< Where USR finds its routine, if the program must POKE that.
  /// Where there is no clock, a program times a wait by counting polls, so more of them may mean no hang.
  int quiet_poll_limit = empty_poll_limit;

  Address file_blocks = 0;  ///< Where the buffers of the files start.
  ItemSigns item_signs = {};
  int first_column = 0;  ///< What POS gives at the left edge.
  UsingSigns using_signs = {};
  std::span<const std::string_view> reserved_names =
      {};  ///< Variables that the machine sets, with their type signs.
  std::size_t longest_file_line = 255;
  std::size_t surplus_loaded = 0;  ///< Bytes of a tokenised file's padding that stay after the program.

  // What the original spends, as T-states of a 4 MHz clock, on average over the benchmark programs.
  int statement_cost = 0;
  int node_cost = 0;
};

}  // namespace typein::microsoft
