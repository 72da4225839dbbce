#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "dialect/microsoft/output.hpp"
#include "machine/teletype.hpp"

namespace typein::microsoft {

/// Reads lines from the keyboard. A script gets the original's editing keys and echo, made for a teletype;
/// a live console does its own editing.
class LineEditor {
 public:
  LineEditor(Keyboard& keyboard, Teletype& teletype, Output& screen)
      : keyboard_(keyboard), teletype_(teletype), screen_(screen) {}

  /// Gives nothing after Ctrl-C. Throws Halt when input has ended.
  std::optional<std::string> read_line(bool stay_on_line = false);
  /// The same for a running program. Throws Fault::Break after Ctrl-C.
  std::string read_answer(bool stay_on_line = false);

  /// EDIT: shows `label`, and lets `text` be changed. Gives nothing if the edit is abandoned.
  std::optional<std::string> edit(const std::string& label, const std::string& text);

 private:
  std::optional<std::string> read_live(std::string_view text);
  std::optional<std::string> read_keys(bool stay_on_line);

  Keyboard& keyboard_;
  Teletype& teletype_;
  Output& screen_;
  std::string previous_;  ///< Ctrl-A edits it.
};

}  // namespace typein::microsoft
