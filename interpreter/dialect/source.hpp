// Ties BASIC lines to the files that they came from, for typein's own messages.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace typein {

/// A path whose copies share their characters, since each of a file's many lines has one.
class FileName {
 public:
  FileName(std::string path = {});
  FileName(const char* path) : FileName(std::string(path)) {}

  const std::string& path() const;
  bool empty() const { return path_ == nullptr; }
  std::string operator+(std::string_view text) const { return path() + std::string(text); }

 private:
  std::shared_ptr<const std::string> path_;
};

/// A line of a listing, after any wrapped parts have been joined to it.
struct SourceLine {
  FileName file;  ///< Empty for one that was typed, or loaded by BASIC itself.
  int row = 0;    ///< In the file, from 1. Where there is no text file, the BASIC line number.
  std::string text;
};

struct NumberedLine {
  unsigned number;
  SourceLine source;
};

/// What has been done to a file on its way to being a program, for the one note that tells of it.
class Changes {
 public:
  /// `what` is such as "skipped the comment".
  void add(std::string_view what, std::optional<int> row = std::nullopt);
  /// `name: note: ...`, or empty if nothing was done.
  std::string note(const std::string& name) const;

 private:
  struct Change {
    std::string what;
    std::vector<std::pair<int, int>> rows;  ///< From one to another, since there may be millions.
  };
  std::vector<Change> changes_;
};

/// What a text says of its program, as the machine's own file would.
struct ProgramHeader {
  std::string name;
  std::optional<unsigned> start_line;
  std::string variables;  ///< For Interpreter::add_variables().
};

/// The rows of a text file, before they are joined into lines.
struct Draft {
  std::vector<SourceLine> rows;  ///< None is blank.
  Changes changes;
  ProgramHeader header;
  /// Rewrites a whole line whose reading depends on the rest of the program. May be empty.
  std::function<std::string(const std::string&)> respell;
};

struct Diagnostic {
  std::string message;
  std::optional<SourceLine> line = std::nullopt;
  std::optional<std::size_t> column = std::nullopt;  ///< In bytes of the line's text.
};

/// `file:line: message`, then the line and a mark under the place. Control characters are made harmless.
std::string to_text(const Diagnostic& diagnostic);
/// The same as `file:line:column: message`, which editors can follow.
std::string to_finding(const Diagnostic& diagnostic);

/// The rows of a text that are not blank, just as they are.
std::vector<SourceLine> rows_in(std::string_view text);

/// The number that a line starts with, after any blanks. One that is absurdly large is cut down.
std::optional<unsigned> leading_number(std::string_view text);
/// The number that a word such as lOO looks like, if it does.
std::optional<std::string> as_digits(std::string_view word);
/// The line with its number put right, if that is a word such as 3O or l00 and a statement follows it.
std::optional<std::string> with_number_mended(std::string_view text);
/// Whether a text opens a string and does not close it.
bool ends_in_string(std::string_view text);
/// A line with the insides of its strings blanked out and without its remark, in capitals.
std::string bare_code(std::string_view text);

}  // namespace typein
