#pragma once

#include <utility>

#include "base/short_text.hpp"
#include "dialect/zx/keywords/rules.hpp"

namespace typein::zx {

/// One of the six comparisons, as < or =, perhaps with its operands swapped and its answer turned round.
template <bool equality, bool swapped, bool negated>
struct Test {
  using Opposite = Test<equality, swapped, !negated>;

  static bool numbers(Number a, Number b) {
    if (swapped) std::swap(a, b);
    return (equality ? equal(a, b) : less(a, b)) != negated;
  }

  template <auto is_equal, auto is_less>
  static Maybe<bool> with(Number a, Number b) {
    if (swapped) std::swap(a, b);
    const Maybe<bool> answer = equality ? is_equal(a, b) : is_less(a, b);
    return answer ? Maybe(*answer != negated) : std::nullopt;
  }

  static constexpr auto quick = with<quick_equal, quick_less>;
  static constexpr auto narrow = with<small_equal, small_less>;

  static bool strings(String a, String b) noexcept {
    if (swapped) std::swap(a, b);
    return (equality ? same_text(a.text(), b.text()) : a.text() < b.text()) != negated;
  }
};

/// To jump if a test fails is to jump if its opposite holds, which halves the handlers.
template <class Of, class Opposite = typename Of::Opposite>
inline constexpr vm::Comparison narrow_comparison{
    vm::comparison<truth, Of::numbers, Of::quick, Of::narrow>.value,
    vm::jump_if<true, Of::numbers, Of::quick, Of::narrow>,
    vm::jump_if<true, Opposite::numbers, Opposite::quick, Opposite::narrow>};

}  // namespace typein::zx
