#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "session/control_filter.hpp"
#include "session/last_words.hpp"
#include "session/pacer.hpp"
#include "session/screen_choice.hpp"
#include "session/session.hpp"
#include "web/page_keys.hpp"
#include "web/speaker.hpp"
#include "web/values.hpp"

namespace typein::web {

/// A person at a page. It runs in a worker, which hears from the page only while this waits.
class PageConsole final : public Console, public Keyboard {
 public:
  /// `page` is a Page of interpreter.d.ts.
  explicit PageConsole(Value page) : page_(std::move(page)) { take_inputs(); }

  /// Names the session whose machine this console serves, or null before that goes away.
  void serve(Session* session);
  /// Tells the page which machine it has, once that has loaded.
  void announce();

  Keyboard& keyboard() override { return *this; }
  Audio* audio() override { return &speaker_; }
  bool attended() const override { return true; }
  void write(std::string_view text) override;
  void note(std::string_view message) override;
  bool has_just_shown(std::string_view words) const override { return last_words_.has(words); }
  std::optional<bool> confirm(std::string_view question) override;
  void advance(Time now) override;
  void keep_pace() override;
  void print(std::string_view text) override;

  bool live() const override { return true; }
  std::optional<char> wait_key() override;
  std::optional<char> poll_key() override;
  const HeldKeys* held_keys() const override { return &keys_.held(); }
  std::optional<std::string> edit_line(std::string_view text) override;
  bool take_break() override;

 private:
  using Clock = Metronome::Clock;

  Interpreter* basic() const { return session_ != nullptr ? &session_->basic() : nullptr; }
  /// Calls a method of the page's MachineListener, after any text that is due.
  template <class... Arguments>
  void tell(const char* event, const Arguments&... arguments);
  void show_text(std::string_view text);
  void end_line();
  void send_text();
  void send_frame();
  void leave_screen();

  /// Brings the page up to date, and lets the worker hear from it for that long at most. Throws Halt once the
  /// machine has been switched off.
  void attend(Clock::duration patience = {});
  /// Keeps a flood of output from swamping the page.
  void hold_back();
  /// Attends for a while, in time that is not the machine's.
  void idle();
  bool is_page_behind() const { return page_.call<bool>("isBehind"); }
  void take_inputs();
  void obey(const Value& input);
  void set_speed(const Value& speed);
  void resume();

  const Value page_;
  Session* session_ = nullptr;
  const Dialect* announced_ = nullptr;

  ControlFilter filter_;
  ControlFilter printer_filter_;
  std::string unsent_text_;
  std::string unsent_printing_;
  int events_waiting_ = 0;
  bool is_line_open_ = false;  ///< The last text did not end its line.
  LastWords last_words_;
  ScreenChoice choice_{[this] { end_line(); }, [this] { leave_screen(); }};
  std::string fingerprint_;  ///< Of the last frame, unless text has been written to the screen since.
  bool is_screen_shown_ = false;
  Speaker speaker_{[this] { keep_pace(); }};

  std::optional<double> speed_;  ///< As a multiple of the original's, or infinite. Nothing for the pacer's.
  Pacer pacer_;
  Metronome metronome_;
  Time now_{};
  unsigned advances_ = 0;
  Clock::time_point attended_at_;

  PageKeys keys_;
  bool is_listening_ = false;  ///< Until the program is, keys stay here for the next prompt.
  bool is_line_told_ = false;  ///< The page has been asked for the open line, since its last key.
  bool is_break_pending_ = false;
  bool is_switched_off_ = false;
  std::optional<bool> answer_;  ///< To confirm().
};

}  // namespace typein::web
