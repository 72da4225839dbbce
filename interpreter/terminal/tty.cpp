#include "terminal/tty.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "platform/watchdog.hpp"

namespace typein {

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

bool Tty::shows_errors() {
  struct stat output {};
  struct stat errors {};
  return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
         output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

std::optional<std::string> Tty::read(std::chrono::milliseconds patience) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return "";
  std::array<char, 4096> buffer{};
  const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count > 0) return std::string(buffer.data(), count);
  return count < 0 && errno == EINTR ? std::optional<std::string>("") : std::nullopt;
}

bool Tty::signal_for(std::string_view bytes) const {
  constexpr std::array<std::pair<int, int>, 3> keys{{{VINTR, SIGINT}, {VSUSP, SIGTSTP}, {VQUIT, SIGQUIT}}};
  if (bytes.size() != 1 || bytes[0] == _POSIX_VDISABLE || (original_.c_lflag & ISIG) == 0) return false;
  const auto* found = std::ranges::find(keys, bytes[0], [&](auto key) { return original_.c_cc[key.first]; });
  // To the whole job, so that a script that started typein stops with it.
  return found != keys.end() && kill(0, found->second) == 0;
}

}  // namespace typein
