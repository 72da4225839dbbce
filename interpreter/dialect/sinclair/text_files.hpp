// LOAD, MERGE, VERIFY and SAVE of a listing, which the original could not do.
#pragma once

#include <string>
#include <vector>

#include "dialect/sinclair/runtime.hpp"

namespace typein::sinclair {

/// Whether it is for a program whose name ends in .bas.
bool names_text(const TapeRequest& request);

/// The program as if it had been typed in and saved under that name. Throws FileError.
std::vector<spectrum::TapeBlock> read_text_file(Runtime& basic, const Storage::Path& path,
                                                const std::string& name);
/// Lines that came from a text stay as they were written, and the comments of that file keep their places.
void save_text_file(Runtime& basic, const Storage::Path& path, std::optional<unsigned> start_line);

}  // namespace typein::sinclair
