// Which existing files the options that write one may replace.
#pragma once

#include <filesystem>
#include <span>

#include "tools/outputs.hpp"

namespace typein {

/// Throws FileError for an output that would replace a program or a transcript, unless the same option wrote
/// that file. Only --record replaces any transcript.
void refuse_to_replace_work(std::span<const OutputName> outputs, const std::filesystem::path& state_folder);
/// Notes those that have been written and could pass for such work, as an LLIST on paper does.
void remember_outputs(std::span<const OutputName> outputs, const std::filesystem::path& state_folder);

}  // namespace typein
