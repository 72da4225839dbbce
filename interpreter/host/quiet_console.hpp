#pragma once

#include "host/console.hpp"

namespace typein {

/// For a machine that only holds a program: what it shows goes nowhere, and no key is ever pressed.
class QuietConsole : public Console, public Keyboard {
 public:
  Keyboard& keyboard() override { return *this; }
  void write(std::string_view /*text*/) override {}
  void note(std::string_view /*message*/) override {}
  void advance(Time /*now*/) override {}
  void print(std::string_view /*text*/) override {}

  bool live() const override { return false; }
  std::optional<char> wait_key() override { return std::nullopt; }
  bool take_break() override { return false; }
};

}  // namespace typein
