// The files that go with a TRS-80's disks, which are recognised but not read.
#pragma once

#include <optional>
#include <string_view>

namespace typein {

/// Such as "a TRS-80 disk image (DMK)". Nothing for any other file.
std::optional<std::string_view> trs80_disk_format(std::string_view name, std::string_view bytes);

}  // namespace typein
