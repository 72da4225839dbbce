#include "machine/zx/text_mirror.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace typein::zx {

void TextMirror::finish() {
  lower_finished();
  end_line();
  blanks_ = 0;
  page_used_ = gap_due_ = false;
  flush();
}

void TextMirror::flush() {
  if (unsent_.empty()) return;
  console_.write(unsent_);
  unsent_.clear();
}

void TextMirror::message(std::string_view codes) {
  finish();
  append(codes);
  finish();
}

void TextMirror::end_line() {
  if (line_open_) unsent_ += '\n';
  line_open_ = break_due_ = false;
  shown_.clear();
}

void TextMirror::append(std::string_view codes) {
  unsent_ += alphabet_.as_shown(codes);
  line_open_ = true;
}

// The upper screen

/// Ends whatever the upper screen's next text does not continue.
void TextMirror::resume_upper() {
  if (!lower_.empty()) lower_finished();
  if (break_due_ || !shown_.empty()) end_line();
  if (gap_due_) unsent_ += '\n';
  gap_due_ = false;
}

void TextMirror::upper_character(std::uint8_t character) {
  if (silences_) return;
  if (alphabet_.is_blank(character)) return upper_skip(1);
  resume_upper();
  if (blanks_) unsent_.append(blanks_, ' ');
  blanks_ = 0;
  for (const char byte : alphabet_.appearance(character)) unsent_ += byte;
  line_open_ = page_used_ = true;
}

void TextMirror::upper_enter() {
  if (silences_) return;
  break_due_ = false;
  resume_upper();
  unsent_ += '\n';
  line_open_ = false;
  blanks_ = 0;
}

void TextMirror::upper_skip(int distance) {
  if (!silences_) blanks_ = std::clamp(blanks_ + distance, 0, rows * columns);
}

void TextMirror::upper_jump(int column) {
  if (silences_) return;
  break_due_ = true;
  blanks_ = column;
}

void TextMirror::upper_cleared() {
  const bool gap = gap_due_ || page_used_;
  finish();
  gap_due_ = gap;
}

// The lower screen

void TextMirror::lower_character(std::uint8_t character, int row, int column, bool wrapped) {
  if (silences_ || row < 0 || row >= rows || column < 0 || column >= columns) return;
  const std::size_t index = row * columns + column;
  // To start again at the beginning is to replace the text rather than to edit it.
  if (index == lower_.find_first_not_of(' ')) lower_finished();
  if (lower_.size() <= index) lower_.resize(index + 1, ' ');
  lower_[index] = alphabet_.is_blank(character) ? ' ' : character;
  if (column == 0) runs_on_[row] = wrapped;
  lower_moved(row, column + 1);
}

void TextMirror::lower_moved(int row, int column) {
  if (silences_) return;
  lower_cursor_ = std::clamp(row * columns + column, 0, rows * columns);
  lower_changed_ = true;
}

void TextMirror::lower_finished() {
  if (lower_changed_) show_lower(lower_text(false));
  lower_.clear();
  runs_on_.reset();
  shown_is_final_ = true;
}

std::string TextMirror::lower_text(bool up_to_cursor) const {
  const std::size_t first = lower_.find_first_not_of(' ');
  if (first == lower_.npos) return {};
  const std::size_t end = lower_.find_last_not_of(' ') + 1;
  std::string text;
  for (std::size_t index = first; index < end; ++index) {
    if (index > first && index % columns == 0 && !runs_on_[index / columns]) {
      text = std::string(trim_back(text, " ")) + '\n';
    }
    text += alphabet_.appearance(lower_[index]);
  }
  if (up_to_cursor && lower_cursor_ > end) {
    const bool same_row = lower_cursor_ / columns == end / columns;
    text.append(same_row ? lower_cursor_ - end : 1, ' ');
  }
  return text;
}

/// Makes the console end with `text`, by adding to what it shows of the lower screen if that can be done.
void TextMirror::show_lower(const std::string& text) {
  lower_changed_ = false;
  if (text.empty()) return;
  if (console_.keyboard().live() && !shown_is_final_) {
    while (!text.starts_with(shown_) && shown_.back() != '\n') {
      drop_last_character(shown_);
      unsent_ += "\b \b";
    }
  }
  if (shown_.empty() || !text.starts_with(shown_)) end_line();
  unsent_.append(text, shown_.size());
  shown_ = text;
  shown_is_final_ = false;
  line_open_ = true;
}

// Input

void TextMirror::before_key(bool new_line) {
  if (lower_changed_) {
    const std::string text = lower_text(console_.keyboard().live());
    const bool new_prompt = shown_.empty() || (shown_is_final_ && !text.starts_with(shown_));
    if (new_line || new_prompt) show_lower(text);
  }
  flush();
}

void TextMirror::before_answer() {
  const std::string prompt = lower_text(true);
  if (prompt.empty() || shown_is_final_) end_line();
  show_lower(prompt);
  flush();
}

void TextMirror::answered(std::string_view codes) {
  line_open_ = false;
  if (!console_.keyboard().live()) append(codes);
  end_line();
  blanks_ = 0;
  lower_changed_ = false;
  lower_finished();
  flush();
}

void TextMirror::refused(std::string_view codes, std::size_t position) {
  std::string marked(codes);
  marked.insert(std::min(position, marked.size()), 1, static_cast<char>(alphabet_.error_mark));
  append(marked);
  end_line();
  flush();
}

}  // namespace typein::zx
