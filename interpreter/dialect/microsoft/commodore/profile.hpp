#pragma once

#include "dialect/dialect.hpp"
#include "dialect/microsoft/profile.hpp"

namespace typein::microsoft {

extern const Arithmetic commodore_arithmetic;
extern const Profile commodore;
extern const Dialect commodore_dialect;

}  // namespace typein::microsoft
