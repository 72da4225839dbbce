#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "dialect/interpreter.hpp"
#include "session/key_queue.hpp"

namespace typein {

/// Takes a queue's keys a byte at a time, as a machine knows them.
class KeyReader {
 public:
  /// Whom a key is for. A function key may type a text into a line, and a program gets its machine's codes.
  enum class Reader : std::uint8_t { Line, Program };

  explicit KeyReader(KeyQueue& queue) : queue_(queue) {}

  bool has_keys() const { return !rest_of_key_.bytes.empty() || queue_.has_text(); }
  /// Without a machine, a key's bytes stay as they are.
  std::optional<TypedByte> take(const Interpreter* basic, Reader reader);
  void drop_rest_of_key() { rest_of_key_ = {}; }
  /// All that has been typed ahead.
  std::vector<TypedKey> take_all();

 private:
  KeyQueue& queue_;
  TypedKey rest_of_key_;
};

}  // namespace typein
