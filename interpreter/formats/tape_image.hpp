// A tape as the programs and the code that are on it, for tools that need not know its blocks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/code_file.hpp"
#include "formats/tape_file.hpp"

namespace typein {

/// The header and the data of a CODE file.
std::vector<spectrum::TapeBlock> code_blocks(const std::string& name, const Code::Segment& code);

/// Everything here throws FileError.
class TapeImage {
 public:
  struct Program {
    std::string name;
    std::string readable_name;  ///< As a listing would spell it.
    std::optional<unsigned> start_line;
    std::size_t block;  ///< The index of its header.
  };

  static constexpr std::string_view refusal_of_other_dialects = "a tape holds only Sinclair programs";

  /// Whether a file's name is that of a tape.
  static bool is_named(std::string_view name);
  /// By its name or by its bytes.
  static bool is_tape(std::string_view name, std::string_view bytes);

  TapeImage() = default;
  /// `name` is for messages.
  TapeImage(std::string_view name, std::string_view bytes)
      : name_(name), file_(read_tape_file(name, bytes)) {}

  const std::vector<std::string>& warnings() const { return file_.warnings; }
  std::vector<Program> programs() const;
  /// The same tape as a .tap that starts at that program, counted from 0, and goes on round.
  std::string wound_to(std::size_t program) const;
  bool has_several_files() const { return file_.blocks.size() > 2; }
  /// Each CODE file at its own address. There must be one.
  Code code() const;
  bool has_only_code() const;

  /// With the one that another tape starts with. This must have a program.
  void replace_first_program(const TapeImage& other);
  void add(const TapeImage& other) { add(other.file_.blocks); }
  void add(const std::vector<spectrum::TapeBlock>& blocks);

  /// In the format that a file of that name has.
  std::string bytes_for(std::string_view name) const;

 private:
  std::string name_;
  TapeFile file_;
};

}  // namespace typein
