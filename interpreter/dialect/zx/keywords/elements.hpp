// The quick forms of finding an element of a numeric array, and of reading or writing it.
#pragma once

#include "dialect/zx/keywords/rules.hpp"

namespace typein::zx {

/// The five bytes of an element.
using Place = std::uint8_t*;

template <bool has_integer_form>
void store_at(Place place, Number value) noexcept {
  (has_integer_form ? value : value.without_integer_form()).store(place);
}

[[gnu::always_inline]] inline unsigned quick_offset(Number index) {
  return quick_round(index).value_or(0) - 1;
}

[[gnu::always_inline]] inline Maybe<Place> quick_locate_1(Runtime& basic, Array& array,
                                                          const Subscripts& /*all*/, Number index) {
  const unsigned offset = quick_offset(index);
  if (offset >= array.length) [[unlikely]]
    return std::nullopt;
  return basic.memory.at(array.address) + 6 + offset * Number::size;
}

[[gnu::always_inline]] inline Maybe<Place> quick_locate_2(Runtime& basic, Array& array,
                                                          const Subscripts& /*all*/, Number row,
                                                          Number column) {
  const unsigned down = quick_offset(row);
  const unsigned across = quick_offset(column);
  if (down >= array.rows || across >= array.columns) return std::nullopt;
  return basic.memory.at(array.address) + 8 + (down * array.columns + across) * Number::size;
}

inline Number element_value(Runtime& basic, Array& array, const Subscripts& subscripts) {
  return Number::load(element(basic, array, subscripts));
}

template <auto quick_locate, class... Index>
[[gnu::always_inline]] inline Maybe<Number> quick_get(Runtime& basic, Array& array,
                                                      const Subscripts& subscripts, Index... indices) {
  const Maybe<Place> place = quick_locate(basic, array, subscripts, indices...);
  if (!place) return std::nullopt;
  return Number::load(*place);
}

}  // namespace typein::zx
