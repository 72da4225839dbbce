#pragma once

#include <string>
#include <string_view>

#include "formats/d64_image.hpp"

namespace typein::microsoft {

/// The program that a drive sends for a request such as `$` or `$0:A*=P`. Its line numbers count blocks.
std::string directory_program(const D64Image& image, std::string_view request);

}  // namespace typein::microsoft
