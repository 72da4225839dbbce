// The handlers that vm/operation.hpp makes out of ordinary functions.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include "vm/value_traits.hpp"

namespace typein::vm::detail {

// ---- Inputs ----

/// In place of the number of the input that is taken from Forwarded.
inline constexpr std::size_t none_handed_on = Instruction::max_inputs;

template <class T>
constexpr Type parameter_type() {
  if constexpr (requires { ValueTraits<T>::parameter_type; }) {
    return ValueTraits<T>::parameter_type;
  } else {
    return ValueTraits<T>::type;
  }
}

template <class T>
inline constexpr Half half_of = [] {
  if constexpr (requires { ValueTraits<T>::half; }) return ValueTraits<T>::half;
  return Half::Cell;
}();

template <class T>
inline constexpr Half halves_given = [] {
  if constexpr (requires { ValueTraits<T>::halves_given; }) return ValueTraits<T>::halves_given;
  return half_of<T>;
}();

/// A Maybe that is always given, and so can hold a reference.
template <class T>
struct Surely {
  explicit operator bool() const { return true; }
  T operator*() const { return value; }
  T value;
};

template <class T, bool handed_on>
[[gnu::always_inline]] inline auto try_read(Vm& vm, void* input, Forwarded forwarded) {
  if constexpr (handed_on && half_of<T> == Half::Both) {
    return Surely<T>{ValueTraits<T>::from_halves(forwarded.cell, forwarded.real)};
  } else if constexpr (handed_on && !std::is_reference_v<T>) {
    Cell cell = forwarded.cell;
    if constexpr (half_of<T> == Half::Real) cell = Cell::of(forwarded.real);
    return try_read<T, false>(vm, &cell, forwarded);
  } else if constexpr (requires { ValueTraits<T>::try_read; }) {
    return ValueTraits<T>::try_read(*static_cast<Cell*>(input));
  } else {
    return Surely<T>{ValueTraits<T>::read(vm, input)};
  }
}

/// What a function without a result gives.
struct Done {};

template <auto function, class... Arguments>
[[gnu::always_inline]] inline auto outcome_of(Arguments&&... arguments) {
  if constexpr (std::is_void_v<decltype(function(arguments...))>) {
    function(arguments...);
    return Done{};
  } else {
    return function(arguments...);
  }
}

template <class Function>
struct Signature;

template <class R, class... Parameters, bool never_fails>
struct Signature<R (*)(Parameters...) noexcept(never_fails)> {
  using Result = R;
  static constexpr bool is_certain = never_fails;
  static constexpr std::array<Type, sizeof...(Parameters)> types{parameter_type<Parameters>()...};
  static constexpr std::index_sequence_for<Parameters...> indices{};

  static constexpr std::size_t input_of(std::size_t parameter) {
    std::size_t input = 0;
    for (std::size_t i = 0; i < parameter; ++i) input += types[i] != Type::None ? 1 : 0;
    return input % Instruction::max_inputs;
  }

  static constexpr auto inputs() {
    std::array<Type, Instruction::max_inputs> inputs{};
    std::size_t count = 0;
    for (const Type type : types) {
      if (type != Type::None) inputs.at(count++) = type;
    }
    return inputs;
  }

  static constexpr auto halves() {
    std::array<Half, Instruction::max_inputs> halves{};
    [[maybe_unused]] std::size_t parameter = 0;
    ((std::is_reference_v<Parameters> ? Half{} : halves[input_of(parameter)] = half_of<Parameters>,
      ++parameter),
     ...);
    return halves;
  }

  /// Whether the function takes that input as a value, rather than as an object or not at all.
  static constexpr bool takes_value(std::size_t input) {
    [[maybe_unused]] std::size_t parameter = 0;
    return ((input_of(parameter++) == input && !std::is_reference_v<Parameters>) || ...);
  }

