// Files as a machine takes them: out of their archives, but with disks and tapes whole.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/input_file.hpp"

namespace typein {

/// The files in an archive and in those inside it, or else just the one. Throws FileError.
std::vector<Member> files_in(const std::string& path);

/// Whether it is a tape, and no snapshot.
bool is_recording(const Member& file);

/// The number that --program would take for a program on a disk or a tape, if it is there.
std::optional<unsigned> number_on(const Member& medium, const InputFile& program);

}  // namespace typein
