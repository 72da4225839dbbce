#include "tools/program_file.hpp"

#include <utility>

#include "dialect/foreign.hpp"
#include "host/files.hpp"
#include "import/assembler_article.hpp"
#include "import/text.hpp"

namespace typein {

Setup with_program_read(Setup setup) {
  setup.program_bytes = read_file(setup.program);
  return setup;
}

Setup as_dialect(Setup setup, const Dialect& dialect) {
  setup.dialect = dialect.name;
  return setup;
}

std::string text_of(const Setup& setup) {
  return decode_text(setup.program, setup.program_bytes.value(), setup.encoding);
}

TapeImage tape_of(const Setup& setup) {
  return TapeImage::is_named(setup.program) ? TapeImage(setup.program, setup.program_bytes.value())
                                            : TapeImage();
}

std::vector<SourceLine> assembler_rows_of(const Setup& setup, bool with_origins) {
  const std::string& bytes = setup.program_bytes.value();
  if (owner_of(setup.program, bytes) != nullptr || foreign_format(bytes)) return {};
  return find_assembler_rows(setup.program, text_of(setup), with_origins);
}

SavedProgram save(const Setup& setup, Console& console, std::string name, std::optional<unsigned> start_line,
                  Prose prose) {
  Loader loader(setup, console, prose);
  require_loaded(loader.load(), setup.program);
  require_loaded(loader.told(loader.basic().add_lines({})), setup.program);
  if (!start_line) start_line = loader.start_line();
  if (const std::vector<TapeImage::Program> programs = tape_of(setup).programs(); !programs.empty()) {
    name = programs[0].name;
    if (!start_line) start_line = programs[0].start_line;
  }
  return {&loader.dialect(), loader.basic().saved_program(name, start_line), start_line};
}

void require_loaded(const Outcome& outcome, const std::string& name) {
  if (outcome.kind != Outcome::Kind::Ended) throw FileError(name + ": the program does not load");
}

}  // namespace typein
