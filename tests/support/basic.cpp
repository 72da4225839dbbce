#include "support/basic.hpp"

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
  const std::string prefix = folder.path() + '/';
  for (std::size_t at = 0; (at = console.notes.find(prefix)) != std::string::npos;)
    console.notes.erase(at, prefix.size());
  return {console.output, console.notes, outcome.kind};
}

}  // namespace

std::string write_file(const ScratchFolder& folder, const std::string& name, std::string_view bytes) {
  std::string path = folder.path() + '/' + name;
  replace_file(path, bytes);
  return path;
}

Run run(const std::string& dialect, std::string_view listing, const std::string& keys,
        const ScratchFolder& folder) {
  Setup setup;
  setup.dialect = dialect;
  setup.program = write_file(folder, "program.bas", listing);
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
