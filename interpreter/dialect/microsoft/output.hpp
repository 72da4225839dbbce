// The places that PRINT can write to, each keeping count of its column as the original does.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "host/console.hpp"

namespace typein::microsoft {

class Output {
 public:
  static constexpr int unlimited = 255;  ///< As a width, it never wraps. As a column, it counts no further.
  static constexpr int zone_width = 14;

  explicit Output(int initial_width) : width(initial_width) {}
  virtual ~Output() = default;

  virtual void put(char c) = 0;
  /// Unlike put(), this takes a CR as the start of a line.
  virtual void write(std::string_view text);
  virtual void new_line();
  void write_line(std::string_view text) {
    write(text);
    new_line();
  }
  virtual void finish_line() {
    if (column != 0) new_line();
  }
  void spaces(int count);

  /// Starts a new line first if the text would not fit on this one.
  void write_whole(std::string_view text);

  // The items of a PRINT.
  virtual void print_string(std::string_view text) { write_whole(text); }
  virtual void print_number(const std::string& digits) { write_whole(digits + ' '); }
  virtual void tab(int position);
  virtual void skip(int count) { spaces(within_line(count)); }
  virtual void next_zone();
  /// With a CR after each LF, as LIST shows a line that runs over several.
  virtual void write_listed(std::string_view text);

  /// Shows a key that a script has typed.
  virtual void echo(char key) { put(key); }
  /// The console has shown a line that was typed, and its end.
  virtual void note_typed(std::string_view /*line*/) { column = 0; }

  int column = 0;
  int width;
  bool answer_stays_on_line = false;  ///< While an INPUT with a semicolon is being answered.
  bool has_lower_case = false;        ///< Otherwise a machine with a screen of its own types capitals.
  bool tabs_beyond_integers = false;  ///< TAB and SPC take up to 65535, as a negative number.

 protected:
  static bool is_control(char c) { return static_cast<std::uint8_t>(c) < ' '; }
  /// Deals with a tab, and counts any other character, wrapping if need be. Gives whether to send it.
  bool advance(char c);

 private:
  int within_line(int columns) const;
};

class Printer final : public Output {
 public:
  explicit Printer(Console& console) : Output(132), console_(console) {}
  void put(char c) override;
  void next_zone() override;

  /// For a machine that counts the lines of a page. It gets each character, but only the CR of a CR LF.
  std::function<void(char)> on_printed;
  /// Turns the machine's codes into UTF-8, if they are more than ASCII.
  std::string (*decode)(std::string_view codes) = nullptr;
  /// Tabs and backspaces reach the printer as they are, the column goes round at 256, and an unlimited line
  /// has no last zone.
  bool sends_every_code = false;

 private:
  void count(char c);

  Console& console_;
  bool holding_return_ = false;
};

}  // namespace typein::microsoft
