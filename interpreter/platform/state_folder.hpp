#pragma once

#include <cstdlib>
#include <filesystem>

namespace typein {

/// Where typein keeps what it remembers from run to run. Empty if there is no such place.
inline std::filesystem::path state_folder() {
  const char* const state = std::getenv("XDG_STATE_HOME");
  const char* const home = std::getenv("HOME");
  if (state != nullptr && *state == '/') return std::filesystem::path(state) / "typein";
  return home != nullptr && *home != 0 ? std::filesystem::path(home) / ".local/state/typein" : "";
}

}  // namespace typein
