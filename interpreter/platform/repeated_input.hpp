#pragma once

#include <poll.h>

#include <cstddef>
#include <string>

#include "platform/owned_descriptor.hpp"

namespace typein {

/// Gives each of a series of child processes all of standard input, from its start.
///
/// It reads only as fast as they do, since a pipe may never end. A terminal is left to them.
class RepeatedInput {
 public:
  /// Call before each fork().
  void rewind();
  /// In the child: becomes its standard input.
  void attach();

  /// What pump() waits for.
  pollfd awaited() const;
  void pump();

 private:
  const bool is_terminal_ = isatty(STDIN_FILENO) != 0;
  std::string received_;
  bool has_ended_ = false;
  std::size_t sent_ = 0;
  // The parent keeps both ends, so that a child that stops reading causes no SIGPIPE.
  OwnedDescriptor reader_;
  OwnedDescriptor writer_;
};

}  // namespace typein
