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

/// Fills the small gaps between segments that are in order with zeros, so that they load as one file.
std::vector<Code::Segment> joined_for_tape(std::span<const Code::Segment> segments);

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
  /// What the file's format is called, by its name or by its bytes. Empty if it is none of those below.
  static std::string_view format_of(std::string_view name, std::string_view bytes);
  /// A tape, or a file that is read as one: a +3DOS file or a snapshot.
  static bool is_tape(std::string_view name, std::string_view bytes) {
    return !format_of(name, bytes).empty();
  }
  static bool is_snapshot(std::string_view name, std::string_view bytes);

  TapeImage() = default;
  /// `name` is for messages.
  TapeImage(std::string_view name, std::string_view bytes);

  const std::vector<std::string>& warnings() const { return file_.warnings; }
  std::vector<Program> programs() const;
  /// A file of the same tape that starts at that program, counted from 0, and goes on round.
  std::string wound_to(std::size_t program) const;
  bool has_several_files() const { return file_.blocks.size() > 2; }
  /// Each CODE file at its own address. There must be one.
  Code code() const;
  bool has_only_code() const;

  /// With the one that another tape starts with. This must have a program, and nothing added yet.
  void replace_first_program(const TapeImage& other);
  void add(const TapeImage& other);
  void add(const std::vector<spectrum::TapeBlock>& blocks);

  /// In the format that a file of that name has.
  std::string bytes_for(std::string_view name) const;

 private:
  /// Whether no other recording shares its block of the .tzx.
  bool has_own_block(std::size_t recording) const;

  std::string name_;
  TapeFile file_;
  std::size_t loader_size_ = 0;  ///< The recordings in front of a snapshot's program, which are not its own.
};

}  // namespace typein
