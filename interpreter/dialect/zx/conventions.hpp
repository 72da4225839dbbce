// What the converters for both machines put in a text file: comments, continued rows and labels.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "dialect/interpreter.hpp"
#include "dialect/zx/profile.hpp"

namespace typein::zx {

/// Takes a number off the front of the text.
std::optional<unsigned> take_number(std::string_view& text, int base = 10);
bool is_comment(std::string_view row);
/// What follows the word that a row starts with, if it does start so. `word` is in capitals.
std::optional<std::string_view> after_word(std::string_view row, std::string_view word);

/// Joins each row that ends in a backslash to the next.
void join_continued_rows(Draft& draft, Interpreter& basic, const Profile& profile);

using Labels = std::map<std::string, unsigned, std::less<>>;
/// Numbers the rows of a listing that has zmakebas's @labels, and puts the numbers in their place.
Labels number_labelled_rows(Draft& draft);

}  // namespace typein::zx
