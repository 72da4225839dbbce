#include "tools/program_file.hpp"

#include <utility>

#include "dialect/foreign.hpp"
#include "import/assembler_article.hpp"

namespace typein {

Setup as_dialect(Setup setup, const Dialect& dialect) {
  setup.dialect = dialect.name;
  return setup;
}

TapeImage tape_of(const InputFile& file) {
  return TapeImage::is_tape(file.name, file.bytes) ? TapeImage(file.name, file.bytes) : TapeImage();
}

std::vector<SourceLine> assembler_rows_of(const InputFile& file, bool with_origins) {
  if (file.owner() != nullptr || foreign_format(file.bytes)) return {};
  return find_assembler_rows(file.name, file.text(), with_origins);
}

const std::string& SavedProgram::sound_bytes(const std::string& name) const {
  if (!refused.empty())
    throw FileError(name + ": the machine would not accept its line " + std::to_string(refused[0].number));
  return bytes;
}

SavedProgram save(const Setup& setup, Console& console, std::string name, std::optional<unsigned> start_line,
                  Prose prose) {
  Loader loader(setup, console, prose);
  require_loaded(loader.load(), setup.file->name);
  require_loaded(loader.told(loader.basic().add_lines({})), setup.file->name);
  if (!start_line) start_line = loader.header().start_line;
  if (!start_line) start_line = loader.basic().start_line();
  if (!loader.header().name.empty()) name = loader.header().name;
  if (const std::vector<TapeImage::Program> programs = tape_of(*setup.file).programs(); !programs.empty()) {
    name = programs[0].name;
    if (!start_line) start_line = programs[0].start_line;
  }
  return {&loader.dialect(), loader.basic().saved_program(name, start_line), start_line,
          loader.basic().refused_lines()};
}

void require_loaded(const Outcome& outcome, const std::string& name) {
  if (outcome.kind != Outcome::Kind::Ended) throw FileError(name + ": the program does not load");
}

}  // namespace typein
