#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace typein {

/// Gives the status with which the child has ended.
int wait_for(pid_t child);

/// A copy of this process that works out one answer. It ends, with any process that it has started, when this
/// is destroyed.
class ChildProcess {
 public:
  /// Throws FileError if the system will not start one.
  explicit ChildProcess(const std::function<std::string()>& work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// A file descriptor that is ready to be read once the work is done, or the child has died.
  int descriptor() const { return pipe_; }
  /// Waits for it. Throws FileError if the child has died without giving it.
  std::string answer();

 private:
  pid_t id_ = 0;  ///< Until it has been waited for.
  int pipe_ = -1;
};

}  // namespace typein
