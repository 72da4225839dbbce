#include "number/trs80/arithmetic.hpp"

#include "dialect/microsoft/arithmetic_forms.hpp"
#include "dialect/microsoft/trs80/profile.hpp"
#include "number/trs80/functions.hpp"
#include "number/trs80/text.hpp"

namespace typein::microsoft {
namespace {

/// Level II's INT of a double is an integer if it fits in one. So is its FIX, which works on the size.
template <Double (*round)(Double), int lowest>
Any whole_of(Double x) {
  const Double whole = round(x);
  if (mbf::compare(whole, Double::from_int(lowest)) < 0 ||
      mbf::compare(whole, Double::from_int(INT16_MAX)) > 0)
    return Any(whole);
  mbf::NoAlarm none;
  return Any(mbf::narrow(whole, none));
}

template <Single (*single)(Single), Any (*precise)(Double), auto quick = nullptr>
constexpr Arithmetic::Unary narrowing{operation<single, quick>, operation<precise>,
                                      operation<in_own_precision<single, precise>>};

}  // namespace

constexpr Arithmetic level_2_arithmetic{
    .has_types = true,
    .add = binary<mbf::add, trs80::add, mbf::quick_add, mbf::exact_add>,
    .subtract = binary<mbf::subtract, trs80::subtract, mbf::quick_subtract, mbf::exact_subtract>,
    .multiply = binary<mbf::multiply, mbf::multiply, mbf::quick_multiply, mbf::exact_multiply>,
    .divide = binary<trs80::divide, trs80::divide, mbf::quick_divide, mbf::exact_divide>,
    .abs = unary<mbf::abs, mbf::abs, magnitude>,
    .floor = narrowing<mbf::floor, whole_of<trs80::floor, INT16_MIN>, mbf::quick_floor>,
    .fix = narrowing<mbf::fix, whole_of<trs80::fix, -INT16_MAX>>,
    .power = operation<with_alarm<trs80::power, Single, Single>>,
    .sqr = operation<trs80::sqr>,
    .log = operation<trs80::log>,
    .exp = operation<with_alarm<trs80::exp, Single>>,
    .sin = operation<trs80::sin>,
    .cos = operation<trs80::cos>,
    .tan = operation<with_alarm<trs80::tan, Single>>,
    .atn = operation<mbf::atn>,
    .comparisons = comparisons<OfSingles>,
    .pairs = &basic_80_pairs,
    .step = mbf::add,
    .to_integer = trs80::to_integer,
    .to_address = trs80::to_address,
    .read = read_typed<trs80::parse>,
    .single_text = trs80::format,
    .double_text = trs80::format,
    .single_field = trs80::format,
    .double_field = trs80::format,
};

}  // namespace typein::microsoft
