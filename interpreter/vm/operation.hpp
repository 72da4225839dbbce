// Makes typed register operations out of ordinary functions.
//
//   Single add(Single, Single);                operation<add>
//   Maybe<Single> quick_add(Single, Single);   operation<add, quick_add>
//
// The signature says what the compiler must convert each input to, and what type the result has. A quick form
// is tried first. It calls nothing, and gives nothing, or false, to leave the job to the full one. A function
// that is noexcept is its own quick form.
//
// A third, narrow form has the inputs of the quick one, and does less still. An instruction uses it until
// it first declines.
#pragma once

#include "vm/handlers.hpp"

namespace typein::vm {

struct Operation {
  Handler handler = nullptr;
  Type result = Type::None;
  std::array<Type, Instruction::max_inputs> inputs{};
  bool transfers = false;  ///< It never goes on to the next instruction.
  /// For each input, a handler that takes it from the instruction before, if there is one.
  std::array<Handler, Instruction::max_inputs> taking_latest{};
  std::array<Half, Instruction::max_inputs> halves_taken{};
  Half halves_given = Half::Cell;

  /// The same, for a result whose type the compiler knows better than the signature does.
  constexpr Operation giving(Type type) const {
    Operation typed = *this;
    typed.result = type;
    return typed;
  }

  /// The handler that takes that input from the instruction before, which does `last`. Null if there is none.
  constexpr Handler handler_after(const Operation& last, std::size_t input) const {
    return holds(last.halves_given, halves_taken[input]) ? taking_latest[input] : nullptr;
  }
};

/// A test, in the three forms that the compiler may want.
struct Comparison {
  Operation value;
  Operation jump_if_true;
  Operation jump_if_false;
};

/// Calls a function with an instruction's inputs.
template <auto function>
[[gnu::always_inline]] inline auto call(Instruction* instruction, Vm& vm) {
  using Signature = detail::SignatureOf<function>;
  return Signature::template call<function>(instruction, vm, Signature::indices);
}

namespace detail {

template <class Result>
constexpr Type result_type() {
  if constexpr (std::is_void_v<Result> || std::same_as<Result, Transfer> || std::same_as<Result, Detour>) {
    return Type::None;
  } else {
    return ValueTraits<Result>::type;
  }
}

template <class Use, class Result, auto function, auto quick, auto narrow>
constexpr Operation describe() {
  return {handler_of<Use, function, quick, narrow, none_handed_on>(),
          result_type<Result>(),
          SignatureOf<function>::inputs(),
          std::same_as<Result, Transfer>,
          {handler_of<Use, function, quick, narrow, 0>(), handler_of<Use, function, quick, narrow, 1>(),
           handler_of<Use, function, quick, narrow, 2>(), handler_of<Use, function, quick, narrow, 3>()},
          SignatureOf<first_tried<function, quick>()>::halves(),
          halves_given<std::conditional_t<std::is_void_v<Result>, Done, Result>>};
}

}  // namespace detail

template <auto function, auto quick = nullptr, auto narrow = nullptr>
inline constexpr Operation operation =
    detail::describe<detail::Proceed, detail::ResultOf<function>, function, quick, narrow>();

/// Jumps to the instruction's target if the test gives `wanted`.
template <bool wanted, auto test, auto quick = nullptr, auto narrow = nullptr>
inline constexpr Operation jump_if = detail::describe<detail::JumpIf<wanted>, void, test, quick, narrow>();

/// `truth` turns the answer into the dialect's number for it.
template <auto truth, auto test, auto quick = nullptr, auto narrow = nullptr>
inline constexpr Comparison comparison{
    detail::describe<detail::Store<truth>, detail::ResultOf<truth>, test, quick, narrow>(),
    jump_if<true, test, quick, narrow>, jump_if<false, test, quick, narrow>};

}  // namespace typein::vm
