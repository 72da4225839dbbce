#pragma once

#include "base/error.hpp"

namespace typein::zx {

/// Counts the calls of a function that a program can make call itself. Where the original would run out of
/// stack, this gives report 4.
class Nesting {
 public:
  explicit Nesting(int& depth) : depth_(depth) {
    if (depth_ == limit) throw BasicError{Fault::OutOfMemory};
    ++depth_;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  static constexpr int limit = 64;

  int& depth_;
};

}  // namespace typein::zx
