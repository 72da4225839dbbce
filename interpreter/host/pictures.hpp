// The host's writer of picture files. Each front end defines it.
#pragma once

#include <string>

#include "host/frame.hpp"

namespace typein {

/// Its pixels are taken to be square. Throws FileError.
std::string write_png(const Frame::Pixels& pixels);

}  // namespace typein
