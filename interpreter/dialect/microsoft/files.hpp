// The files that BASIC has open, and what an operating system must say about them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "dialect/microsoft/layout.hpp"
#include "dialect/microsoft/output.hpp"
#include "host/storage.hpp"
#include "number/mbf/number.hpp"

namespace typein::microsoft {

struct Runtime;

inline constexpr std::size_t sector_size = 128;
inline constexpr char end_of_text = '\x1A';

/// Gives text that a host's editor wrote, with bare LFs, the CR LF that BASIC expects.
std::string with_returns(std::string text);

/// A file or a device that is open. PRINT # and INPUT # on a random file work inside its record.
class File : public Output {
 public:
  /// A file that is opened to append is then one for output.
  enum class Mode : std::uint8_t { Input, Output, Random, Append };
  enum class Direction : std::uint8_t { Read, Write };

  /// A random file's buffer.
  struct Record {
    Address address;
    std::size_t length;
    std::size_t used = 0;  ///< By PRINT # or INPUT #, since the last GET or PUT.
  };

  explicit File(Mode mode) : File(mode, {0, 0}) {}
  File(Mode mode, Record record)
      : Output(unlimited), record_(record), mode_(mode == Mode::Append ? Mode::Output : mode) {}

  Mode mode() const { return mode_; }
  const Record& record() const { return record_; }
  /// Null for a device.
  virtual const Storage::Path* path() const { return nullptr; }

  /// A PRINT # or a WRITE # starts.
  virtual void select() {}
  void put(char /*c*/) override { refuse(); }
  void next_zone() override;
  /// Gives nothing at the end.
  virtual std::optional<char> get() { refuse(); }
  virtual void unget() {}
  /// Passes the LF that may follow a CR.
  virtual void skip_line_feed();
  /// GET and PUT. Without a number, the record after the last.
  virtual void transfer(std::optional<int> /*number*/, Direction /*direction*/) { refuse(); }

  // EOF, LOC and LOF
  virtual bool at_end() { refuse(); }
  virtual int position() const { refuse(); }
  virtual int length() const { refuse(); }

  virtual void close() {}
  /// Writes what close() would, from a signal handler.
  virtual void salvage() const noexcept {}

 protected:
  [[noreturn]] static void refuse() { throw BasicError{Fault::BadFileMode}; }
  void count_column(char c);
  /// The address of the record's next byte, which is then used. Throws Fault::FieldOverflow.
  Address next_in_record();

  Record record_;

 private:
  Mode mode_;
};

/// The host's file behind an open one.
struct Backing {
  const Storage::Path& source() const { return original ? *original : path; }
  void write(std::size_t offset, std::string_view bytes);

  Storage& storage;
  Actor opener;
  Storage::Path path;
  /// The program's own folder cannot be written in, so a file from there is copied to `path` when it is first
  /// changed.
  std::optional<Storage::Path> original = std::nullopt;
};

/// What a program's name for a file stands for on the host.
struct HostName {
  std::string
      literal;  ///< As it stands, since a file of the host may have a name that the original could not.
  std::optional<std::string> native = std::nullopt;  ///< What the original would have called the file.
  std::optional<std::string> guess = std::nullopt;   ///< A last resort, only for reading.
  std::optional<BasicError> refusal = std::nullopt;  ///< Why no new file can be given that name.
  BasicError unfound = {Fault::FileNotFound};
};

/// How a profile's operating system names and keeps files, and how its BASIC treats them.
struct FileSystem {
  /// What OPEN asks for.
  struct Request {
    int number;
    File::Mode mode;
    std::string name;
    std::size_t record_length;
  };

  /// Where CHAIN differs.
  struct Chaining {
    bool checks_common = true;  ///< Each variable that COMMON names must exist.
    bool keeps_base = false;    ///< OPTION BASE holds in the next program.
    bool keeps_files = false;   ///< Even if the program is text. So does LOAD with R.
    Fault missing_line = Fault::UndefinedLine;
  };

  /// `extension` is implied for a name that has none. Throws BasicError.
  HostName (*host_name)(std::string_view name, std::string_view extension, Actor actor) = nullptr;
  std::unique_ptr<File> (*open)(Runtime& basic, const Request& request) = nullptr;
  /// What VARPTR gives.
  Address (*buffer)(int number, bool is_random) = nullptr;
  /// For GET and PUT. Throws BasicError.
  int (*record_number)(Runtime& basic, mbf::Single number) = nullptr;

  int most_files = 3;
  std::size_t longest_record = sector_size;
  std::string_view mode_letters = "IOR";  ///< In the order of File::Mode.
  bool guards_open_files = false;         ///< One that is open cannot be emptied, renamed or deleted.
  bool closes_any_number = false;
  bool joins_line_feeds = false;                     ///< In an item, a run of LFs is one break.
  bool keyboard_is_zero = false;                     ///< EOF takes 0 for the keyboard, which never ends.
  Fault unopened_for_items = Fault::BadFileMode;     ///< PRINT # and INPUT #
  Fault unopened_for_characters = Fault::EndOfFile;  ///< INPUT$

  // Programs
  std::string_view saver = {};  ///< The dialect whose tokenised files alone it loads, if it minds.
  std::string_view line_end = "\r\n";
  std::string_view line_break = "\n\r";  ///< Inside a line.
  bool marks_end = true;                 ///< With Ctrl-Z.
  bool has_code_page = false;            ///< Every byte of a text is a character of the machine's.
  Chaining chaining = {};
};
extern const FileSystem no_files;

/// The files that are open, by number, and the names of those on the disk.
class Files {
 public:
  static constexpr int most = 15;  ///< In any profile.

  Files(Storage& storage, const FileSystem& rules) : system(rules), storage_(storage) {}

  /// Null if it is closed. Throws Fault::BadFileNumber.
  File* find(int number) const;
  /// Throws `unopened` if it is closed.
  File& opened(int number, Fault unopened = Fault::BadFileNumber) const;
  std::vector<const File*> all_open() const;
  Address buffer(int number) const;

  /// Throws BasicError unless a file could be opened with that number.
  void require_free(int number) const;
  void attach(int number, std::unique_ptr<File> file) { open_.at(number) = std::move(file); }
  void close(int number);
  void close_all();
  void salvage() const noexcept;

  /// An existing file. `extension` is implied if the name has none. Throws Fault::FileNotFound.
  Storage::Path existing(std::string_view name, std::string_view extension = {},
                         Actor actor = Actor::Program) const;
  /// Where a file is to be written.
  Storage::Path place(std::string_view name, std::string_view extension = {},
                      Actor actor = Actor::Program) const;
  /// An existing file that may be changed. Throws Fault::FileNotFound.
  Storage::Path changeable(std::string_view name) const;
  /// Finds, makes or empties the file, as its mode asks.
  Backing prepare(std::string_view name, File::Mode mode, Actor actor) const;
  /// Throws Fault::FileAlreadyOpen, if the system guards open files and this is one.
  void require_closed(const Storage::Path& path) const;

  const FileSystem& system;

 private:
  Storage& storage_;
  std::array<std::unique_ptr<File>, most + 1> open_;
};

}  // namespace typein::microsoft
