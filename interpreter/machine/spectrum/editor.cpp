#include "machine/spectrum/editor.hpp"

#include <bit>

#include "base/error.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/machine.hpp"

namespace typein::spectrum {
namespace {

/// The answer without the quotes that it started with.
std::string_view typed_part(std::string_view answer, const Question& question) {
  const std::string_view before = question.text.substr(0, question.cursor);
  const std::string_view after = question.text.substr(before.size());
  const bool intact =
      answer.size() >= question.text.size() && answer.starts_with(before) && answer.ends_with(after);
  return intact ? answer.substr(before.size(), answer.size() - question.text.size()) : answer;
}

}  // namespace

Editor::Editor(Machine& machine) : machine_(machine), memory_(machine.memory) {}

// The statement

void Editor::begin_input() {
  machine_.output.select(stream::input);
  machine_.output.clear_lower_screen();
  memory_[sysvar::tv_flag] = tv_flag::lower_screen;
}

void Editor::end_input() {
  Output::Position upper = Output::Position::from_word(memory_.word(sysvar::s_posn));
  if (memory_[sysvar::df_sz] >= upper.line) upper = {Output::left_edge, memory_[sysvar::df_sz]};
  memory_.set_word(sysvar::s_posn, upper.word());
  memory_[sysvar::scr_ct] = Output::top_line + 1 - upper.line;
  memory_[sysvar::tv_flag] &= ~tv_flag::lower_screen;
  machine_.output.set_position(upper);
  machine_.output.clear_lower_screen();
}

std::string Editor::ask(const Question& question) {
  const bool at_keyboard = memory_[sysvar::flags2] & flags2::keyboard_channel;
  start(question);
  console_line_.clear();
  for (;;) {
    if (at_keyboard) machine_.mirror.before_answer();
    const bool at_console = machine_.console.keyboard().live() && reads_keys();
    const bool entered = at_console ? edit_at_console(question) : edit_from_keys(question);
    const std::string answer(text());
    if (at_keyboard) machine_.mirror.answered(typed_part(answer, question));
    if (question.kind == Question::Kind::Line) {
      if (!entered) throw BasicError{Fault::StopInInput};
      break;
    }
    if (!entered) continue;
    const std::optional<std::size_t> error = question.check ? question.check(answer) : std::nullopt;
    if (!error) break;
    if (!at_keyboard) throw BasicError{Fault::Syntax};
    memory_.set_word(sysvar::x_ptr, memory_.word(sysvar::worksp) + *error);
    machine_.mirror.refused(answer, *error);
  }
  memory_[sysvar::k_cur + 1] = 0;
  if (at_keyboard) {
    redraw();
    machine_.output.set_position(Output::Position::from_word(memory_.word(sysvar::echo_e)));
  }
  memory_[sysvar::flagx] &= ~(flagx::input | flagx::input_line);
  return std::string(text());
}

void Editor::start(const Question& question) {
  std::uint8_t& state = memory_[sysvar::flagx];
  state |= flagx::input;
  set_bits(state, flagx::numeric, question.kind == Question::Kind::Number);
  set_bits(state, flagx::input_line, question.kind == Question::Kind::Line);
  machine_.areas.clear_workspace();
  const Address first = machine_.areas.reserve_workspace(question.text.size() + 1);
  for (Address address = first; const char character : question.text) store(memory_, address++, character);
  store(memory_, first + question.text.size(), code::enter);
  memory_.set_word(sysvar::k_cur, first + question.cursor);
}

std::string_view Editor::text() const {
  const Address first = memory_.word(sysvar::worksp);
  const Address end = memory_.word(sysvar::stkbot);
  return memory_.text(first, end > first ? end - first - 1 : 0);
}

bool Editor::reads_keys() const { return machine_.channels.input_routine() == routine::read_key; }

// A live console's own editor

bool Editor::edit_at_console(const Question& question) {
  redraw();
  machine_.clock.report(machine_.console);
  const std::optional<std::string> line = machine_.typist->edit_line(console_line_);
  if (!line && machine_.console.keyboard().take_break()) throw BasicError{Fault::BreakRepeat};
  if (!line) {
    // No report will do this, and a terminal would take the next command for an answer.
    memory_[sysvar::flagx] &= ~flagx::input;
    throw Halt{Halt::Cause::InputEnded, "input ran out"};
  }
  console_line_ = *line;
  start(question);
  const bool numeric = question.kind == Question::Kind::Number && question.tokenise;
  for (const std::uint8_t key : numeric ? question.tokenise(*line) : to_codes(*line)) {
    if (key == code::enter) break;
    if (key == code::down) return false;
    insert(with_caps_lock(memory_, key));
  }
  memory_[sysvar::last_k] = code::enter;
  return true;
}

// Keys

/// False if cursor down ended the line rather than ENTER.
bool Editor::edit_from_keys(const Question& question) {
  for (;;) {
    const std::uint8_t key = next_key(question);
    if (key == code::enter || key == code::down) return key == code::enter;
    obey(key, question);
  }
}

std::uint8_t Editor::next_key(const Question& question) {
  if (!reads_keys() || machine_.console.keyboard().live()) return wait_for_channel();
  for (;;) {
    redraw();
    if (!machine_.keyboard.has_new_key())
      machine_.typist->type_for_editor(question.kind == Question::Kind::Number ? question.tokenise : nullptr);
    machine_.spend(0);
    if (const std::optional<std::uint8_t> key = take_key()) return *key;
  }
}

/// What the keyboard's channel makes of LAST K. The keys that change the cursor give nothing.
std::optional<std::uint8_t> Editor::take_key() {
  if (!machine_.keyboard.has_new_key()) return std::nullopt;
  const std::uint8_t key = machine_.keyboard.take_new_key();
  if (memory_[sysvar::tv_flag] & tv_flag::clear_on_key) machine_.output.clear_lower_screen();
  if (key < code::caps_lock) return start_colour(code::flash + key / 2, key & 1);
  if (key >= code::ink && key < ' ') return start_colour(key & 8 ? code::ink : code::paper, key & 7);
  if (key == code::caps_lock) {
    memory_[sysvar::flags2] ^= flags2::caps_lock;
  } else if (key == code::number || key == code::graphics) {
    const std::uint8_t mode = key - code::enter;
    memory_[sysvar::mode] = memory_[sysvar::mode] == mode ? 0 : mode;
  } else {
    return key;
  }
  return std::nullopt;
}

/// A colour key is two codes. The channel gives the second at its next poll.
std::uint8_t Editor::start_colour(std::uint8_t control, std::uint8_t operand) {
  memory_[sysvar::k_data] = operand;
  machine_.channels.set_input_routine(routine::read_key_operand);
  return control;
}

std::optional<std::uint8_t> Editor::poll_channel() {
  const Address address = machine_.channels.input_routine();
  if (address == routine::no_input) throw BasicError{Fault::InvalidDevice};
  if (address == routine::read_key) return poll_keyboard();
  if (address == routine::read_key_operand) {
    machine_.channels.set_input_routine(routine::read_key);
    return memory_[sysvar::k_data];
  }
  const std::uint16_t result = machine_.processor.call_channel(address, 0);
  if (result & z80::flag::carry) return z80::high(result);
  if (result & z80::flag::zero) return std::nullopt;
  throw BasicError{Fault::EndOfFile};
}

std::optional<std::uint8_t> Editor::poll_keyboard() {
  machine_.typist->poll(zx::Look::LastKey);
  return take_key();
}

std::uint8_t Editor::wait_for_channel() {
  for (;;) {
    const bool keyboard = reads_keys();
    if (keyboard) machine_.wait_for_key();
    if (const std::optional<std::uint8_t> key = keyboard ? take_key() : poll_channel()) return *key;
    if (!keyboard) machine_.wait_for_frame();
  }
}

std::optional<std::uint8_t> Editor::inkey(int stream) {
  if (stream > stream::last) throw BasicError{Fault::IntegerOutOfRange};
  const Address previous = memory_.word(sysvar::curchl);
  machine_.output.select(stream);
  const std::optional<std::uint8_t> key = poll_channel();
  machine_.output.select_channel(previous);
  return key;
}

// Editing

void Editor::obey(std::uint8_t key, const Question& question) {
  const Address first = memory_.word(sysvar::worksp);
  const Address cursor = memory_.word(sysvar::k_cur);
  switch (key) {
    case code::edit:
      machine_.areas.reclaim(first, text().size());
      memory_.set_word(sysvar::k_cur, first);
      memory_[sysvar::mode] = 0;
      break;
    case code::left: memory_.set_word(sysvar::k_cur, before_cursor()); break;
    case code::right: memory_.set_word(sysvar::k_cur, cursor + (memory_[cursor] != code::enter)); break;
    case code::erase:
      if (cursor > first) machine_.areas.reclaim(before_cursor(), 1);
      break;
    case code::up: break;
    default: {
      std::string codes(1, key);
      for (int count = operand_count(key); count > 0; --count) codes += next_key(question);
      for (const char character : codes) insert(character);
    }
  }
}

void Editor::insert(std::uint8_t character) {
  constexpr std::uint8_t extended_mode = 1;
  memory_[sysvar::mode] &= ~extended_mode;
  const Address cursor = memory_.word(sysvar::k_cur);
  try {
    machine_.areas.make_room(cursor, 1);
  } catch (const BasicError&) {
    // At the keyboard the original only buzzes, and the key is lost.
    if (memory_[sysvar::flags2] & flags2::keyboard_channel) return;
    throw;
  }
  store(memory_, cursor, character);
  memory_.set_word(sysvar::k_cur, cursor + 1);
}

/// The cursor steps over a control code and its operands together.
Address Editor::before_cursor() const {
  const Address cursor = memory_.word(sysvar::k_cur);
  unsigned previous = memory_.word(sysvar::worksp);
  for (unsigned next = previous; next < cursor; next += 1 + operand_count(memory_[next])) previous = next;
  return previous;
}

// Showing the line

/// Prints the line over its last showing, and leaves the print position at its start and ECHO E at its end.
void Editor::redraw() {
  Output& output = machine_.output;
  const zx::TextMirror::Silence silence(machine_.mirror);
  output.use_permanent_colours();
  memory_[sysvar::tv_flag] &= ~tv_flag::clear_on_key;
  const std::uint16_t start = memory_.word(sysvar::sposnl);
  const std::uint16_t old_end = memory_.word(sysvar::echo_e);
  std::uint16_t end = 0;
  try {
    print_text();
    end = memory_.word(sysvar::sposnl);
    output.use_permanent_colours();
    blank_up_to(old_end);
  } catch (const BasicError&) {
    // A line that cannot be shown whole can still be edited.
    end = memory_.word(sysvar::sposnl);
  }
  output.set_position(Output::Position::from_word(start));
  memory_.set_word(sysvar::echo_e, end);
  memory_[sysvar::x_ptr + 1] = 0;
}

void Editor::print_text() {
  memory_[sysvar::flags] |= flags::after_space;
  const unsigned first = memory_.word(sysvar::worksp);
  const unsigned end = first + text().size();
  bool keyword_next = false;
  for (unsigned address = first; address <= end; ++address) {
    if (address == memory_.word(sysvar::x_ptr)) machine_.output.print_flashing('?');
    if (address == memory_.word(sysvar::k_cur)) print_cursor(keyword_next);
    if (address == end) break;
    const std::uint8_t character = memory_[address];
    if (character > ' ' && (character < '0' || character > '9')) keyword_next = character == Token::Then;
    machine_.output.put(character);
  }
}

void Editor::print_cursor(bool keyword_next) {
  const std::uint8_t mode = memory_[sysvar::mode];
  // Any mode but E and G gives a strange cursor, and programs poke it for that.
  if (mode != 0) return machine_.output.print_flashing('C' + std::rotl(mode, 1));
  set_bits(memory_[sysvar::flags], flags::letter_mode, !keyword_next);
  const bool capitals = memory_[sysvar::flags2] & flags2::caps_lock;
  machine_.output.print_flashing(keyword_next ? 'K' : capitals ? 'C' : 'L');
}

void Editor::blank_up_to(std::uint16_t position) {
  for (int cell = 0; cell < Display::rows * Display::columns && memory_.word(sysvar::sposnl) > position;
       ++cell) {
    machine_.output.run_routine(routine::print, ' ');
  }
}

}  // namespace typein::spectrum
