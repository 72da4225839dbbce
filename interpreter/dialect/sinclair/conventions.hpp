// The ways in which zmakebas, bas2tap, txt2bas and BASin write a program as text.
#pragma once

#include "dialect/interpreter.hpp"

namespace typein::sinclair {

/// Rewrites the rows in the tokeniser's own notation. The draft's `respell` then refers to `basic`.
void tidy(Draft& draft, Interpreter& basic);

}  // namespace typein::sinclair
