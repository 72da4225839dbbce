#include "tools/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "dialect/foreign.hpp"
#include "host/files.hpp"
#include "host/quiet_console.hpp"
#include "import/assembler_article.hpp"
#include "import/assembler_listing.hpp"
#include "import/dialect_choice.hpp"
#include "import/text.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;

struct Extension {
  std::string_view name;
  Work work;
};

/// Any other file is told by what it holds.
constexpr std::array extensions{
    Extension{".TRANSCRIPT", Work::Transcript},
    Extension{".ASM", Work::Listing},
    Extension{".HEX", Work::Saved},
    Extension{".IHX", Work::Saved},
    Extension{".BIN", Work::Saved},
    Extension{".SCR", Work::None},
    Extension{".XML", Work::None},
};

/// Whether typein would find a statement in it, in any dialect, or a row of an assembler's listing.
bool has_listing(const std::string& name, std::string_view text) {
  constexpr std::size_t sample_size = std::size_t{256} << 10;
  text = text.substr(0, sample_size);
  QuietConsole console;
  const std::unique_ptr<Storage> storage = open_storage(console);
  const auto has_statement = [](const SourceLine& line) { return std::ranges::any_of(line.text, is_letter); };
  try {
    for (const Dialect& dialect : dialects()) {
      const std::unique_ptr<Interpreter> machine = dialect.switch_on({console, *storage});
      if (std::ranges::any_of(read_listing(name, text, dialect, *machine, Prose::Expect).lines,
                              has_statement))
        return true;
    }
    return is_assemblers_own(split_rows(name, text)) || !find_assembler_rows(name, text).empty();
  } catch (const FileError&) {
    // It is past the limits of any listing.
    return false;
  }
}

}  // namespace

Work work_in(const std::string& path) {
  std::error_code error;
  const std::size_t size = fs::file_size(path, error);
  if (error || size == 0 || size > largest_file) return Work::None;
  const std::string extension = extension_of(path);
  if (const auto* known = std::ranges::find(extensions, extension, &Extension::name);
      known != extensions.end())
    return known->work;
  const std::string bytes = read_file(path);
  if (bytes.starts_with("RIFF") || bytes.starts_with("\x89PNG")) return Work::None;
  if (is_container(path, bytes)) return Work::Container;
  if (owner_of(path, bytes) != nullptr || foreign_format(bytes) || is_intel_hex(bytes)) return Work::Saved;
  const std::string text = ascii_in(bytes);
  if (text.starts_with("typein transcript ")) return Work::Transcript;
  return extension == ".BAS" || has_listing(path, text) ? Work::Listing : Work::None;
}

void refuse_clashes(std::span<const OutputName> outputs, std::vector<std::string> inputs) {
  inputs.emplace_back("/dev/stdin");
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    const auto is_output = [&](const std::string& path) { return is_same_file(path, output->path); };
    // One that is missing is reported as that.
    if (fs::exists(output->path) && std::ranges::any_of(inputs, is_output)) throw OutputClash(*output);
    const auto other = std::ranges::find_if(outputs.begin(), output, is_output, &OutputName::path);
    if (other != output && !is_standard_stream(output->path))
      throw FileError(
          fmt::format("{} and {} cannot both write {}", other->option, output->option, output->path));
  }
}

}  // namespace typein
