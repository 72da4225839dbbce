#pragma once

#include <optional>
#include <string>

#include "host/files.hpp"

namespace typein::test {

/// The full path of a file in the repository.
inline std::string project_path(const std::string& relative) { return TYPEIN_SOURCE_DIR "/" + relative; }

/// The full path of a file in ../shared, which holds material that is not ours to ship. When it is absent,
/// this gives nothing and the calling test counts as skipped; with CI=true the test fails instead.
std::optional<std::string> shared_path(const std::string& relative);

}  // namespace typein::test
