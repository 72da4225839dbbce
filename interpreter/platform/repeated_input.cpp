#include "platform/repeated_input.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>

#include "host/files.hpp"

namespace typein {

void RepeatedInput::rewind() {
  if (is_terminal_) return;
  constexpr const char* failure = "cannot pass on the input";
  std::array ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), failure);
  reader_ = {ends[0], failure};
  writer_ = {ends[1], failure};
  sent_ = 0;
}

void RepeatedInput::attach() {
  if (is_terminal_) return;
  dup2(reader_.get(), STDIN_FILENO);
  reader_ = {};
  writer_ = {};
}

pollfd RepeatedInput::awaited() const {
  const bool needs_more = writer_.get() >= 0 && sent_ == received_.size() && !has_ended_;
  return needs_more ? pollfd{STDIN_FILENO, POLLIN, 0} : pollfd{writer_.get(), POLLOUT, 0};
}

void RepeatedInput::pump() {
  // A pipe that is ready takes this much without blocking.
  std::array<char, PIPE_BUF> block{};
  if (sent_ < received_.size()) {
    const std::size_t size = std::min(block.size(), received_.size() - sent_);
    sent_ += std::max<ssize_t>(write(writer_.get(), &received_[sent_], size), 0);
  } else if (has_ended_) {
    writer_ = {};
  } else if (received_.size() >= largest_file) {
    std::fputs("typein: --watch passes on only the first 16 MiB of its input\n", stderr);
    has_ended_ = true;
  } else {
    const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
    received_.append(block.data(), std::max<ssize_t>(count, 0));
    has_ended_ = count <= 0;
  }
}

}  // namespace typein
