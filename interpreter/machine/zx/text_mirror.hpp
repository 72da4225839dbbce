#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

#include "host/console.hpp"
#include "machine/zx/alphabet.hpp"

namespace typein::zx {

/// Retells what is printed on the two screens as lines of text, for Console::write().
///
/// The upper screen is told as it is printed. Programs edit the lower screen in place, so its text is kept
/// until it is wiped or something else is printed. A live console sees it change meanwhile; a script sees
/// only the prompt, and the rest once that is final.
class TextMirror {
 public:
  TextMirror(Console& console, const Alphabet& alphabet) : console_(console), alphabet_(alphabet) {}

  /// Writes all that is held back and ends the line. Call it when a run stops without a report, and before
  /// writing to the console directly.
  void finish();
  /// Hands the console what has been told so far.
  void flush();
  /// For a console, whether the text that it is being given comes from here.
  bool is_writing() const { return !unsent_.empty(); }

  /// While one of these exists, what is printed is not told.
  class Silence {
   public:
    explicit Silence(TextMirror& mirror) : silences_(++mirror.silences_) {}
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence() { --silences_; }

   private:
    int& silences_;
  };

  /// Tells a message on a line of its own.
  void message(std::string_view codes);

  // The upper screen

  void upper_character(std::uint8_t character);
  /// ENTER, which may leave an empty line.
  void upper_enter();
  /// The print position moved along its row, or back if `distance` is negative.
  void upper_skip(int distance);
  /// The print position moved to another row.
  void upper_jump(int column);
  void upper_cleared();

  // The lower screen, whose rows count from its own top

  /// `wrapped` says that the text ran on from the row above.
  void lower_character(std::uint8_t character, int row, int column, bool wrapped);
  void lower_moved(int row, int column);
  /// What the lower screen holds is final.
  void lower_finished();

  // Input

  /// The program is about to look for a key. `new_line` says that a script's next key starts a line.
  void before_key(bool new_line);
  /// INPUT is about to wait: shows its prompt, with any blanks after it.
  void before_answer();
  /// Ends INPUT's line with the codes typed. A live console has shown them itself.
  void answered(std::string_view codes);
  /// Shows on a line of its own that INPUT refused an answer, and where.
  void refused(std::string_view codes, std::size_t position);

 private:
  static constexpr int rows = 24;
  static constexpr int columns = 32;

  std::string lower_text(bool up_to_cursor) const;
  void show_lower(const std::string& text);
  void resume_upper();
  void append(std::string_view codes);
  void end_line();

  Console& console_;
  const Alphabet& alphabet_;
  std::string unsent_;
  int silences_ = 0;

  bool line_open_ = false;  ///< The console's last line has not been ended.
  int blanks_ = 0;          ///< Held back in case nothing follows them.
  bool break_due_ = false;  ///< The next text belongs on a new line.
  bool page_used_ = false;  ///< The upper screen has shown text since it was cleared.
  bool gap_due_ = false;    ///< An empty line is to stand for a CLS.

  std::string lower_;          ///< Codes by position, with spaces where nothing was printed.
  std::bitset<rows> runs_on_;  ///< The lower rows that continue the one above.
  std::size_t lower_cursor_ = 0;
  bool lower_changed_ = false;  ///< Since it was last shown.
  std::string shown_;           ///< The lower screen's text that the console ends with.
  bool shown_is_final_ = true;  ///< That belongs to text that has since been wiped.
};

}  // namespace typein::zx
