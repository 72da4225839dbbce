#pragma once

#include <optional>
#include <string>

#include "host/console.hpp"
#include "session/session.hpp"
#include "session/transcripts/dialogue.hpp"

namespace typein {

/// Stands between a machine and its console, and writes down what passes as a transcript.
///
/// A transcript's times are whole ticks. So that they are exact, a key, a break or the time limit that comes
/// after the machine has already looked in this tick is kept for the next.
class Recorder : public Console, private Keyboard {
 public:
  explicit Recorder(Console& real) : real_(real), real_keys_(real.keyboard()) {}

  /// Once the session that began with `setup` has ended. Throws FileError.
  void write_file(const std::string& path, const Setup& setup, Session& session, const Outcome& outcome);

  Keyboard& keyboard() override { return *this; }
  Audio* audio() override { return real_.audio(); }
  /// The run must be the one that a replay will make, in which no command may name a file elsewhere.
  bool attended() const override { return false; }
  void write(std::string_view text) override;
  void note(std::string_view message) override { real_.note(message); }
  bool has_just_shown(std::string_view words) const override { return real_.has_just_shown(words); }
  /// A replay has consent for its scratch folder, so this is no part of the transcript.
  std::optional<bool> confirm(std::string_view question) override { return real_.confirm(question); }
  void advance(Time now) override;
  void keep_pace() override;
  void mark_listing(bool listing) override { real_.mark_listing(listing); }
  void print(std::string_view text) override;

 private:
  using Ticks = transcripts::Ticks;

  /// The polls since the last step, which all found nothing.
  struct Silence {
    Ticks first;
    Ticks last;
    std::size_t offset;     ///< In the output, at the first.
    std::size_t insertion;  ///< Likewise among the dialogue's insertions.

    Ticks length() const { return last - first + Ticks(1); }
  };

  /// Keys that will share a line.
  struct Typing {
    std::size_t insertion;
    std::string words = {};  ///< Up to the last pause.
    std::string bytes = {};  ///< Since then.
  };

  bool live() const override { return real_keys_.live(); }
  std::optional<char> poll_key() override;
  std::optional<char> wait_key() override;
  const HeldKeys* held_keys() const override { return real_keys_.held_keys() != nullptr ? &held_ : nullptr; }
  void note_scan() override { real_keys_.note_scan(); }
  std::optional<std::string> edit_line(std::string_view text) override;
  bool take_break() override;

  template <class Call>
  void deferring_halt(Call call);
  template <class Read>
  auto waiting_for(Read read);
  [[noreturn]] void stop(Ticks after);

  void add_key(char key);
  void add_changes();
  /// Makes `typing_` ready for another key, with the pause before it. Gives false if nothing more is kept.
  bool continue_typing();
  void add_wait();
  void add_end_of_input();
  void add_break_or_end_of_input();
  void add_step(std::string text, std::optional<std::string> echo = std::nullopt);
  void end_typing();
  void take_step();

  Console& real_;
  Keyboard& real_keys_;
  transcripts::Dialogue dialogue_;
  transcripts::Pace pace_;
  std::optional<Silence> silence_;
  std::optional<Typing> typing_;
  HeldKeys held_;  ///< As the machine has been told.
  std::size_t keys_ = 0;
  std::optional<Ticks> break_denied_;  ///< How long after the last step it was last asked for in vain.
  bool break_due_ = false;
  std::optional<std::size_t> end_of_input_;  ///< Its insertion, if that was the last step.
  std::optional<Halt> halt_;                 ///< The console has thrown it.
  bool stopped_ = false;                     ///< And it has been passed on.
};

}  // namespace typein
