#include "dialect/microsoft/arithmetic_forms.hpp"
#include "dialect/microsoft/mbasic/profile.hpp"
#include "number/mbf/format.hpp"

namespace typein::microsoft {
namespace {

template <class Number, class... Field>
std::string mbasic_text(Number number, const Field&... field) {
  return mbf::format(number, field...);
}

}  // namespace

constexpr Arithmetic mbasic_arithmetic{
    .has_types = true,
    .add = binary<mbf::add, mbf::add, mbf::quick_add, mbf::exact_add>,
    .subtract = binary<mbf::subtract, mbf::subtract, mbf::quick_subtract, mbf::exact_subtract>,
    .multiply = binary<mbf::multiply, mbf::multiply, mbf::quick_multiply, mbf::exact_multiply>,
    .divide = binary<mbf::divide, mbf::divide, mbf::quick_divide, mbf::exact_divide>,
    .abs = unary<mbf::abs, mbf::abs, magnitude>,
    .floor = unary<mbf::floor, mbf::floor, mbf::quick_floor>,
    .fix = unary<mbf::fix, mbf::fix>,
    .power = operation<with_alarm<mbf::power, Single, Single>>,
    .sqr = operation<mbf::sqr>,
    .log = operation<mbf::log>,
    .exp = operation<with_alarm<mbf::exp, Single>>,
    .sin = operation<mbf::sin>,
    .cos = operation<mbf::cos>,
    .tan = operation<with_alarm<mbf::tan, Single>>,
    .atn = operation<mbf::atn>,
    .comparisons = comparisons<OfSingles>,
    .pairs = &basic_80_pairs,
    .step = mbf::add,
    .to_integer = mbf::to_integer,
    .to_address = mbf::to_address,
    .read = read_typed<mbf::parse>,
    .single_text = mbasic_text,
    .double_text = mbasic_text,
    .single_field = mbasic_text,
    .double_field = mbasic_text,
};

}  // namespace typein::microsoft
