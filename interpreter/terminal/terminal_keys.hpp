#pragma once

#include <chrono>
#include <map>
#include <string>

#include "terminal/capabilities.hpp"
#include "terminal/hold_guesser.hpp"
#include "terminal/input_splitter.hpp"
#include "terminal/key_report.hpp"
#include "terminal/tty.hpp"

namespace typein {

/// Reads the terminal, and sorts what comes into answers, text, and keys that go down and up. While a program
/// scans its keys, the terminal is asked to report them. If it cannot, they are guessed.
class TerminalKeys {
 public:
  TerminalKeys(const Tty& tty, Capabilities& capabilities, SendBytes send)
      : tty_(tty), capabilities_(capabilities), send_(std::move(send)) {}

  /// Waits for the terminal to send something, and takes it in. Gives false if it has gone.
  bool receive(std::chrono::milliseconds patience);
  /// The same without waiting, and no more often than anyone can type.
  bool receive_if_due();
  /// Whether the terminal must be read even while the program wants no key.
  bool needs_reading() const { return is_scanned_ || capabilities_.may_yet_answer(); }

  void advance(Time now) { guesser_.advance(now); }
  /// The program, at that line, is looking at which keys are down.
  void note_scan(unsigned line);
  /// Lets all keys up, and has the terminal send plain text until the next scan.
  void end_scanning();
  /// Adds to a painter's bytes what keeps the reports on, since each of a terminal's screens has its own
  /// setting.
  std::string across_screens(std::string bytes) const;

  /// Before the shell has the terminal: reads what is still owed, and any keys that are `unwanted`.
  void drain(bool unwanted);

  KeyQueue queue;

 private:
  using Clock = std::chrono::steady_clock;

  void sort(const TypedKey& key);
  void obey(const KeyReport& report);
  void release_all();
  void set_reporting(bool on);

  const Tty& tty_;
  Capabilities& capabilities_;
  SendBytes send_;
  InputSplitter splitter_;
  HoldGuesser guesser_{queue};

  bool is_scanned_ = false;
  bool is_reporting_ = false;
  std::map<std::string, std::string> reported_down_;  ///< The name of each, by its id.
  Clock::time_point read_at_;
  Clock::time_point heard_at_;  ///< The last read that gave something.
  Clock::time_point typed_at_;  ///< The last that gave a key.
};

}  // namespace typein
