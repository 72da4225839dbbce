#pragma once

#include "base/memory.hpp"

namespace typein::spectrum {

/// Redraws in typein's font what the original ROM printed on the screen, so that it can be read as text.
void redraw_in_own_font(Memory& memory);

}  // namespace typein::spectrum
