#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/frame.hpp"
#include "session/key_queue.hpp"

namespace typein {

/// GNU readline, with its history and completion. It keeps global state, so there can be only one.
class LineReader {
 public:
  struct Host {
    /// Waits for a key. Gives nothing on Ctrl-C, and may throw.
    std::function<std::optional<TypedByte>()> wait_key;
    /// Whether keys have come that are still to be taken.
    std::function<bool()> more_keys;
    /// The ways in which the start of a line may go on, each with that start.
    std::function<std::vector<std::string>(std::string_view)> completions;
    std::filesystem::path folder;  ///< In which file names are completed.
  };

  struct Request {
    std::string prompt;  ///< Which the cursor already stands after.
    std::string text;
    bool command;  ///< Only commands are completed and saved. Answers have a history of their own.
    bool hidden;   ///< The caller shows the line itself.
  };

  explicit LineReader(Host host);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  /// Gives nothing on Ctrl-C or Ctrl-D.
  std::optional<std::string> read(Request request);
  /// The line so far, during read().
  std::optional<Typing> typing() const;
  /// Shows the line again, during read(), after the window has changed size or been used by something else.
  void resize() const;
  void redisplay() const;

 private:
  static int next_byte(std::FILE* stream);
  static void accept(char* line);
  static char** complete(const char* word, int start, int end);
  std::vector<std::string> file_names(const std::string& start) const;
  void choose_history(bool commands);
  void remember(const std::string& line);

  Host host_;
  std::filesystem::path history_file_;
  std::vector<std::string> other_history_;
  bool recalls_commands_ = true;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> nowhere_;

  std::optional<Request> request_;
  std::optional<TypedByte> key_;  ///< Taken from the host, for readline to ask for.
  std::exception_ptr failure_;    ///< What the host threw, which must not pass through readline.
  bool abandoned_ = false;
  bool finished_ = false;
  std::optional<std::string> line_;
  std::vector<std::string> matches_;
};

}  // namespace typein
