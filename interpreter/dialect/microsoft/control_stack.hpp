#pragma once

#include <cstdint>
#include <vector>

#include "base/error.hpp"
#include "dialect/microsoft/variables.hpp"
#include "dialect/microsoft/whole_count.hpp"

namespace typein::microsoft {

/// An open GOSUB, FOR or WHILE.
struct Frame {
  enum class Kind : std::uint8_t { Bottom, Gosub, While, For };

  Kind kind = Kind::Bottom;
  Address closer = 0;  ///< Of a loop: just after the NEXT, comma or WEND that it is tied to.
  vm::Position resume = {};
  vm::Instruction* code = nullptr;  ///< At `resume`, unless the bytecode has been dropped.

  Scalar* counter = nullptr;
  Single step = {};
  Single limit = {};
  WholeCount count = {};
};

/// Goes back into a loop, and keeps the way there if its bytecode had to be compiled again.
inline vm::Instruction* repeat_loop(Frame& loop, vm::Instruction* from, vm::Vm& processor) {
  if (loop.code != nullptr) return processor.jump(from, loop.code);
  return loop.code = processor.transfer(from, loop.resume);
}

/// What things take of the original's stack, in bytes.
struct StackCosts {
  std::array<int, 4> frames;  ///< By Frame::Kind.
  int margin;                 ///< What must be left for the simplest expression.
  int operand;                ///< For each value that waits while another is worked out.
};

/// The frames lie outside the 64K, but take up the room that they would have had there.
class ControlStack {
 public:
  ControlStack(const Layout& layout, const StackCosts& costs) : layout_(layout), costs_(costs) {}

  Frame& top() { return *top_; }

  /// Throws Fault::OutOfMemory, and empties the stack as the original does.
  Frame& push(Frame::Kind kind) {
    claim(size_of(kind));
    if (top_ == &frames_.back()) [[unlikely]]
      grow();
    return add(kind);
  }
  /// Calls nothing. Gives null, and leaves the job to push(), if there is little room.
  Frame* quick_push(Frame::Kind kind) {
    if (spare() < comfortable + size_of(kind) || top_ == &frames_.back()) [[unlikely]]
      return nullptr;
    used_ += size_of(kind);
    return &add(kind);
  }

  void pop() { used_ -= size_of((top_--)->kind); }
  /// Drops the frames above that one.
  void unwind_to(const Frame& frame) {
    while (top_ != &frame) pop();
  }

  /// The topmost loop that `wanted` accepts, looking no further than the latest GOSUB.
  template <class Predicate>
  Frame* find_loop(Predicate wanted) {
    for (Frame* frame = top_; is_loop(*frame); --frame) {
      if (wanted(*frame)) return frame;
    }
    return nullptr;
  }
  static bool is_loop(const Frame& frame) {
    return frame.kind == Frame::Kind::For || frame.kind == Frame::Kind::While;
  }

  /// Holds room for something that has no frame, such as a function call.
  class Claim {
   public:
    Claim(ControlStack& stack, int bytes) : stack_(stack), bytes_(bytes) { stack.claim(bytes); }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { stack_.used_ = std::max(0, stack_.used_ - bytes_); }

   private:
    ControlStack& stack_;
    int bytes_;
  };

  /// Throws Fault::OutOfMemory unless an expression has room for that many values to wait.
  void require_operands(int waiting) { require(waiting * costs_.operand); }
  bool has_been_low() const { return has_been_low_; }
  /// Called when that first becomes true.
  std::function<void()> on_running_low;

  int used() const { return used_; }
  /// From the oldest.
  std::span<const Frame> frames() const { return {&frames_[1], top_ + 1}; }
  Address pointer() const { return layout_.stack_top - used_; }

  void clear() {
    top_ = frames_.data();
    used_ = 0;
  }
  void forget_code() {
    for (Frame& frame : frames_) frame.code = nullptr;
  }

 private:
  /// With less than this to spare, a statement may run out of stack, so the bytecode has to check.
  static constexpr int comfortable = 48;

  int size_of(Frame::Kind kind) const { return costs_.frames[static_cast<int>(kind)]; }
  int spare() const { return layout_.stack_size() - costs_.margin - used_; }

  Frame& add(Frame::Kind kind) {
    Frame& frame = *++top_;
    frame.kind = kind;
    frame.closer = 0;
    return frame;
  }

  void claim(int bytes) {
    if (spare() < comfortable + bytes) [[unlikely]] {
      require(bytes - 2 * costs_.operand / 3);
      if (!std::exchange(has_been_low_, true)) on_running_low();
    }
    used_ += bytes;
  }

  void require(int bytes) {
    if (spare() >= bytes) return;
    clear();
    throw BasicError{Fault::OutOfMemory};
  }

  void grow() {
    const std::size_t depth = frames_.size() - 1;
    frames_.resize(2 * frames_.size());
    top_ = &frames_[depth];
  }

  const Layout& layout_;
  StackCosts costs_;
  bool has_been_low_ = false;
  std::vector<Frame> frames_ = std::vector<Frame>(16);
  Frame* top_ = frames_.data();
  int used_ = 0;
};

}  // namespace typein::microsoft
