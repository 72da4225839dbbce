#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "import/dialect_choice.hpp"

namespace typein {

/// What to put in a machine before it starts.
struct Setup {
  std::string dialect;          ///< Empty to choose by the program.
  std::string program;          ///< Empty for none.
  unsigned program_number = 1;  ///< Among those in its file.
  std::string encoding;
  std::vector<std::string> overlays;
  std::vector<std::string> code;  ///< Each a file, or FILE@ADDRESS.
  std::vector<std::string> roms;
  std::string terminal;  ///< Empty to choose by the program's codes.
  Watching watching = Watching::IfDrawn;
  std::string folder = ".";
  StorageRules rules;
  std::optional<std::uint16_t> seed;
  std::uint16_t uptime = 0;
  bool stay = false;  ///< In the REPL, after the program.
  /// The program's file, if it has been opened already. A pipe can be read only once.
  std::shared_ptr<const InputFile> file = nullptr;

  /// The files that it names to be read.
  std::vector<std::string> inputs() const;
};

/// The same, with its program's file opened. It tells of any other programs that came in one container with
/// it.
Setup opened(Setup setup, Console& console);

/// A text holds no BASIC at all.
struct NoProgram : FileError {
  using FileError::FileError;
};

/// A machine that has been set up. Everything here throws FileError for a file that cannot be used.
class Loader {
 public:
  /// Chooses the dialect and switches on.
  Loader(Setup setup, Console& console, Prose prose = Prose::Detect);

  const Dialect& dialect() const { return *reading_.dialect; }
  Interpreter& basic() const { return *reading_.basic; }
  Storage& storage() { return *storage_; }
  /// The names that the assembler listings gave to addresses, once they have been loaded.
  const std::map<Address, std::string>& labels() const { return labels_; }

  /// What the program's file was taken for.
  const Reading& reading() const { return reading_; }

  /// Empty unless the program is a listing.
  ProgramHeader header() const { return reading_.listing ? reading_.listing->header : ProgramHeader{}; }

  /// The lines of the program and then of its overlays, as text, whether or not they parse.
  /// `with_left_out` adds those that an article has no good version of.
  std::vector<SourceLine> read_lines(bool with_left_out);
  /// Loads the program, its overlays and the code.
  Outcome load();
  /// Runs the program, once it has been loaded.
  Outcome run();
  /// Puts an empty machine of that dialect in the place of this one.
  void switch_to(const Dialect& dialect);
  /// Passes the outcome's diagnostic, if it has one, to the console.
  Outcome told(Outcome outcome);

 private:
  Environment environment();
  ProgramText read_text(const InputFile& file);
  void fit_hardware();
  Listing read_overlay(const std::string& name);
  /// Passes on the listing's note.
  const Listing& announced(const std::string& name, const Listing& listing);
  void load_code(const std::string& argument);

  Setup setup_;
  Console& console_;
  std::unique_ptr<Storage> storage_;
  Reading reading_;
  const Dialect* const first_dialect_ = reading_.dialect;
  /// Of the program and the overlays that have been read.
  std::size_t total_bytes_ = setup_.file->bytes.size();
  std::size_t total_lines_ = reading_.listing ? reading_.listing->lines.size() : 0;
  std::map<Address, std::string> labels_;
};

/// What the process ends with.
int exit_status(const Outcome& outcome);
inline constexpr int bad_usage_status = 2;

}  // namespace typein
