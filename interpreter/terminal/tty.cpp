#include "terminal/tty.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "platform/watchdog.hpp"

namespace typein {
namespace {

constexpr std::size_t cut_off = std::string_view::npos;

struct Report {
  std::string_view start;
  std::string_view end;
};

constexpr Report paste_start{"\x1B[200", "~"};
constexpr Report paste_end{"\x1B[201", "~"};
constexpr Report kitty_answer{"\x1B_G", "\x1B\\"};
constexpr Report device_attributes{"\x1B[?", "c"};

}  // namespace

Tty::Tty() {
  tcgetattr(STDIN_FILENO, &original_);
  claim();
}

// The modes never change between the prompt and a run, so nothing that is typed ahead is echoed or lost.
void Tty::claim() {
  termios modes = original_;
  modes.c_lflag &= ~(ICANON | ECHO | IEXTEN);
  modes.c_iflag &= ~ICRNL;
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  watchdog::restore_terminal_to(&original_);
  tcsetattr(STDIN_FILENO, TCSANOW, &modes);
}

void Tty::release() {
  tcsetattr(STDIN_FILENO, TCSANOW, &original_);
  watchdog::restore_terminal_to(nullptr);
}

std::string Tty::graphics_query() {
  // tmux would take the first question for a title. Every terminal answers the second.
  const bool multiplexed = std::getenv("TMUX") != nullptr || std::getenv("STY") != nullptr;
  return std::string(multiplexed ? "" : "\x1B_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1B\\\r\x1B[K") + "\x1B[c";
}

Window Tty::window() {
  constexpr int largest = 1000;
  winsize size{};
  Window window;
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return window;
  window.columns = std::min<int>(size.ws_col, largest);
  window.rows = std::min<int>(size.ws_row, largest);
  if (size.ws_xpixel >= size.ws_col && size.ws_ypixel >= size.ws_row) {
    window.cell_width = size.ws_xpixel / size.ws_col;
    window.cell_height = size.ws_ypixel / size.ws_row;
  }
  return window;
}

bool Tty::receive() {
  std::array<char, 4096> buffer{};
  const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count <= 0) return count < 0 && errno == EINTR;
  unsorted_.append(buffer.data(), count);
  std::string_view rest = unsorted_;
  while (!rest.empty()) {
    const std::size_t length = take_report(rest);
    if (length == cut_off) break;
    if (length == 0) add_key(rest.front());
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  unsorted_.erase(0, unsorted_.size() - rest.size());
  return true;
}

void Tty::settle() {
  for (const char byte : std::exchange(unsorted_, {})) add_key(byte);
}

std::size_t Tty::take_report(std::string_view bytes) {
  for (const Report* report : {&paste_start, &paste_end, &kitty_answer, &device_attributes}) {
    if (report->start.starts_with(bytes)) return cut_off;
    if (!bytes.starts_with(report->start)) continue;
    const std::size_t end = bytes.find(report->end);
    if (end == cut_off) return cut_off;
    const std::string fields = std::string(bytes.substr(0, end)) + ';';
    if (report == &kitty_answer) {
      knows_kitty_ = fields.ends_with(";OK;");
    } else if (report == &device_attributes) {
      const bool knows_sixel = fields.find(";4;") != std::string::npos;
      graphics_ = knows_kitty_ ? Graphics::Kitty : knows_sixel ? Graphics::Sixel : Graphics::Cells;
    } else {
      pasting_ = report == &paste_start;
    }
    return end + report->end.size();
  }
  return 0;
}

void Tty::add_key(char byte) {
  if (std::exchange(after_return_, byte == '\r') && byte == '\n') return;
  keys.push_back({byte == '\r' ? '\n' : byte, pasting_});
}

}  // namespace typein
