#pragma once

#include <string>
#include <string_view>

namespace typein {

constexpr bool is_c1_control(char32_t code) { return code >= 0x80 && code < 0xA0; }

/// Lets through text, colours and cursor movements, and nothing else that a terminal would act on.
class ControlFilter {
 public:
  /// The start of a character or sequence is kept until the rest comes.
  std::string pass(std::string_view bytes);
  /// Forgets a sequence that was left unfinished.
  void reset() { held_.clear(); }

 private:
  /// Gives false if the byte is no part of what was held, which has then been dealt with.
  bool continue_held(char byte, std::string& safe);

  std::string held_;
};

}  // namespace typein
