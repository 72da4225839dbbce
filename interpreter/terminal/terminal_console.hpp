#pragma once

#include <optional>
#include <string>
#include <vector>

#include "terminal/full_screen.hpp"
#include "terminal/host_console.hpp"
#include "terminal/line_reader.hpp"
#include "terminal/pacer.hpp"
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

  const FrameSource* screen() const;
  void follow_screen();
  void leave_screen();
  Window window();

  bool has_keys() const { return !rest_of_key_.bytes.empty() || keys_.queue.has_text(); }
  /// Whom a key is for. A function key may type a text into a line, and a program gets its machine's codes.
  enum class Reader : std::uint8_t { Line, Program };
  std::optional<TypedByte> take_byte(Reader reader);
  std::optional<TypedByte> wait_for_byte(Reader reader);
  std::vector<TypedKey> take_typed_ahead();
  std::vector<std::string> completions(std::string_view text);

  void claim();
  void undo_settings();
  void release();

  const std::optional<Graphics> graphics_;  ///< If the user has chosen.
  Session* session_ = nullptr;
  Tty tty_;
  Capabilities capabilities_{[this](std::string_view bytes) { send(bytes); }};
  TerminalKeys keys_{tty_, capabilities_, [this](std::string_view bytes) { send(bytes); }};
  LineReader reader_;
  FullScreen full_screen_{capabilities_.has_true_colour()};
  Pacer pacer_;

  std::string open_line_;              ///< What the cursor stands after, which readline takes as its prompt.
  std::string last_words_;             ///< The end of what the machine has written, without its line ends.
  std::optional<std::string> listed_;  ///< The unfinished line of a listing, while one is being written.
  std::vector<std::string> keywords_;

  TypedKey rest_of_key_;
  bool listening_ = false;  ///< Until the program is, keys stay here for the next prompt.
  bool has_played_ =
      false;  ///< If so, keys that are left over were meant for the program, and not the shell.
};

}  // namespace typein
