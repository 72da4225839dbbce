#include "machine/zx81/editor.hpp"

#include <algorithm>

#include "machine/zx81/characters.hpp"
#include "machine/zx81/machine.hpp"

namespace typein::zx81 {
namespace {

class Editor {
 public:
  Editor(Machine& machine, const Question& question) : machine_(machine), question_(question) {
    memory_[sysvar::flagx] = flagx::input | (is_numeric() ? flagx::numeric : 0);
    start();
  }
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor() { memory_[sysvar::flagx] &= ~flagx::input; }

  std::string ask() {
    const Output::Position upper = output_.position();
    do {
      machine_.mirror.before_answer();
      machine_.console.keyboard().live() ? edit_at_console() : edit_from_keys();
      machine_.mirror.answered(typed_part());
      error_ = question_.check(text_);
      if (error_) machine_.mirror.refused(text_, *error_);
    } while (error_);
    output_.clear_rows(memory_[sysvar::df_sz]);
    output_.locate(upper);
    memory_[sysvar::df_sz] = least_rows;
    memory_[sysvar::flags] &= ~flags::after_space;
    return text_;
  }

 private:
  static constexpr std::uint8_t least_rows = 2;

  bool is_numeric() const { return static_cast<bool>(question_.tokenise); }

  void start() {
    text_.assign(is_numeric() ? 0 : 2, code::quote);
    cursor_ = text_.size() / 2;
  }

  /// Without the quotes that it started with.
  std::string_view typed_part() const {
    const bool is_quoted =
        !is_numeric() && text_.size() >= 2 && text_.front() == code::quote && text_.back() == code::quote;
    return is_quoted ? std::string_view(text_).substr(1, text_.size() - 2) : text_;
  }

  void edit_at_console() {
    redraw();
    machine_.clock.report(machine_.console);
    const std::optional<std::string> line = machine_.typist->edit_line(console_line_);
    if (!line) machine_.stop_at_break();
    if (!line) throw Halt{Halt::Cause::InputEnded, "input ran out"};
    console_line_ = *line;
    start();
    for (const char key : is_numeric() ? question_.tokenise(*line) : alphabet.to_codes(*line)) obey(key);
  }

  void edit_from_keys() {
    for (;;) {
      redraw();
      machine_.typist->type_for_editor(question_.tokenise);
      const std::uint8_t key = machine_.take_new_key().value();
      if (key == code::newline) return;
      obey(key);
    }
  }

  void obey(std::uint8_t key) {
    if (key == code::left) cursor_ -= cursor_ > 0 ? 1 : 0;
    if (key == code::right) cursor_ += cursor_ < text_.size() ? 1 : 0;
    if (key == code::rubout && cursor_ > 0) text_.erase(--cursor_, 1);
    if (key == code::edit) {
      text_.clear();
      cursor_ = 0;
    }
    if (key >= code::up && key <= code::cursor) return;
    machine_.areas.require_room(text_.size() + 1);
    text_.insert(cursor_++, 1, static_cast<char>(key));
  }

  /// The lower screen grows upwards until the line fits, with a blank row above it.
  void redraw() {
    std::string shown = text_;
    if (error_) shown.insert(*error_, 1, static_cast<char>(code_of('S') | code::inverse));
    shown.insert(cursor_ + (error_ && *error_ < cursor_ ? 1 : 0), 1, code::cursor);
    error_.reset();
    const zx::TextMirror::Silence silence(machine_.mirror);
    const bool was_used = machine_.display.used_as_screen();
    std::uint8_t& rows = memory_[sysvar::df_sz];
    rows = std::clamp(rows, least_rows, Output::top_line);
    while (!fits(shown, rows) && rows < Output::top_line) ++rows;
    machine_.display.set_used_as_screen(was_used);
  }

  bool fits(std::string_view shown, std::uint8_t rows) {
    output_.clear_rows(rows);
    output_.locate({Output::left_edge, static_cast<std::uint8_t>(rows - 1)});
    try {
      output_.list(shown);
      return true;
    } catch (const BasicError& error) {
      if (error.fault != Fault::OutOfScreen) throw;
      return false;
    }
  }

  Machine& machine_;
  Memory& memory_ = machine_.memory;
  Output& output_ = machine_.output;
  const Question& question_;
  std::string text_;
  std::size_t cursor_ = 0;
  std::optional<std::size_t> error_;
  std::string console_line_;  ///< What a live console last gave, to be edited again if refused.
};

}  // namespace

std::string ask(Machine& machine, const Question& question) { return Editor(machine, question).ask(); }

}  // namespace typein::zx81
