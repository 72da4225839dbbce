#pragma once

namespace typein::web {

/// The folder that a program writes in. The page fills it with what that program left there before.
inline constexpr const char* saved_folder = "/saved";

/// Whether a program has changed any file since the last call.
bool take_folder_change();

}  // namespace typein::web
