#pragma once

#include <memory>

#include "host/storage.hpp"
#include "import/input_file.hpp"

namespace typein {

/// A storage in which the files that came in one container with the program are found too. They hide the
/// folder's files of the same names, but for those that may be changed: its own, or with consent any.
std::unique_ptr<Storage> mount(std::shared_ptr<const InputFile> program, std::unique_ptr<Storage> folder,
                               bool has_consent, Console& console);

}  // namespace typein
