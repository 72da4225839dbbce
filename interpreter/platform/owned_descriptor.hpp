#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace typein {

/// A file descriptor that closes itself.
class OwnedDescriptor {
 public:
  OwnedDescriptor() = default;
  /// Takes what a system call gave. If that failed, throws std::system_error with the words of `failure`.
  OwnedDescriptor(int number, const char* failure) : number_(number) {
    if (number < 0) throw std::system_error(errno, std::generic_category(), failure);
  }
  OwnedDescriptor(OwnedDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  OwnedDescriptor& operator=(OwnedDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~OwnedDescriptor() {
    if (number_ >= 0) close(number_);
  }

  /// Negative if there is none, which poll() passes over.
  int get() const { return number_; }

 private:
  int number_ = -1;
};

}  // namespace typein
