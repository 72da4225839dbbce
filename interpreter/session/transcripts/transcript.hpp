// The text of a transcript file, which docs/transcripts.md describes.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/loader.hpp"
#include "session/transcripts/lines.hpp"

namespace typein::transcripts {

/// The finest time that a transcript can give.
using Ticks = std::chrono::duration<std::int64_t, std::centi>;

// The limits, which bound the memory that a test takes

inline constexpr std::size_t largest_transcript = std::size_t{16} << 20;
inline constexpr std::size_t most_output = std::size_t{2} << 20;

/// What a line of the file is. The header counts as remarks, since an update keeps both as they are.
enum class Role : std::uint8_t { Remark, Expected, Steps };

/// One thing that the player does.
struct Step {
  enum class Kind : std::uint8_t { Line, Keys, KeyDown, KeyUp, Wait, Break, Timeout, EndOfInput, Screen };

  Kind kind;
  std::string bytes = {};
  std::optional<Ticks> time = std::nullopt;
  std::size_t line = 0;  ///< The index of the line that has it.
  bool leads = true;     ///< Its line stands where it is taken. Of a line's steps, one does.
};

struct Transcript {
  std::string name;
  Setup setup;                     ///< Its paths lead from the working folder.
  std::vector<std::string> files;  ///< To copy to the scratch folder.
  bool live = false;
  bool holds_keys = false;  ///< Its keyboard says which keys are down.
  std::string newline = "\n";
  Lines lines;  ///< Without the blanks at their ends.
  std::vector<Role> roles;
  std::vector<Step> steps;

  /// `file:line: ` for the line of that index.
  std::string place_of(std::size_t line) const { return name + ':' + std::to_string(line + 1) + ": "; }
};

/// A transcript that cannot be understood. The text is `file:line: message`.
struct Malformed : FileError {
  using FileError::FileError;
};

Transcript parse(const std::string& name, std::string_view text);
/// What an Expected line expects, in the one spelling that a run would give it.
std::string plain_form(std::string_view line);
/// Throws FileError if the file would be too large to be read again.
std::string file_text(const Lines& lines, std::string_view newline);

/// The lines before the dialogue, for a transcript that is kept in `folder`.
std::string header(const Setup& setup, const Keyboard& keyboard, const std::filesystem::path& folder);

// Lines of the dialogue, and their parts

std::string output_line(std::string_view shown);
std::string input_line(std::string_view typed);
std::string printer_line(std::string_view printed);
std::string screen_line(std::string_view row);
std::string end_line(Outcome::Kind kind);
/// The words of a `@keys` line, each after a blank.
std::string key_words(std::string_view bytes);
/// The words for the keys that have come up and gone down in between.
std::string change_words(const HeldKeys& before, const HeldKeys& after);
/// Such as ` 1.25s`.
std::string time_word(Ticks time);

}  // namespace typein::transcripts
