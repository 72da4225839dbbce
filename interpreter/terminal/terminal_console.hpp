#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/key_reader.hpp"
#include "session/last_words.hpp"
#include "session/pacer.hpp"
#include "session/screen_choice.hpp"
#include "terminal/full_screen.hpp"
#include "terminal/host_console.hpp"
#include "terminal/line_reader.hpp"
#include "terminal/terminal_keys.hpp"

namespace typein {

/// A person at a terminal. Text scrolls by until a program uses its machine's screen, which then fills the
/// window until the next prompt.
class TerminalConsole final : public HostConsole {
 public:
  /// File names are completed in `folder`.
  TerminalConsole(const ConsoleSettings& settings, const std::string& folder);
  ~TerminalConsole() override;

  void serve(Session* session) override;

  bool live() const override { return true; }
  bool attended() const override { return true; }
  void write(std::string_view text) override;
  void note(std::string_view message) override;
  bool has_just_shown(std::string_view words) const override;
  std::optional<bool> confirm(std::string_view question) override;
  void mark_listing(bool listing) override;
  std::optional<char> poll_key() override;
  std::optional<char> wait_key() override;
  const HeldKeys* held_keys() const override { return &keys_.queue.held(); }
  void note_scan() override;
  std::optional<std::string> edit_line(std::string_view text) override;
  bool take_break() override;
  void advance(Time now) override;
  void keep_pace() override;

 private:
  bool wants_pace(Time now) override;
  void attend() override;
  bool input_within(std::chrono::milliseconds patience) override;

  void show_text(std::string_view text);
  void end_line();

  /// Null unless a session is being served.
  Interpreter* basic() const;
  /// Null too if the terminal cannot show a screen.
  const Interpreter* drawn() const { return capabilities_.has_screen() ? basic() : nullptr; }
  void enter_screen();
  void leave_screen();
  Window window();

  using Reader = KeyReader::Reader;
  std::optional<TypedByte> wait_for_byte(Reader reader);
  std::vector<std::string> completions(std::string_view text);

  void claim();
  void undo_settings();
  void release();

  const std::optional<Graphics> graphics_;  ///< If the user has chosen.
  Session* session_ = nullptr;
  Tty tty_;
  Capabilities capabilities_{[this](std::string_view bytes) { send(bytes); }};
  TerminalKeys keys_{tty_, capabilities_, [this](std::string_view bytes) { send(bytes); }};
  KeyReader typed_{keys_.queue};
  LineReader reader_;
  FullScreen full_screen_{capabilities_.has_true_colour()};
  ScreenChoice choice_{[this] { enter_screen(); }, [this] { leave_screen(); }};
  Pacer pacer_;

  std::string open_line_;              ///< What the cursor stands after, which readline takes as its prompt.
  std::optional<std::string> listed_;  ///< The unfinished line of a listing, while one is being written.
  std::vector<std::string> keywords_;
  LastWords last_words_;

  bool listening_ = false;  ///< Until the program is, keys stay here for the next prompt.
  bool has_played_ =
      false;  ///< If so, keys that are left over were meant for the program, and not the shell.
};

}  // namespace typein
