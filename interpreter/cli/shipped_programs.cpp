#include "cli/shipped_programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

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

std::string shipped_file(const std::string& name, const fs::path& file) {
  std::error_code error;
  // Both places are found from the binary's own, so that an installed tree can be moved.
  const fs::path home = fs::read_symlink("/proc/self/exe", error).parent_path();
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

std::string describe_shipped_programs() {
  std::string text;
  for (const ShippedProgram& program : shipped_programs)
    text += fmt::format("  {:28}{}\n", program.name, program.summary);
  return text;
}

}  // namespace typein
