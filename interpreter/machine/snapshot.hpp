#pragma once

#include <string>
#include <utility>

#include "base/memory.hpp"

namespace typein {

/// Tells whether a stretch of memory is as it was, which is much quicker than making sense of it again.
class Snapshot {
 public:
  void take(const Memory& memory, Address begin, Address end) {
    taken_ = begin <= end && end - begin <= worthwhile;
    begin_ = begin;
    if (taken_) bytes_ = memory.text(begin, end - begin);
  }

  /// Uses the snapshot up. Gives false if there is none.
  bool still_holds(const Memory& memory, Address begin, Address end) {
    return std::exchange(taken_, false) && begin == begin_ && memory.text(begin, end - begin) == bytes_;
  }

 private:
  static constexpr int worthwhile = 4096;

  std::string bytes_;
  Address begin_ = 0;
  bool taken_ = false;
};

}  // namespace typein
