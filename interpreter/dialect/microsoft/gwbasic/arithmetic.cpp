#include "dialect/microsoft/arithmetic_forms.hpp"
#include "dialect/microsoft/gwbasic/profile.hpp"
#include "number/gw/functions.hpp"
#include "number/gw/quick.hpp"
#include "number/gw/text.hpp"

namespace typein::microsoft {
namespace {

/// The original cannot negate -32768, and so insists that a difference with that is an integer.
Single integer_difference(Evaluator& evaluator, Single a, Single b) {
  const Single difference = gw::subtract(a, b, evaluator);
  if (b.value == INT16_MIN && a.value >= 0 && a.value <= INT16_MAX) throw BasicError{Fault::Overflow};
  return difference;
}

Maybe<Single> quick_integer_difference(Single a, Single b) {
  const double difference = a.value - b.value;
  if (difference > INT16_MAX || !gw::host::is_ready(difference)) return std::nullopt;
  return Single{difference};
}

Integer nearest_integer(Double number) { return {gw::to_integer(number)}; }

}  // namespace

constexpr Arithmetic gwbasic_arithmetic{
    .has_types = true,
    .add = binary<gw::add, gw::add, gw::quick_add, mbf::exact_add>,
    .subtract = binary<gw::subtract, gw::subtract, gw::quick_subtract, mbf::exact_subtract>,
    .multiply = binary<gw::multiply, gw::multiply, gw::quick_multiply, mbf::exact_multiply>,
    .divide = binary<gw::divide, gw::divide, gw::quick_divide, mbf::exact_divide>,
    .abs = unary<mbf::abs, mbf::abs, magnitude>,
    .floor = unary<mbf::floor, mbf::floor, mbf::quick_floor>,
    .fix = unary<mbf::fix, mbf::fix>,
    .power = operation<with_alarm<gw::power, Single, Single>>,
    .sqr = operation<gw::sqr>,
    .log = operation<gw::log>,
    .exp = operation<with_alarm<gw::exp, Single>>,
    .sin = operation<gw::sin>,
    .cos = operation<gw::cos>,
    .tan = operation<with_alarm<gw::tan, Single>>,
    .atn = operation<gw::atn>,
    .comparisons = comparisons<OfSingles>,
    .subtract_integers = operation<integer_difference, quick_integer_difference>.giving(Type::Whole),
    .double_to_integer = operation<nearest_integer>,
    .halves_to_even = true,
    .step = gw::add,
    .to_integer = gw::to_integer,
    .to_address = mbf::to_address,
    .read = read_typed<gw::parse>,
    .single_text = gw::format,
    .double_text = gw::format,
    .single_field = gw::format,
    .double_field = gw::format,
};

}  // namespace typein::microsoft
