#include "support/basic.hpp"

#include <cstdlib>

#include "host/files.hpp"
#include "session/session.hpp"
#include "support/script_console.hpp"

namespace typein::test {
namespace {

Run play(Setup setup, const std::string& keys, const ScratchFolder& folder) {
  ScriptConsole console(keys);
  setup.folder = folder.path();
  setup.rules = {.has_consent = true};
  const Outcome outcome = Session(setup, console).play();
  // The folder's name differs from run to run.
  const std::string prefix = folder.path() / "";
  for (std::size_t at = 0; (at = console.notes.find(prefix)) != std::string::npos;)
    console.notes.erase(at, prefix.size());
  return {console.output, console.notes, outcome.kind};
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "typein-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw FileError("cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(const std::string& name, std::string_view bytes) const {
  replace_file(path_ / name, bytes);
  return path_ / name;
}

Run run(const std::string& dialect, std::string_view listing, const std::string& keys,
        const ScratchFolder& folder) {
  Setup setup;
  setup.dialect = dialect;
  setup.program = folder.write("program.bas", listing);
  return play(setup, keys, folder);
}

std::string output_of(const std::string& dialect, std::string_view listing, const std::string& keys) {
  return run(dialect, listing, keys).output;
}

Run converse(const std::string& dialect, const std::string& keys, const ScratchFolder& folder) {
  Setup setup;
  setup.dialect = dialect;
  return play(setup, keys, folder);
}

}  // namespace typein::test
