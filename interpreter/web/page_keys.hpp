#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "host/frame.hpp"
#include "session/key_reader.hpp"

namespace typein::web {

/// The keys that the page has sent, and the line that it is editing.
class PageKeys {
 public:
  void press(const std::string& key);
  void release(const std::string& key);
  void type(std::string_view text);
  /// This is for the line that is open, and otherwise counts for nothing.
  void edit(std::string text, std::size_t cursor);
  /// If no line is open, it is typed ahead.
  void enter(const std::string& line);

  bool has_keys() const { return reader_.has_keys(); }
  std::optional<char> take(const Interpreter* basic);
  const HeldKeys& held() const { return queue_.held(); }
  void drop_typed_ahead() { reader_.take_all(); }

  /// Lets all keys up, since the page reports none while it edits.
  void open_line(std::string_view text);
  /// Moves the keys that have been typed into the open line, as far as an ENTER.
  void fill_line(const Interpreter* basic);
  const std::optional<Typing>& line() const { return line_; }
  bool is_line_entered() const { return is_entered_; }
  /// Gives it if it was entered.
  std::optional<std::string> close_line();

 private:
  KeyQueue queue_;
  KeyReader reader_{queue_};
  std::set<std::string> down_;
  std::optional<Typing> line_;
  bool is_entered_ = false;
};

}  // namespace typein::web
