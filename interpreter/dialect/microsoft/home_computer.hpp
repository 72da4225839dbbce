// What the machines with screens and keyboards of their own have in common.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "dialect/microsoft/runtime.hpp"

namespace typein::microsoft {

/// A program may read its keyboard both as characters and, through PEEK, as keys that are down.
class HomeComputer : public Computer {
 public:
  /// The codes of the cursor keys: up, down, right and left.
  using Arrows = std::array<char, 4>;

  HomeComputer(Runtime& runtime, Arrows arrows) : Computer(runtime), arrows_(arrows) {}

  std::optional<char> poll_key() override {
    return has_character() ? std::exchange(waiting_, {}) : std::nullopt;
  }

  /// For INPUT: shows its question marks, and gives the answer.
  virtual std::string ask(std::string_view marks) {
    basic.screen.write(std::string(marks) + ' ');
    return typed(basic.editor.read_answer());
  }

 protected:
  /// The code of a function key, counted from 1, if the machine has that key.
  virtual std::optional<char> function_key(int /*number*/) const { return std::nullopt; }

  bool has_character() { return waiting_ || scan(); }
  void drop_character() { waiting_.reset(); }

  /// The codes of the keys that are down. A tap stays down for a moment.
  std::string keys_down();
  /// The codes of those that the console said were down, at the last poll.
  std::string held_codes() const;
  bool is_held(std::string_view modifier) const;
  bool is_shift_held() const { return is_held(modifier_key::shift) || is_held(modifier_key::right_shift); }
  Keyboard& host_keyboard() const { return basic.environment.console.keyboard(); }

 private:
  bool scan();
  /// Reads what a terminal sends after ESC [ or ESC O.
  std::string read_sequence();
  /// For that: A to D for the cursor keys, P to S for F1 to F4, or a number and a tilde.
  std::optional<char> special_key(std::string_view sequence) const;

  Arrows arrows_;
  std::optional<char> waiting_;
  std::optional<char> tapped_;
  std::int64_t tapped_until_ = 0;
  std::string seen_held_;  ///< At the last look.
};

/// Output that is laid out by `Style`, and goes both to the machine's screen and to the console.
template <class Picture, class Style>
class Video : public Style {
 public:
  /// `parts` are whatever the picture needs besides the memory.
  explicit Video(Runtime& basic, auto&... parts) : picture(basic.memory, parts...), basic_(basic) {}

  void put(char c) override {
    basic_.teletype.write(Picture::transcribe(c));
    picture.put(c);
    this->column = picture.column();
  }
  void note_typed(std::string_view line) override {
    for (const char c : basic_.lexicon.rules.encode(upper_case(line)) + '\r') picture.put(c);
    this->column = 0;
    // No prompt is owed between commands.
    if (!basic_.prompt.says_ok) picture.forget_use();
  }

  Picture picture;

 private:
  Runtime& basic_;
};

}  // namespace typein::microsoft
