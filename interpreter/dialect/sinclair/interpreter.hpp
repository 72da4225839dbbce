#pragma once

#include <memory>

#include "dialect/dialect.hpp"

namespace typein::sinclair {

extern const Dialect dialect;

/// A 48K Spectrum, just switched on.
std::unique_ptr<Interpreter> switch_on(const Environment& environment);
bool owns(std::string_view name, std::string_view bytes);

std::unique_ptr<check::Analyser> analyser();
std::vector<Help> help();

struct Runtime;
std::unique_ptr<debugger::Inspector> inspect(Runtime& basic);

}  // namespace typein::sinclair
