// What happens to a machine's text on its way to a terminal.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace typein {

/// Lets through text, colours and cursor movements, and nothing else that a terminal would act on.
class ControlFilter {
 public:
  /// The start of a character or sequence is kept until the rest comes.
  std::string pass(std::string_view bytes);
  /// Forgets a sequence that was left unfinished.
  void reset() { held_.clear(); }

 private:
  /// Gives false if the byte is no part of what was held, which has then been dealt with.
  bool continue_held(char byte, std::string& safe);

  std::string held_;
};

/// For a line to be edited. Readline shows other controls as ^X, but sends these as they are.
std::string without_c1_controls(std::string_view text);

/// Keeps `line` as what the cursor stands after when the filtered `text` has been shown.
void follow_open_line(std::string& line, std::string_view text);

/// One line of a listing, with colours for its number, keywords, strings and remark.
std::string colour_listed_line(std::string_view line, std::span<const std::string> keywords);

}  // namespace typein
