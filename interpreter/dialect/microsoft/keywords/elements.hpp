// Finding an element of an array that has one or two dimensions, and reading or writing it.
#pragma once

#include "dialect/microsoft/runtime.hpp"

namespace typein::microsoft {

/// Where an array's element lies.
struct Place {
  std::uint8_t* bytes;
};

Place locate_1(Runtime& basic, Array& array, Single index);
Place locate_2(Runtime& basic, Array& array, Single row, Single column);

/// `size` is that of an element, if it is known.
template <int size = 0>
[[gnu::always_inline]] inline Maybe<Place> quick_locate_1(Array& array, Single index) {
  const std::uint64_t offset = whole_from(array.origin, index, -1);
  if (offset >= array.length) [[unlikely]]
    return std::nullopt;
  return Place{array.elements + offset * (size != 0 ? size : array.element_size)};
}

[[gnu::always_inline]] inline Maybe<Place> quick_locate_2(Array& array, Single row, Single column) {
  const std::uint64_t down = whole_from(array.origin, row, -1);
  const std::uint64_t across = whole_from(array.origin, column, -1);
  if (down >= array.rows || across >= array.columns) return std::nullopt;
  return Place{array.elements + (across * array.rows + down) * array.element_size};
}

/// The operations on elements of one type.
template <Encoding encoding>
struct Element {
  static Cell get(Place place) noexcept { return encoding.load(place.bytes); }
  static void set(Place place, Cell value) noexcept { encoding.store(value, place.bytes); }

  /// Finding an element and using it in one instruction, with one subscript or with two.
  template <auto locate, auto quick_locate, class... Index>
  struct Found {
    static Cell get(Runtime& basic, Array& array, Index... indices) {
      return Element::get(locate(basic, array, indices...));
    }
    static Maybe<Cell> quick_get(Array& array, Index... indices) {
      const Maybe<Place> place = quick_locate(array, indices...);
      return place ? Maybe(Element::get(*place)) : std::nullopt;
    }
    static void set(Runtime& basic, Array& array, Index... indices, Cell value) {
      Element::set(locate(basic, array, indices...), value);
    }
    static bool quick_set(Array& array, Index... indices, Cell value) {
      const Maybe<Place> place = quick_locate(array, indices...);
      if (place) Element::set(*place, value);
      return static_cast<bool>(place);
    }
  };
  using One = Found<locate_1, quick_locate_1<encoding.size()>, Single>;
  using Two = Found<locate_2, quick_locate_2, Single, Single>;
};

}  // namespace typein::microsoft
