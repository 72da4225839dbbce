#include "number/cbm/arithmetic.hpp"

#include "dialect/microsoft/arithmetic_forms.hpp"
#include "dialect/microsoft/commodore/profile.hpp"
#include "number/cbm/functions.hpp"
#include "number/cbm/quick.hpp"
#include "number/cbm/text.hpp"

namespace typein::microsoft {
namespace {

template <unsigned relation>
struct OfFiveBytes {
  static bool compare(Single a, Single b) { return holds<relation>(cbm::compare(a, b), 0); }
  static Maybe<bool> quick(Single a, Single b) {
    const Maybe<int> order = cbm::quick_compare(a, b);
    return order ? Maybe(holds<relation>(*order, 0)) : std::nullopt;
  }
  static constexpr const vm::Comparison* test = &vm::comparison<truth, compare, quick>;
};

template <auto function>
Single stored(Single a, Single b) {
  return cbm::round(function(a, b));
}

template <auto function, auto quick, auto quick_stored, auto exact>
constexpr Arithmetic::Fusion fusion{operation<function, quick, cbm::of_short<exact>>,
                                    operation<stored<function>, quick_stored, cbm::of_short<exact>>};

constexpr auto sum = fusion<cbm::add, cbm::quick_add<>, cbm::quick_add<true>, mbf::exact_add>;
constexpr auto difference =
    fusion<cbm::subtract, cbm::quick_subtract<>, cbm::quick_subtract<true>, mbf::exact_subtract>;
constexpr auto product =
    fusion<cbm::multiply, cbm::quick_multiply<>, cbm::quick_multiply<true>, mbf::exact_multiply>;
constexpr std::array commodore_fusions{sum, difference, product};

}  // namespace

constexpr Arithmetic commodore_arithmetic{
    .has_types = false,
    .add = {sum.plain},
    .subtract = {difference.plain},
    .multiply = {product.plain},
    .divide = {operation<cbm::divide, cbm::quick_divide, cbm::of_short<mbf::exact_divide>>},
    .abs = {operation<magnitude>},
    .floor = {operation<cbm::floor, cbm::quick_floor>},
    .fix = {},
    .power = operation<cbm::power>,
    .sqr = operation<cbm::sqr>,
    .log = operation<cbm::log>,
    .exp = operation<cbm::exp>,
    .sin = operation<cbm::sin>,
    .cos = operation<cbm::cos>,
    .tan = operation<cbm::tan>,
    .atn = operation<cbm::atn>,
    .comparisons = comparisons<OfFiveBytes>,
    .round_for_storing = operation<cbm::round, cbm::quick_round_mantissa>,
    .fusions = commodore_fusions,
    .round_limit = operation<cbm::round_limit>,
    .step = [](Single value, Single step,
               mbf::Alarm& /*alarm*/) { return cbm::round(cbm::add(value, step)); },
    .to_integer = cbm::to_integer,
    .to_address = cbm::to_address,
    .read =
        [](std::string_view text, Type /*wanted*/, mbf::Alarm& /*alarm*/) {
          const cbm::Parsed number = cbm::parse(text);
          return Reading{Cell::of(number.value), Type::Real, number.length};
        },
    .single_text = cbm::format,
};

}  // namespace typein::microsoft
