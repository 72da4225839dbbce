// A listing on a saved web page.
#pragma once

#include <string>
#include <string_view>

#include "import/input_file.hpp"

namespace typein {

bool is_web_page(const std::string& name, std::string_view bytes);
/// Throws FileError.
void take_text_of_page(InputFile& file);

}  // namespace typein
