// Which of Microsoft's BASICs a file is for.
#pragma once

#include <string_view>

namespace typein::microsoft {

bool owns(std::string_view name, std::string_view bytes);
bool is_prg(std::string_view name, std::string_view bytes);
/// Whether a listing has PRINT @ or SET.
bool draws_on_trs80(std::string_view text);
/// Whether a listing has one of petcat's escapes, or clears or colours the screen as only a C64 does.
bool draws_on_commodore(std::string_view text);

}  // namespace typein::microsoft
