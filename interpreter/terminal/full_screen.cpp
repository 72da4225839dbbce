#include "terminal/full_screen.hpp"

#include <algorithm>
#include <utility>

#include "session/screen_choice.hpp"

namespace typein {
namespace {

using namespace std::chrono_literals;

constexpr auto least_time_between_pictures = 15ms;

bool shows_nothing(const Frame& picture) {
  const auto shows = [&](const Frame::Cell& cell) {
    return cell.glyph != " " || cell.paper != picture.border;
  };
  return !picture.pixels && std::ranges::none_of(picture.rows, [&](const Frame::Row& row) {
    return std::ranges::any_of(row, shows);
  });
}

int rows_with_text(const Frame& picture) {
  const auto is_text = [](const Frame::Cell& cell) { return cell.glyph != " "; };
  return static_cast<int>(std::ranges::count_if(
      picture.rows, [&](const Frame::Row& row) { return std::ranges::any_of(row, is_text); }));
}

}  // namespace

std::string FullScreen::leave(const FrameSource* screen, Window window) {
  std::string bytes = close();
  std::optional<Frame> picture = renderer_.render(screen, window, std::nullopt, false, true);
  // A step in the debugger that changed nothing needs no new picture.
  if (picture && (std::exchange(text_withheld_, false) || picture != left_) && !shows_nothing(*picture)) {
    // Text that does not fit above the prompt can be scrolled back to.
    window.rows = std::max(window.rows, rows_with_text(*picture) + 1);
    bytes += painter_.print(*picture, window);
  }
  left_ = std::move(picture);
  renderer_ = {};
  return bytes;
}

std::string FullScreen::close() {
  stale_ = true;
  return painter_.close();
}

bool FullScreen::is_picture_due() const { return Clock::now() >= drawn_at_ + least_time_between_pictures; }

std::string FullScreen::draw(const FrameSource* screen, const Window& window,
                             const std::optional<Typing>& typing) {
  // The terminal's answer may have come after the first picture.
  if (std::exchange(drawn_with_, window.graphics) != window.graphics) invalidate();
  const Clock::time_point now = Clock::now();
  const auto picture =
      renderer_.render(screen, window, typing, is_flashed(now), std::exchange(stale_, false));
  if (!picture) return {};
  drawn_at_ = now;
  return painter_.show(*picture, window);
}

void FullScreen::invalidate() {
  painter_.forget();
  stale_ = true;
}

}  // namespace typein
