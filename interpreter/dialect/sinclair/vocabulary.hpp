#pragma once

#include "dialect/zx/vocabulary.hpp"

namespace typein::sinclair {

struct Vocabulary : zx::Vocabulary {
  Vocabulary();

  // What may follow an item in each statement's list.
  syntax::Rule print_tail;
  syntax::Rule input_tail;
};

const Vocabulary& vocabulary();

void add_strings(Vocabulary& words);
void add_own_functions(Vocabulary& words);
void add_user_functions(Vocabulary& words);
void add_flow(Vocabulary& words);
void add_printing(Vocabulary& words);
void add_reading(Vocabulary& words);
void add_machine_code(Vocabulary& words);
void add_tapes(Vocabulary& words);

}  // namespace typein::sinclair
