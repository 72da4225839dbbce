// What the machine does with typed text: a line before it takes it, an answer, and the string of a VAL.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "dialect/zx/runtime.hpp"

namespace typein::zx {

inline constexpr int most_statements = 127;

/// Throws Fault::Syntax.
std::unique_ptr<Formula> compile_formula(Runtime& basic, std::string_view codes);
/// Whether an answer starts with STOP.
bool is_stop(const Runtime& basic, std::string_view codes);

/// Why and where the machine would not take some typed codes.
struct Rejection {
  Fault fault;
  std::size_t offset;
  std::string_view cause = {};  ///< If the fault does not say.
};
std::optional<Rejection> check_formula(Runtime& basic, std::string_view codes, Type type);
/// The line as it is stored, with the hidden numbers that its digits give.
std::variant<std::string, Rejection> check_line(Runtime& basic, const TypedLine& line);
/// The same, but with any that its text spells out.
std::variant<std::string, Rejection> stored_codes(Runtime& basic, const TypedLine& line);
bool stores_as(Runtime& basic, const TypedLine& line, std::string_view wanted);
/// Text that stores as exactly those bytes. `columns` gets a place for each of them, and one for the end.
std::string text_of(Runtime& basic, std::string_view stored, std::vector<std::size_t>* columns = nullptr);

}  // namespace typein::zx
