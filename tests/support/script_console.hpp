#pragma once

#include <string>
#include <utility>

#include "host/quiet_console.hpp"

namespace typein::test {

/// A console that types a fixed text, as a pipe would, and keeps what it is sent.
class ScriptConsole : public QuietConsole {
 public:
  explicit ScriptConsole(std::string keys = {}) : keys_(std::move(keys)) {}

  void write(std::string_view text) override { output += text; }
  void note(std::string_view message) override { (notes += message) += '\n'; }
  std::optional<char> wait_key() override {
    if (typed_ == keys_.size()) return std::nullopt;
    return keys_[typed_++];
  }
  void advance(Time time) override { now = time; }
  void print(std::string_view text) override { printed += text; }

  std::string output;
  std::string notes;
  std::string printed;
  Time now{};

 private:
  std::string keys_;
  std::size_t typed_ = 0;
};

}  // namespace typein::test
