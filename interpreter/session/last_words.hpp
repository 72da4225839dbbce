#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace typein {

/// The end of what a machine has written, without its line ends, for Console::has_just_shown().
class LastWords {
 public:
  void add(std::string_view text) {
    constexpr std::size_t longest_message = 100;
    std::erase(text_ += text, '\n');
    text_.erase(0, text_.size() - std::min(text_.size(), longest_message));
  }
  void clear() { text_.clear(); }
  bool has(std::string_view words) const { return text_.find(words) != std::string::npos; }

 private:
  std::string text_;
};

}  // namespace typein
