#include "vm/pairs.hpp"

#include "dialect/microsoft/arithmetic_forms.hpp"
#include "dialect/microsoft/keywords/elements.hpp"

namespace typein::microsoft {
namespace {

template <Exact<Single> function, auto quick, auto narrow = nullptr>
using Step = vm::Calculation<with_alarm<function, Single, Single>, quick, narrow>;
using OfList = Element<Encoding{Type::Real, NumberFormat::FourBytes}>::One;

template <unsigned... relation>
constexpr std::array jumps_of{&vm::jump_if<true, OfSingles<relation>::compare>...};
constexpr auto paired_jumps = jumps_of<1, 2, 3, 4, 5, 6>;

}  // namespace

constexpr vm::Pairs basic_80_pairs = vm::PairsOf<
    paired_jumps, Step<mbf::add, mbf::quick_add, mbf::exact_add>, Step<mbf::add, mbf::quick_add>,
    Step<mbf::subtract, mbf::quick_subtract, mbf::exact_subtract>, Step<mbf::subtract, mbf::quick_subtract>,
    Step<mbf::multiply, mbf::quick_multiply, mbf::exact_multiply>, Step<mbf::multiply, mbf::quick_multiply>,
    Step<mbf::divide, mbf::quick_divide, mbf::exact_divide>, Step<mbf::divide, mbf::quick_divide>,
    vm::Calculation<static_cast<Single (*)(Single)>(mbf::floor), mbf::quick_floor>,
    vm::Calculation<OfList::get, OfList::quick_get>>::table;

}  // namespace typein::microsoft
