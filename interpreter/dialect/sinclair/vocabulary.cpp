#include "dialect/sinclair/vocabulary.hpp"

#include "dialect/sinclair/interpreter.hpp"

namespace typein::sinclair {

Vocabulary::Vocabulary() : zx::Vocabulary(zx::spectrum_model, spectrum::keyword) {
  for (const auto add : {add_strings, add_own_functions, add_user_functions, add_flow, add_printing,
                         add_reading, add_machine_code, add_tapes})
    add(*this);
  complete();
}

const Vocabulary& vocabulary() {
  static const Vocabulary words;
  return words;
}

std::vector<Help> help() { return vocabulary().help; }

}  // namespace typein::sinclair
