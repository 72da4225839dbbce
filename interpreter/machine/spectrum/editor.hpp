#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/memory.hpp"
#include "machine/spectrum/keyboard.hpp"

namespace typein::spectrum {

class Machine;

/// One variable of an INPUT.
struct Question {
  enum class Kind : std::uint8_t { Number, String, Line };

  Kind kind = Kind::Line;
  /// What the answer starts as, and the cursor's place in that: two quotes and 1 for a string.
  std::string_view text = {};
  std::size_t cursor = 0;
  /// Reads what is typed for a number.
  zx::Tokeniser tokenise = {};
  /// Gives the offset at which the `?` is to flash in a bad answer, and nothing for a good one.
  /// It is not called for a LINE. It must accept an answer that starts with STOP, and should not throw.
  std::function<std::optional<std::size_t>(std::string_view codes)> check = {};
};

/// INPUT's line editor, which works in the workspace and shows in the lower screen.
///
/// An INPUT is begin_input(), then its print items through Output and an ask() for each variable, then
/// end_input().
class Editor {
 public:
  explicit Editor(Machine& machine);

  void begin_input();
  /// Empties the workspace and gives the codes of the accepted answer, which also stay at WORKSP, followed by
  /// ENTER. The caller evaluates it, and reports H for a STOP.
  ///
  /// Throws Fault::StopInInput (report H) for cursor down in a LINE, InvalidDevice (J) if the current channel
  /// has no input, BreakRepeat (D) for Ctrl-C, and Halt when input has ended, with the cursor left showing.
  std::string ask(const Question& question);
  void end_input();

  /// INKEY$ #n: one poll of a stream's channel. Throws reports O and J.
  std::optional<std::uint8_t> inkey(int stream);
  /// One poll of the current channel.
  std::optional<std::uint8_t> poll_channel();
  /// One poll of channel K, whether or not it is the current one.
  std::optional<std::uint8_t> poll_keyboard();
  /// Waits for a code from the current channel.
  std::uint8_t wait_for_channel();

 private:
  void start(const Question& question);
  /// Whether the current channel takes its input from the keys.
  bool reads_keys() const;
  bool edit_from_keys(const Question& question);
  bool edit_at_console(const Question& question);
  std::uint8_t next_key(const Question& question);
  std::optional<std::uint8_t> take_key();
  std::uint8_t start_colour(std::uint8_t control, std::uint8_t operand);
  void obey(std::uint8_t key, const Question& question);
  void insert(std::uint8_t character);
  Address before_cursor() const;
  std::string_view text() const;
  void redraw();
  void print_text();
  void print_cursor(bool keyword_next);
  void blank_up_to(std::uint16_t position);

  Machine& machine_;
  Memory& memory_;
  std::string console_line_;  ///< What a live console last gave, to be edited again if refused.
};

}  // namespace typein::spectrum