  template <auto function, std::size_t... index>
  [[gnu::always_inline]] static auto call(Instruction* instruction, Vm& vm,
                                          std::index_sequence<index...> /*parameters*/) {
    // Braces, because reading may throw and so must go from left to right.
    [[maybe_unused]] const std::tuple<Parameters...> arguments{ValueTraits<Parameters>::read(
        vm, instruction->inputs[std::integral_constant<std::size_t, input_of(index)>{}])...};
    return outcome_of<function>(std::get<index>(arguments)...);
  }

  template <std::size_t handed_on, std::size_t... index>
  [[gnu::always_inline]] static auto try_inputs(Instruction* instruction, Vm& vm,
                                                [[maybe_unused]] Forwarded forwarded,
                                                std::index_sequence<index...> /*parameters*/) {
    return std::tuple{try_read<Parameters, input_of(index) == handed_on>(
        vm, instruction->inputs[std::integral_constant<std::size_t, input_of(index)>{}], forwarded)...};
  }
};

template <auto function>
using SignatureOf = Signature<decltype(function)>;

template <auto function>
using ResultOf = typename SignatureOf<function>::Result;

// ---- What becomes of an outcome ----

/// Stores a result, and gives what the next handler is to have.
template <class T>
[[gnu::always_inline]] inline Forwarded hand_on(T value, Instruction* instruction, Forwarded forwarded) {
  const Cell result = ValueTraits<T>::write(value);
  auto real = result.as<double>();
  if constexpr (half_of<T> == Half::Both) real = ValueTraits<T>::real_half(value);
  if constexpr (half_of<T> == Half::Cell) {
    *instruction->result = result;
  } else {
    instruction->result->set(real);
  }
  if constexpr (halves_given<T> != Half::Real) forwarded.set(result);
  if constexpr (halves_given<T> != Half::Cell) forwarded.set(real);
  return forwarded;
}

struct Proceed {
  static Instruction* with(Done /*nothing*/, Instruction* instruction, Vm& vm, Forwarded forwarded) {
    return vm.next(instruction, forwarded);
  }
  static Instruction* with(Transfer to, Instruction* instruction, Vm& vm, Forwarded /*forwarded*/) {
    return vm.transfer(instruction, to);
  }
  static Instruction* with(Detour detour, Instruction* instruction, Vm& vm, Forwarded forwarded) {
    return detour.to ? vm.transfer(instruction, detour.to) : vm.next(instruction, forwarded);
  }
  template <class T>
  static Instruction* with(T value, Instruction* instruction, Vm& vm, Forwarded forwarded) {
    return vm.next(instruction, hand_on(value, instruction, forwarded));
  }
};

template <bool wanted>
struct JumpIf {
  static Instruction* with(bool answer, Instruction* instruction, Vm& vm, Forwarded forwarded) {
    if (answer == wanted) return vm.jump(instruction, instruction->target, forwarded);
    return vm.next(instruction, forwarded);
  }
};

template <auto truth>
struct Store {
  static Instruction* with(bool answer, Instruction* instruction, Vm& vm, Forwarded forwarded) {
    return Proceed::with(truth(answer), instruction, vm, forwarded);
  }
};

// ---- Handlers ----

template <class Use, auto function>
[[gnu::noinline]] Instruction* complete(Instruction* instruction, Vm& vm, Forwarded /*forwarded*/) {
  using Signature = SignatureOf<function>;
  vm.current = instruction;
  return Use::with(Signature::template call<function>(instruction, vm, Signature::indices), instruction, vm,
                   {});
}

/// For when a narrow form declines: it gives way to `wider` for good.
template <Handler wider, Handler completion>
[[gnu::noinline]] Instruction* widen(Instruction* instruction, Vm& vm, Forwarded forwarded) {
  vm.replace_handler(*instruction, wider);
  return completion(instruction, vm, forwarded);
}

/// For a form that gives a Maybe, and whose inputs cannot fail to be read.
template <auto form, std::size_t handed_on, std::size_t... index>
[[gnu::always_inline]] inline auto try_form(Instruction* instruction, Vm& vm, Forwarded forwarded,
                                            std::index_sequence<index...> parameters) {
  auto inputs = SignatureOf<form>::template try_inputs<handed_on>(instruction, vm, forwarded, parameters);
  return form(std::get<index>(inputs).value...);
}

/// `quick` calls nothing and cannot throw, so this needs no stack frame.
template <class Use, auto quick, Handler otherwise, std::size_t handed_on, std::size_t... index>
[[gnu::flatten]] Instruction* attempt(Instruction* instruction, Vm& vm, Forwarded forwarded) {
  using Quick = SignatureOf<quick>;
  // If these were const, g++ would keep them in memory.
  [[maybe_unused]] auto inputs =
      Quick::template try_inputs<handed_on>(instruction, vm, forwarded, Quick::indices);
  if ((std::get<index>(inputs) && ...)) [[likely]] {
    auto outcome = outcome_of<quick>(*std::get<index>(inputs)...);
    if constexpr (Quick::is_certain) {
      return Use::with(outcome, instruction, vm, forwarded);
    } else if constexpr (std::same_as<ResultOf<quick>, bool>) {
      if (outcome) [[likely]]
        return vm.next(instruction, forwarded);
    } else if (outcome) [[likely]] {
      return Use::with(*outcome, instruction, vm, forwarded);
    }
  }
  return vm.divert<otherwise, Forwarded>(instruction);
}

template <class Use, auto quick, Handler otherwise, std::size_t handed_on, std::size_t... index>
constexpr Handler attempt_of(std::index_sequence<index...> /*parameters*/) {
  return attempt<Use, quick, otherwise, handed_on, index...>;
}

template <auto form>
inline constexpr bool is_given = !std::is_null_pointer_v<decltype(form)>;

template <auto fuller, auto quicker>
constexpr auto first_tried() {
  if constexpr (is_given<quicker>) {
    return quicker;
  } else {
    return fuller;
  }
}

/// Whether a form hands on its result as the full function does.
template <auto form, class Result>
constexpr bool stands_in_for() {
  if constexpr (!is_given<form> || std::is_void_v<Result>) {
    return true;
  } else if constexpr (requires(ResultOf<form> maybe) { *maybe; } && !SignatureOf<form>::is_certain) {
    using Given = decltype(*std::declval<ResultOf<form>>());
    return std::convertible_to<Given, Result> && halves_given<Given> == halves_given<Result>;
  } else {
    return std::same_as<ResultOf<form>, Result> || std::same_as<ResultOf<form>, bool>;
  }
}

/// Null if there is nothing to gain from handing on that input.
template <class Use, auto function, auto quick, auto narrow, std::size_t handed_on>
constexpr Handler handler_of() {
  using Result = ResultOf<function>;
  static_assert(stands_in_for<quick, Result>() && stands_in_for<narrow, Result>());
  using Tried = SignatureOf<first_tried<function, quick>()>;
  constexpr bool is_inlined = is_given<quick> || Tried::is_certain;
  if constexpr (is_given<narrow>) {
    static_assert(SignatureOf<narrow>::types == Tried::types);
    static_assert(std::ranges::equal(Tried::halves(), SignatureOf<narrow>::halves(), holds));
  }
  constexpr Handler completion = complete<Use, function>;
  if constexpr (handed_on != none_handed_on && !(tail_calls && is_inlined && Tried::takes_value(handed_on))) {
    return nullptr;
  } else if constexpr (is_given<narrow>) {
    constexpr Handler wider = handler_of<Use, function, quick, nullptr, handed_on>();
    return attempt_of<Use, narrow, widen<wider, completion>, handed_on>(Tried::indices);
  } else if constexpr (is_inlined) {
    return attempt_of<Use, first_tried<function, quick>(), completion, handed_on>(Tried::indices);
  } else {
    return completion;
  }
}

}  // namespace typein::vm::detail
