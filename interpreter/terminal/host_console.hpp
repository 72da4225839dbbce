#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "host/console.hpp"
#include "platform/sound.hpp"
#include "session/control_filter.hpp"
#include "session/pacer.hpp"
#include "terminal/settings.hpp"

namespace typein {

class Session;

/// What a pipe and a terminal have in common: the standard streams, the printer, sound, signals and time.
class HostConsole : public Console, public Keyboard {
 public:
  HostConsole(const ConsoleSettings& settings, bool audible);
  ~HostConsole() override;

  /// Names the session whose machine this console serves, or null before that goes away.
  virtual void serve(Session* /*session*/) {}

  /// Begins the files of the printer and the sound, which replace the old ones in finish(). Throws FileError.
  void open_files(const ConsoleSettings& settings);
  /// Completes the output and those files. Throws FileError.
  void finish();
  /// Keeps what the files have so far. Safe in a signal handler.
  void salvage_files() noexcept;

  Keyboard& keyboard() override { return *this; }
  Audio* audio() override { return &sound_; }
  void write(std::string_view text) override;
  void note(std::string_view message) override;
  bool take_break() override;
  void advance(Time now) override;
  void print(std::string_view text) override;

 protected:
  using Clock = std::chrono::steady_clock;

  /// Without --speed, whether the machine should now run no faster than the original.
  virtual bool wants_pace(Time /*now*/) { return false; }
  /// Brings what the user sees up to date. Called before each wait, and often while the machine runs.
  /// Throws Halt at the time limit, after a fatal signal, or if nobody is reading any more.
  virtual void attend();

  /// Queues bytes for standard output as they are.
  void send(std::string_view bytes) { unsent_ += bytes; }
  /// Gives false if nobody is reading any more.
  bool flush();
  /// Waits until there is input to take. Gives false on Ctrl-C.
  bool await_input();
  virtual bool input_within(std::chrono::milliseconds patience);
  /// The time until the next advance() is not the machine's, and is not made up for.
  void stop_clock() { metronome_.stop(); }

  ControlFilter filter_;

 private:
  bool is_overdue() const { return deadline_ && Clock::now() >= *deadline_; }
  /// Waits until standard output can take more, unless the run should have ended.
  bool await_reader();
  void sleep_until(Time now);
  /// Lets a sound chip play for the real time that has passed, and moves `since` up to now.
  void linger(Clock::time_point& since);
  /// Lets the last note be heard.
  void ring_out();

  const bool to_terminal_;
  const std::optional<double> speed_;
  std::string unsent_;
  int output_error_ = 0;  ///< Why standard output has been given up.
  std::optional<Clock::time_point> deadline_;
  Metronome metronome_;
  Time now_{};
  unsigned advances_ = 0;
  Clock::time_point attended_at_;
  std::optional<FileReplacement> printer_;
  bool dropped_printing_ = false;
  Sound sound_;
};

/// Standard input as a script of keystrokes.
class PipeConsole final : public HostConsole {
 public:
  explicit PipeConsole(const ConsoleSettings& settings) : HostConsole(settings, false) {}

  bool live() const override { return false; }
  std::optional<char> wait_key() override;

 private:
  std::string received_;
  std::size_t taken_ = 0;
};

}  // namespace typein
