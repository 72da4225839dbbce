#include "session/screen_choice.hpp"

namespace typein {

void ScreenChoice::follow(const Interpreter* basic) {
  const FrameSource* screen = basic != nullptr ? basic->screen() : nullptr;
  if (screen == nullptr || !screen->used_as_screen()) return leave();
  if (!std::exchange(is_on_, true)) on_entering_();
}

void ScreenChoice::before_text(const Interpreter* basic) {
  basic != nullptr && basic->retells_screen() ? follow(basic) : leave();
}

void ScreenChoice::before_line(const Interpreter* basic) {
  basic != nullptr && basic->asks_for_answer() ? follow(basic) : leave();
}

void ScreenChoice::leave() {
  if (!std::exchange(is_on_, false)) return;
  ink_.clear();
  on_leaving_();
}

bool ScreenChoice::has_rubbed_out(const Interpreter& basic) {
  return is_on_ && basic.screen() != nullptr && basic.screen()->has_rubbed_out(ink_);
}

bool is_flashed(std::chrono::steady_clock::time_point time) {
  constexpr std::chrono::milliseconds flash_time(320);
  return time.time_since_epoch() / flash_time % 2 != 0;
}

std::string fingerprint_of(const FrameSource& screen, const std::optional<Typing>& typing, bool flashed) {
  std::string fingerprint = screen.fingerprint() + (flashed ? '*' : ' ');
  if (typing) fingerprint += std::to_string(typing->cursor) + (typing->untouched ? ' ' : '*') + typing->text;
  return fingerprint;
}

}  // namespace typein
