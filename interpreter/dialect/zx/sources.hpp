// The program's lines as they were written, for messages and for saving as text.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "dialect/interpreter.hpp"
#include "dialect/zx/program.hpp"

namespace typein::zx {

struct Rejection;
struct Runtime;

class Sources {
 public:
  explicit Sources(Runtime& basic) : basic_(basic) {}

  /// Puts a numbered line in the program. One that the machine would refuse may be kept, to stop a run.
  Outcome store(const SourceLine& source, bool keeps_refused = false);
  /// The same for a file's lines. Gives the last failure, and tells of any others.
  Outcome add(std::span<const SourceLine> lines);
  /// Says why the machine would not take a line.
  Outcome refusal(const SourceLine& source, const TypedLine& line, const Rejection& rejection) const;
  /// Takes over what another machine knows, for lines that are about to come from it.
  void adopt(const Sources& other);
  /// Gives the program's lines those numbers, in order.
  void renumber(std::span<const unsigned> numbers);
  /// The lines have been written to a file, as these.
  void saved_as(std::span<const NumberedLine> lines);

  /// Whether lines of the program were read from that text, or saved to it.
  bool came_from(const Storage::Path& path) const;
  /// Where the line that had that number in its text now is, or would be.
  unsigned renumbered(unsigned number) const;
  std::vector<NumberedLine> listing() const;
  /// As its text has it, or else as it is listed.
  NumberedLine numbered(const Program::Line& line) const;
  std::vector<NumberedLine> refused() const;
  /// Null if the line came from no text, or has been changed or replaced since.
  const SourceLine* source_of(const Program::Line& line) const;
  SourceLine listed(const Program::Line& line, std::vector<std::size_t>* columns = nullptr) const;
  /// At the place that is running.
  Diagnostic locate(const std::string& message) const;

  std::string tape_name;  ///< Where the lines that have no text came from.

 private:
  struct RefusedLine {
    std::string codes;  ///< As they were stored.
    Diagnostic why;
  };

  /// Null unless the line is one that the machine would not have taken.
  const Diagnostic* refusal_of(const Program::Line& line) const;

  Runtime& basic_;
  std::map<unsigned, SourceLine> lines_;
  std::map<unsigned, RefusedLine> refused_;
  std::set<std::string> files_;
  std::map<unsigned, unsigned> new_numbers_;  ///< By the numbers in those files. Empty if none has changed.
};

}  // namespace typein::zx
