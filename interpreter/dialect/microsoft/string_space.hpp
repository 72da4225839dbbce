#pragma once

#include <algorithm>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/short_text.hpp"
#include "dialect/microsoft/layout.hpp"
#include "dialect/microsoft/values.hpp"

namespace typein::microsoft {

/// The strings at the top of memory, made and dropped just as the original does, so that FRE agrees.
///
/// An intermediate result has a descriptor on a small stack. Whatever uses it must take() it, last made
/// first.
class StringSpace {
 public:
  /// Adds the descriptors of all variables to a list.
  using Census = std::function<void(std::vector<String>&)>;

  StringSpace(Memory& memory, Layout& layout, Census census)
      : memory_(memory), layout_(layout), census_(std::move(census)) {}

  std::string_view text(String string) const { return memory_.text(string.address(), string.length()); }
  String empty() const { return {memory_.at(layout_.workspace.empty_string)}; }

  /// Uses a string up. The text is good until the next allocation.
  std::string_view take(String string) {
    if (pop(string) && string.address() == layout_.last_free + 1) layout_.last_free += string.length();
    return text(string);
  }

  /// Finds room, which may move every other string. Throws Fault::OutOfStringSpace.
  Address allocate(std::size_t length) {
    if (!has_room(length)) [[unlikely]]
      make_room(length);
    return claim(length);
  }

  /// An intermediate result whose text is already in place. Throws Fault::StringTooComplex.
  String temporary(std::size_t length, Address address) {
    if (top_ == limit_) [[unlikely]]
      throw BasicError{Fault::StringTooComplex};
    return add_temporary(length, address);
  }

  /// An intermediate result with a copy of text that lies outside the string space.
  String make(std::string_view text);
  /// An intermediate result with a copy of part of a string, which it uses up.
  String part(String string, std::size_t offset, std::size_t length);
  String join(String left, String right);

  // The same for a short result, if there is room for it as things are.
  [[gnu::always_inline]] Maybe<String> quick_part(String string, std::size_t offset, std::size_t length) {
    if (length > short_text_size || !has_room(length) || top_ == limit_) return std::nullopt;
    const Address address = claim(length);
    copy(address, string.address() + offset, length);
    take(string);
    return add_temporary(length, address);
  }
  [[gnu::always_inline]] Maybe<String> quick_join(String left, String right) {
    const std::size_t first = left.length();
    const std::size_t second = right.length();
    if (std::max(first, second) > short_text_size || !has_room(first + second) || top_ == limit_)
      return std::nullopt;
    const Address address = claim(first + second);
    copy(address, left.address(), first);
    copy(address + first, right.address(), second);
    take(right);
    take(left);
    return add_temporary(first + second, address);
  }

  /// Text in the program is shared, and an intermediate result is taken over. Anything else is copied.
  void assign(String variable, String value) {
    const std::size_t length = value.length();
    const bool temporary = pop(value);
    variable.describe(length, is_shared(value, temporary) ? value.address() : duplicate(value));
  }
  bool quick_assign(String variable, String value) {
    if (!is_shared(value, is_temporary(value))) return false;
    pop(value);
    variable.describe(value.length(), value.address());
    return true;
  }
  /// Gives a variable a copy of its own if its text is in the program, ahead of a change to either.
  void detach(String variable);

  bool is_temporary(String string) const { return string.descriptor == top_ - sizeof(Descriptor); }
  void drop_temporaries() { top_ = memory_.at(layout_.workspace.temporaries); }
  /// For a debugger, whose commands come in the middle of an expression.
  std::size_t temporary_count() const {
    return (top_ - memory_.at(layout_.workspace.temporaries)) / sizeof(Descriptor);
  }
  void set_temporary_count(std::size_t count) {
    top_ = memory_.at(layout_.workspace.temporaries) + count * sizeof(Descriptor);
  }
  void collect_garbage();

 private:
  bool has_room(std::size_t length) const {
    return layout_.last_free + 1U >= std::max(layout_.free + reserve_, layout_.string_floor) + length;
  }
  Address claim(std::size_t length) { return (layout_.last_free -= length) + 1; }

  String add_temporary(std::size_t length, Address address) {
    const String string{std::exchange(top_, top_ + sizeof(Descriptor))};
    string.describe(length, address);
    return string;
  }

  bool is_shared(String value, bool temporary) const {
    return value.address() > layout_.program && (temporary || value.address() <= layout_.free);
  }

  bool pop(String string) {
    if (!is_temporary(string)) return false;
    top_ = string.descriptor;
    return true;
  }

  void copy(Address to, Address from, std::size_t length) {
    copy_text(memory_.at(to), memory_.text(from, length));
  }

  Address duplicate(String string);
  void make_room(std::size_t length);

  Memory& memory_;
  Layout& layout_;
  Census census_;
  /// Where the original's pointer is to the last free byte, it stays at or above the variables' end.
  const unsigned reserve_ = 1 - layout_.workspace.string_bias;
  std::uint8_t* top_ = memory_.at(layout_.workspace.temporaries);
  const std::uint8_t* const limit_ = top_ + layout_.workspace.most_temporaries * sizeof(Descriptor);
};

}  // namespace typein::microsoft
