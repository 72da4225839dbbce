#include "vm/pairs.hpp"

#include "dialect/zx/keywords/comparisons.hpp"
#include "dialect/zx/keywords/elements.hpp"

namespace typein::zx {
namespace {

using vm::Calculation;

template <class... Of>
constexpr std::array jumps_of{&vm::jump_if<true, Of::numbers, Of::quick, Of::narrow>...,
                              &vm::jump_if<true, Of::numbers, Of::quick>...};
constexpr auto paired_jumps =
    jumps_of<Test<true, false, false>, Test<true, false, true>, Test<false, false, false>,
             Test<false, false, true>, Test<false, true, false>, Test<false, true, true>>;

constexpr auto model_add = by_model<&Model::add, Number, Number>;
constexpr auto model_subtract = by_model<&Model::subtract, Number, Number>;

}  // namespace

constexpr vm::Pairs arithmetic_pairs =
    vm::PairsOf<paired_jumps, Calculation<model_add, quick_add, small_add>, Calculation<model_add, quick_add>,
                Calculation<model_subtract, quick_subtract, small_subtract>,
                Calculation<model_subtract, quick_subtract>,
                Calculation<multiply, quick_multiply, small_multiply>, Calculation<multiply, quick_multiply>,
                Calculation<divide, quick_divide>, Calculation<by_model<&Model::floor, Number>, quick_floor>,
                Calculation<element_value, quick_get<quick_locate_1, Number>>>::table;

}  // namespace typein::zx
