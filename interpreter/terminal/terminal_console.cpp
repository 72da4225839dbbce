#include "terminal/terminal_console.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "dialect/inspector.hpp"
#include "platform/signals.hpp"
#include "session/session.hpp"
#include "terminal/text_filters.hpp"

namespace typein {
namespace {

using namespace std::chrono_literals;

void require_terminal(bool is_there) {
  if (!is_there) throw Halt{Halt::Cause::Exit};
}

}  // namespace

TerminalConsole::TerminalConsole(const ConsoleSettings& settings, const std::string& folder)
    : HostConsole(settings, true),
      graphics_(settings.graphics),
      reader_({[this] { return wait_for_byte(Reader::Line); }, [this] { return typed_.has_keys(); },
               [this](std::string_view text) { return completions(text); }, folder}) {
  for (const int signal : {SIGWINCH, SIGTSTP, SIGCONT}) signals::watch(signal);
  claim();
}

TerminalConsole::~TerminalConsole() { release(); }

void TerminalConsole::claim() {
  tty_.claim();
  if (capabilities_.has_screen()) send("\x1B[?2004h");  // Pastes come in brackets.
}

void TerminalConsole::undo_settings() {
  keys_.end_scanning();
  send(full_screen_.close());
  // The program may have left a colour on, or the cursor off.
  if (capabilities_.has_screen()) send("\x1B[?2004l\x1B[m\x1B[?25h");
}

void TerminalConsole::release() {
  undo_settings();
  capabilities_.ask_for_last_word();
  if (flush()) keys_.drain(has_played_);
  tty_.release();
}

void TerminalConsole::serve(Session* session) {
  if (session == nullptr) {
    keys_.end_scanning();
    choice_.follow(drawn());
    choice_.leave();
    end_line();
  }
  session_ = session;
}

void TerminalConsole::attend() {
  if (keys_.needs_reading()) require_terminal(keys_.receive_if_due());
  const bool suspends = signals::take(SIGTSTP);
  if (suspends) {
    release();
    signals::obey(SIGTSTP);
  }
  if (signals::take(SIGCONT) || suspends) {
    // SIGSTOP gives no warning, and the shell has since set the terminal up for itself.
    if (!suspends) undo_settings();
    claim();
    flush();
    reader_.redisplay();
  }
  if (signals::take(SIGWINCH)) {
    reader_.resize();
    full_screen_.invalidate();
  }
  if (choice_.is_on() && full_screen_.is_picture_due()) {
    const Window size = window();
    send(keys_.across_screens(full_screen_.draw(basic()->screen(), size, reader_.typing())));
  }
  HostConsole::attend();
}

// Text

void TerminalConsole::write(std::string_view text) {
  choice_.before_text(drawn());
  last_words_.add(text);
  if (choice_.is_on()) {
    full_screen_.note_text();
    if (text.find('\a') != npos) send("\a");
  } else if (!listed_) {
    show_text(filter_.pass(text));
  } else {
    *listed_ += filter_.pass(text);
    for (std::size_t end = 0; (end = listed_->find('\n')) != std::string::npos; listed_->erase(0, end + 1)) {
      show_text(colour_listed_line(std::string_view(*listed_).substr(0, end), keywords_) + '\n');
    }
  }
}

void TerminalConsole::show_text(std::string_view text) {
  follow_open_line(open_line_, text);
  send(text);
}

void TerminalConsole::end_line() {
  mark_listing(false);
  if (!open_line_.empty()) show_text("\n");
}

void TerminalConsole::mark_listing(bool listing) {
  if (listed_) show_text(*std::exchange(listed_, std::nullopt));
  if (!listing || !capabilities_.wants_colour() || session_ == nullptr) return;
  listed_.emplace();
  keywords_ = session_->keywords();
}

void TerminalConsole::note(std::string_view message) {
  choice_.leave();
  end_line();
  last_words_.clear();
  HostConsole::note(message);
}

bool TerminalConsole::has_just_shown(std::string_view words) const {
  return last_words_.has(words) && Tty::shows_errors();
}

std::optional<bool> TerminalConsole::confirm(std::string_view question) {
  keys_.end_scanning();
  choice_.leave();
  end_line();
  // What was typed before the question appeared is no answer to it, and still belongs to the program.
  while (HostConsole::input_within(0ms)) require_terminal(keys_.receive(0ms));
  const std::vector<TypedKey> typed_ahead = typed_.take_all();
  // The program may have left a colour on that would hide it.
  if (capabilities_.has_screen()) send("\x1B[m");
  const std::string prompt = visible(question) + " [y/N] ";
  send(prompt);
  stop_clock();
  attend();
  const std::optional<std::string> line = reader_.read({prompt, "", false, false});
  if (!line) send("\n");
  for (const std::vector<TypedKey>& keys : {typed_ahead, typed_.take_all()}) {
    for (const TypedKey& key : keys) keys_.queue.type(key);
  }
  const std::string answer = upper_case(trim(line.value_or("")));
  return answer == "Y" || answer == "YES";
}

// The machine's screen

Interpreter* TerminalConsole::basic() const { return session_ != nullptr ? &session_->basic() : nullptr; }

void TerminalConsole::enter_screen() {
  full_screen_.enter();
  has_played_ = true;
  // The start of the sequence that took the screen may be held there.
  filter_.reset();
  end_line();
}

Window TerminalConsole::window() {
  if (!graphics_ && capabilities_.ask_about_graphics()) {
    const auto give_up = Clock::now() + 300ms;
    while (flush() && capabilities_.awaits_answer() && Clock::now() < give_up && keys_.receive(20ms)) {
    }
  }
  Window window = Tty::window();
  window.graphics = graphics_.value_or(capabilities_.graphics());
  return window;
}

void TerminalConsole::leave_screen() {
  const Window size = window();
  send(keys_.across_screens(full_screen_.leave(basic()->screen(), size)));
}

// Pace

void TerminalConsole::advance(Time now) {
  choice_.follow(drawn());
  keys_.advance(now);
  HostConsole::advance(now);
}

void TerminalConsole::keep_pace() {
  pacer_.hint();
  listening_ = has_played_ = true;
}

bool TerminalConsole::wants_pace(Time now) {
  if (session_ == nullptr) return false;
  const bool paced =
      pacer_.wants_pace(now, {choice_.has_rubbed_out(session_->basic()), session_->basic().counts_idly()});
  has_played_ = has_played_ || paced;
  return paced;
}

// Keys

bool TerminalConsole::input_within(std::chrono::milliseconds patience) {
  if (!typed_.has_keys()) require_terminal(keys_.receive(patience));
  return typed_.has_keys();
}

std::optional<TypedByte> TerminalConsole::wait_for_byte(Reader reader) {
  while (!signals::pending(SIGINT)) {
    if (const std::optional<TypedByte> byte = typed_.take(basic(), reader)) return byte;
    stop_clock();
    await_input();
  }
  return std::nullopt;
}

std::optional<char> TerminalConsole::poll_key() {
  if (!listening_) return std::nullopt;
  if (!typed_.has_keys()) require_terminal(keys_.receive_if_due());
  const std::optional<TypedByte> typed =
      signals::pending(SIGINT) ? std::nullopt : typed_.take(basic(), Reader::Program);
  return typed ? std::optional(typed->byte) : std::nullopt;
}

std::optional<char> TerminalConsole::wait_key() {
  const std::optional<TypedByte> typed = wait_for_byte(Reader::Program);
  return typed ? std::optional(typed->byte) : std::nullopt;
}

void TerminalConsole::note_scan() {
  if (session_ != nullptr) keys_.note_scan(session_->inspector().vm().current->statement.line);
}

bool TerminalConsole::take_break() {
  if (!HostConsole::take_break()) return false;
  keys_.end_scanning();
  typed_.take_all();
  return true;
}

std::optional<std::string> TerminalConsole::edit_line(std::string_view text) {
  const bool answer = session_ != nullptr && session_->basic().asks_for_answer();
  keys_.end_scanning();
  choice_.before_line(drawn());
  mark_listing(false);
  filter_.reset();
  last_words_.clear();
  listening_ = false;
  pacer_.rest();
  stop_clock();
  attend();
  std::optional<std::string> line =
      reader_.read({open_line_, without_c1_controls(text), !answer, choice_.is_on()});
  if (line) open_line_.clear();
  return line;
}

std::vector<std::string> TerminalConsole::completions(std::string_view text) {
  if (text.empty() || !std::ranges::all_of(text, is_digit)) {
    std::vector<std::string> lines = session_->completions(text);
    for (std::string& line : lines)
      line.insert(0, text.substr(0, text.size() - Session::last_word(text).size()));
    return lines;
  }
  // A line's number stands for the line, so that it can be edited.
  for (const NumberedLine& line : session_->basic().listing()) {
    if (std::to_string(line.number) == text) return {ControlFilter().pass(trim_front(line.source.text))};
  }
  return {};
}

}  // namespace typein
