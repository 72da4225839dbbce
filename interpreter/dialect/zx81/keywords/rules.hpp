// What the ZX81's keywords share. Each file here adds one group of them.
#pragma once

#include <string>

#include "dialect/zx/keywords/rules.hpp"
#include "dialect/zx81/compiler.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {

using namespace rules;
using zx::Byte;
using zx::costs;
using zx::end;
using zx::number;
using zx::number_or_zero;
using zx::String;
using zx::two_numbers;
using zx::Word;

/// What PRINT and STR$ make of it. It takes the time that the original did.
std::string digits_of(Runtime& basic, Number value);

void add_values(zx::Vocabulary& words);
void add_flow(zx::Vocabulary& words);
void add_printing(zx::Vocabulary& words);
void add_machine_code(zx::Vocabulary& words);
void add_tapes(zx::Vocabulary& words);

}  // namespace typein::zx81
