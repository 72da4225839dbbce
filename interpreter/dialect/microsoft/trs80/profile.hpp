#pragma once

#include "dialect/dialect.hpp"
#include "dialect/microsoft/profile.hpp"

namespace typein::microsoft {

extern const Arithmetic level_2_arithmetic;
extern const Profile level_2;
extern const Dialect level_2_dialect;

/// Whether a line has one of the words that Level II only reserves.
bool has_disk_word(std::string_view text);
inline constexpr std::string_view needs_disk_basic =
    "it has words of TRS-80 Disk BASIC, which typein lacks, so they give ?L3 ERROR";

/// Above zero if a tokenised file suits Level II better than MBASIC, and below if it suits it worse.
int lead_of_level_2(std::string_view bytes);

}  // namespace typein::microsoft
