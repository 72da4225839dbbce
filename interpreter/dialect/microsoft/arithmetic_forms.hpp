// The pieces from which a profile makes its Arithmetic.
#pragma once

#include "dialect/microsoft/values.hpp"
#include "number/mbf/functions.hpp"
#include "number/mbf/parse.hpp"

namespace typein::microsoft {

using vm::operation;

inline Single magnitude(Single x) noexcept { return mbf::abs(x); }

// ---- For the profiles that have singles and doubles ----

template <class Number>
using Exact = Number (*)(Number, Number, mbf::Alarm&);

template <auto function, class Number, class... More>
Number with_alarm(Evaluator& evaluator, Number first, More... more) {
  return function(first, more..., evaluator);
}

template <Exact<Single> single, Exact<Double> precise>
Any calculate_any(Evaluator& evaluator, Any a, Any b) {
  if (a.type() == Type::Real && b.type() == Type::Real) {
    return Any(single(a.cell().as<Single>(), b.cell().as<Single>(), evaluator));
  }
  return Any(precise(a.as_double(), b.as_double(), evaluator));
}

template <Exact<Single> single, Exact<Double> precise, auto quick, auto narrow>
constexpr Arithmetic::Binary binary{operation<with_alarm<single, Single, Single>, quick, narrow>,
                                    operation<with_alarm<precise, Double, Double>>,
                                    operation<calculate_any<single, precise>>};

template <Single (*single)(Single), Double (*precise)(Double), auto quick = nullptr>
constexpr Arithmetic::Unary unary{operation<single, quick>, operation<precise>,
                                  operation<in_own_precision<single, precise>>};

template <unsigned relation>
struct OfSingles {
  static bool compare(Single a, Single b) noexcept {
    // Equal numbers have equal bits, and comparing those spares the host its thought for NaN.
    if constexpr (relation == Equal || relation == (Less | Greater)) {
      return holds<relation>(std::bit_cast<std::uint64_t>(a), std::bit_cast<std::uint64_t>(b));
    }
    return holds<relation>(a.value, b.value);
  }
  static constexpr vm::Comparison both_ways{vm::comparison<truth, compare>.value, vm::jump_if<true, compare>,
                                            vm::jump_if<true, OfSingles<7 - relation>::compare>};
  static constexpr const vm::Comparison* test = &both_ways;
};

template <auto parse>
Reading read_typed(std::string_view text, Type wanted, mbf::Alarm& alarm) {
  const mbf::Parsed number =
      parse(text, wanted == Type::Double ? mbf::ParseMode::Double : mbf::ParseMode::Narrowest, alarm);
  const Type type = type_of_size(static_cast<int>(number.type));
  return {type == Type::Double ? Cell::of(number.value) : Cell::of(number.single()), type, number.length,
          number.overflowed};
}

}  // namespace typein::microsoft
