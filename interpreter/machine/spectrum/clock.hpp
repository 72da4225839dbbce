#pragma once

#include "machine/zx/clock.hpp"

namespace typein::spectrum {

using zx::Clock;

inline constexpr Clock::Rate clock_rate{.kilohertz = 3'500, .frame_length = 69'888};

}  // namespace typein::spectrum
