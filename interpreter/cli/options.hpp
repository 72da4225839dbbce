#pragma once

#include <string>
#include <variant>
#include <vector>

#include "import/loader.hpp"
#include "terminal/settings.hpp"

namespace typein {

struct Options {
  Setup setup;
  ConsoleSettings console;
  std::string screenshot;
  std::string record;
  std::vector<std::string> breakpoints;
  bool watch = false;
};

/// Gives an exit status instead, after printing help or what is wrong.
std::variant<Options, int> parse_options(int count, char** arguments);

}  // namespace typein
