// The host's files, with no rules about who may touch them. Each front end defines these.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace typein {

/// Nothing larger is read, or written by a program.
inline constexpr std::size_t largest_file = std::size_t{16} << 20;

/// Throws FileError.
std::string read_file(const std::filesystem::path& path);
/// Replaces a file in one step, so that a failure leaves the old one whole. Throws FileError.
void replace_file(const std::filesystem::path& path, std::string_view bytes);
/// Makes a folder that only its owner can look in, with any that lead to it. A failure shows when it is used.
void make_private_folder(const std::filesystem::path& folder);

/// Whether two paths lead to one ordinary file, or would once it was made.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);
/// Whether standard output or standard error leads to that file.
bool is_standard_stream(const std::filesystem::path& path);

}  // namespace typein
