#include "cli/shipped_programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;

/// The file is programs/FOLDER/NAME.bas.
struct ShippedProgram {
  std::string_view folder;
  std::string_view name;
  std::string_view summary;
};

constexpr auto shipped_programs = std::to_array<ShippedProgram>({
#include "catalogue.inc"
});

/// What is shipped is found from the binary's own place, so that an installed tree can be moved.
fs::path folder_of_binary() {
  std::error_code error;
  return fs::read_symlink("/proc/self/exe", error).parent_path();
}

std::string shipped_file(const std::string& name, const fs::path& file) {
  std::error_code error;
  const fs::path home = folder_of_binary();
  for (const char* programs : {TYPEIN_BUILD_PROGRAMS, TYPEIN_INSTALLED_PROGRAMS}) {
    const fs::path path = fs::canonical(home / programs / file, error);
    if (!error) return path;
  }
  throw FileError(fmt::format("cannot find {}: the shipped programs are not in {}", name,
                              (home / TYPEIN_INSTALLED_PROGRAMS).lexically_normal().string()));
}

}  // namespace

std::string find_program(const std::string& name) {
  const auto* program = std::ranges::find(shipped_programs, name, &ShippedProgram::name);
  std::error_code error;
  if (program == shipped_programs.end() || fs::is_regular_file(name, error)) return name;
  return shipped_file(name, fs::path(program->folder) / (name + ".bas"));
}

std::string find_errata(const std::string& name) {
  std::error_code error;
  return name != "panks-errata" || fs::is_regular_file(name, error) ? name
                                                                    : shipped_file(name, "panks/errata.bas");
}

std::string find_player() {
  std::vector<fs::path> places{folder_of_binary() / TYPEIN_BUILD_PLAYER,
                               folder_of_binary() / TYPEIN_INSTALLED_PLAYER};
  if (const char* chosen = std::getenv("TYPEIN_PLAYER")) places = {chosen};
  std::error_code error;
  for (const fs::path& place : places) {
    if (fs::is_regular_file(place, error)) return place;
  }
  throw FileError("cannot write a page without player.html; run scripts/web to build it");
}

std::string describe_shipped_programs() {
  std::string text;
  for (const ShippedProgram& program : shipped_programs)
    text += fmt::format("  {:28}{}\n", program.name, program.summary);
  return text;
}

}  // namespace typein
