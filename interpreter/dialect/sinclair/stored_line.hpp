// Between a line's text and every byte that the program holds for it.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "dialect/sinclair/compiler.hpp"

namespace typein::sinclair {

/// What entering the line stores: its codes, with the hidden numbers that it spells out or its digits give.
std::variant<std::string, Rejection> stored_codes(Runtime& basic, const TypedLine& line);

/// Text that stores as exactly those bytes. `columns` gets a place for each of them, and one for the end.
std::string text_of(Runtime& basic, std::string_view stored, std::vector<std::size_t>* columns = nullptr);

}  // namespace typein::sinclair
