// Output: clearing, scrolling, and the messages of the lower screen.
#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/costs.hpp"
#include "machine/spectrum/machine.hpp"
#include "machine/spectrum/output.hpp"

namespace typein::spectrum {
namespace {

constexpr int least_lower_rows = 2;
constexpr int upper_rows = Display::rows - least_lower_rows;

}  // namespace

// Clearing

std::uint8_t Output::blank_attribute() const {
  return memory_[memory_[sysvar::tv_flag] & tv_flag::lower_screen ? sysvar::bordcr : sysvar::attr_p];
}

void Output::clear_rows(int count) {
  machine_.clock.charge(cost::clear_row * count);
  machine_.display.clear_rows(count, blank_attribute());
}

void Output::cls() {
  clear_display();
  clear_lower_screen();
}

void Output::clear_display() {
  machine_.mirror.upper_cleared();
  machine_.graphics.move_to(0, 0);
  memory_[sysvar::flags2] &= ~flags2::listing_shown;
  reset_lower_channel();
  select(stream::system_upper);
  clear_rows(Display::rows);
  machine_.channels.set_output_routine(routine::print);
  memory_[sysvar::scr_ct] = 1;
  set_position({left_edge, top_line});
}

void Output::clear_lower_screen() {
  machine_.mirror.lower_finished();
  machine_.mirror.flush();
  memory_[sysvar::tv_flag] = (memory_[sysvar::tv_flag] & ~tv_flag::clear_on_key) | tv_flag::lower_screen;
  use_permanent_colours();
  const int size = std::clamp<int>(memory_[sysvar::df_sz], least_lower_rows, Display::rows);
  clear_rows(size);
  // The rows that go back to the upper screen take its colours.
  memory_.fill(attribute_file + (Display::rows - size) * Display::columns,
               (size - least_lower_rows) * Display::columns, memory_[sysvar::attr_p]);
  memory_[sysvar::df_sz] = least_lower_rows;
  reset_lower_channel();
}

void Output::reset_lower_channel() {
  select(stream::system_lower);
  machine_.channels.set_output_routine(routine::print);
  machine_.channels.set_input_routine(routine::read_key);
  set_position({left_edge, top_line - 1});
}

// Scrolling

void Output::scroll_rows(int count) {
  machine_.clock.charge(cost::scroll_row * count + cost::clear_row);
  machine_.display.scroll_rows(count, blank_attribute());
}

/// Moves to a position on the screen in use, first scrolling it into view.
void Output::go_to(Position position) {
  if (device() == Device::Lower) {
    grow_lower_screen(position.line);
  } else if (position.line < memory_[sysvar::df_sz]) {
    throw BasicError{Fault::OutOfScreen};
  } else if (position.line == memory_[sysvar::df_sz]) {
    if (--memory_[sysvar::scr_ct] == 0) {
      memory_[sysvar::scr_ct] = top_line - position.line;
      // Mere lines of text scroll by at a terminal, which keeps them.
      if (machine_.display.used_as_screen() || !machine_.console.keyboard().live())
        keeping_colours([this] { ask_before_scrolling(); });
    }
    position = scroll();
  }
  set_position(position);
}

Output::Position Output::scroll() {
  scroll_rows(Display::rows - 1);
  // The new row came out of the lower screen, so those two exchange their colours.
  const Position freed{left_edge, static_cast<std::uint8_t>(memory_[sysvar::df_sz] + 1)};
  const Address upper = Display::attribute_address(Display::cell_address(top_line - freed.line));
  const Address lower = Display::attribute_address(Display::cell_address(Display::rows - 1));
  const std::uint8_t upper_colours = memory_[lower];
  memory_.fill(lower, Display::columns, memory_[upper]);
  memory_.fill(upper, Display::columns, upper_colours);
  return freed;
}

void Output::grow_lower_screen(std::uint8_t line) {
  if (line < least_lower_rows) throw BasicError{Fault::OutOfScreen};
  std::uint8_t& size = memory_[sysvar::df_sz];
  std::uint8_t& upper_line = memory_[sysvar::s_posn + 1];
  if (line + size > top_line) return;
  while (line + size <= top_line) {
    // The upper screen moves too only if its print position would be covered.
    const bool pushes = size + 1 >= upper_line;
    scroll_rows(pushes ? Display::rows - 1 : size);
    upper_line += pushes;
    ++size;
  }
  memory_[sysvar::tv_flag] &= ~tv_flag::lower_screen;
  set_position(position());
  memory_[sysvar::tv_flag] |= tv_flag::lower_screen;
}

void Output::ask_before_scrolling() {
  const zx::Nesting nesting(depth_);
  std::uint8_t answer = 'y';
  if (machine_.console.keyboard().live()) {
    show_prompt("scroll?");
    machine_.wait_for_key();
    answer = machine_.keyboard.take_new_key();
  } else {
    const zx::TextMirror::Silence silence(machine_.mirror);
    show_prompt("scroll?");
    machine_.keyboard.say_yes();
  }
  clear_lower_screen();
  if (answer == ' ' || answer == Token::Stop || answer == 'n' || answer == 'N') {
    throw BasicError{Fault::BreakRepeat};
  }
  select(stream::system_upper);
}

// Messages

void Output::show_prompt(std::string_view codes) {
  select(stream::system_lower);
  print(codes);
  memory_[sysvar::tv_flag] |= tv_flag::clear_on_key;
}

void Output::prompt_for_tape() {
  {
    const zx::TextMirror::Silence silence(machine_.mirror);
    show_prompt("Start tape, then press any key.");
  }
  machine_.keyboard.say_yes();
  clear_lower_screen();
}

void Output::begin_command() {
  machine_.display.set_used_as_screen(false);
  clear_lower_screen();
  memory_[sysvar::scr_ct] = top_line + 1 - memory_[sysvar::s_posn + 1];
  memory_[sysvar::flags] |= flags::running;
  memory_[sysvar::err_nr] = 0xFF;
  memory_[sysvar::last_k] = code::enter;
  machine_.processor.enable_interrupts();
}

void Output::report(std::string_view codes) {
  memory_[sysvar::flags] &= ~flags::new_key;
  if (memory_[sysvar::flags2] & flags2::printer_pending) flush_printer();
  memory_[sysvar::flagx] = 0;
  memory_[sysvar::x_ptr + 1] = 0;
  memory_.set_word(sysvar::defadd, 0);
  machine_.channels.close(0);
  clear_edit_line(machine_.memory, machine_.areas);
  clear_lower_screen();
  machine_.mirror.message(codes);
  const zx::TextMirror::Silence silence(machine_.mirror);
  show_prompt(codes);
}

// The printer

void Output::flush_printer() {
  std::string text;
  for (const std::uint8_t character : printer_line_) text += character ? appearance(character) : " ";
  machine_.console.print(std::string(trim_back(text, " ")) + '\n');
  clear_printer_buffer();
}

void Output::clear_printer_buffer() {
  printer_line_.fill(0);
  memory_.fill(printer_buffer, 8 * Display::columns, 0);
  memory_[sysvar::pr_cc] = 0;
  memory_[sysvar::flags2] &= ~flags2::printer_pending;
  // As on the original, this goes to the device in use, and leaves a screen's position below its last row.
  set_position({left_edge, 0});
}

void Output::copy() { copy_rows(upper_rows); }

void Output::copy_rows(int count) {
  machine_.console.print(machine_.display.frame().text(count));
  clear_printer_buffer();
}

}  // namespace typein::spectrum
