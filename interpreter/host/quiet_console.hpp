#pragma once

#include "host/console.hpp"

namespace typein {

/// For a machine that only holds a program: what it shows goes nowhere, and no key is ever pressed.
class QuietConsole : public Console {
 public:
  bool live() const override { return false; }
  void write(std::string_view /*text*/) override {}
  void note(std::string_view /*message*/) override {}
  std::optional<char> poll_key() override { return std::nullopt; }
  std::optional<char> wait_key() override { return std::nullopt; }
  std::optional<std::string> edit_line(std::string_view /*text*/) override { return std::nullopt; }
  bool take_break() override { return false; }
  void advance(Time /*now*/) override {}
  void print(std::string_view /*text*/) override {}
};

}  // namespace typein
