// Handlers that do two instructions: a calculation, and then another, a conditional jump or a GOTO. That
// saves a dispatch, and lets the C++ compiler share their constants and checks. The bytecode stays as it is,
// so a jump may still lead to the second, and either may still decline.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "vm/operation.hpp"

namespace typein::vm {

/// An operation that may come first or second, with the form that its handlers try.
template <auto function, auto quick, auto narrow = nullptr>
struct Calculation {
  static constexpr const Operation& whole = operation<function, quick, narrow>;

  template <std::size_t handed_on, Handler second>
  [[gnu::flatten]] static Instruction* lead(Instruction* instruction, Vm& vm, Forwarded forwarded) {
    constexpr auto form = detail::first_tried<quick, narrow>();
    auto result =
        detail::try_form<form, handed_on>(instruction, vm, forwarded, detail::SignatureOf<form>::indices);
    if (!result) [[unlikely]] {
      // A call by name would be inlined.
      if constexpr (tail_calls) return instruction->alone(instruction, vm, forwarded);
      return vm.divert<whole.handler, Forwarded>(instruction);
    }
    return second(instruction + 1, vm, detail::hand_on(*result, instruction, forwarded));
  }
};

/// Every pair that starts with one of the calculations. Another of them may follow, or one of the conditional
/// `jumps`.
template <const auto& jumps, class... Calculations>
class PairsOf {
  /// The second takes the first one's result, except without tail calls, where nothing is handed on.
  static constexpr Handler following(const Operation& second, std::size_t input) {
    return tail_calls || input > 0 ? second.taking_latest[input] : second.handler;
  }

  static constexpr auto seconds = [] {
    constexpr auto candidates = [] {
      std::array<Handler, 1 + jumps.size() + 3 * sizeof...(Calculations)> handlers{
          Vm::always_jump, following(Calculations::whole, 0)..., following(Calculations::whole, 1)...,
          following(Calculations::whole, 2)...};
      std::ranges::transform(jumps, handlers.end() - jumps.size(),
                             [](const Operation* jump) { return following(*jump, 0); });
      return handlers;
    }();
    std::array<Handler, candidates.size() - std::ranges::count(candidates, nullptr)> handlers{};
    std::ranges::remove_copy(candidates, handlers.begin(), nullptr);
    return handlers;
  }();

  template <class First, std::size_t handed_on, std::size_t... second>
  static constexpr auto with_each(std::index_sequence<second...> /*seconds*/) {
    return std::array<Handler, seconds.size()>{First::template lead<handed_on, seconds[second]>...};
  }

  template <class First, std::size_t handed_on>
  static constexpr auto both = with_each<First, handed_on>(std::make_index_sequence<seconds.size()>{});

  template <class First, std::size_t handed_on>
  static constexpr Pairs::Row row() {
    constexpr Handler first =
        handed_on == detail::none_handed_on ? First::whole.handler : First::whole.taking_latest[handed_on];
    if constexpr (first != nullptr) return {first, both<First, handed_on>.data()};
    return {};
  }

  static constexpr std::array rows{row<Calculations, detail::none_handed_on>()..., row<Calculations, 0>()...,
                                   row<Calculations, 1>()..., row<Calculations, 2>()...};

 public:
  static constexpr Pairs table{rows, seconds};
};

}  // namespace typein::vm
