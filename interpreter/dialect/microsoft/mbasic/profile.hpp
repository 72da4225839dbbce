#pragma once

#include "dialect/dialect.hpp"
#include "dialect/microsoft/profile.hpp"

namespace typein::microsoft {

extern const Arithmetic mbasic_arithmetic;
extern const Cipher mbasic_cipher;
extern const Profile mbasic;
extern const Dialect mbasic_dialect;

}  // namespace typein::microsoft
