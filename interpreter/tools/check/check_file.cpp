#include "tools/check/check_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "import/machine_code.hpp"
#include "import/text.hpp"
#include "tools/program_file.hpp"

namespace typein {
namespace {

std::vector<Diagnostic> check_as_chosen(const Setup& setup, Console& console, Prose prose) {
  Loader loader(setup, console, prose);
  const std::vector<SourceLine> lines = loader.read_lines(true);
  const ProgramHeader header = loader.header();
  const bool has_variables = loader.reading().listing ? header.start_line && !header.variables.empty()
                                                      : loader.dialect().saves_variables;
  std::vector<Diagnostic> findings = check_program(loader.dialect(), lines, has_variables);
  // NEXTT is sound after FOR T. It is a slip only if it leads to trouble.
  return loader.reading().chosen_by_slip && !findings.empty()
             ? check_program(dialects().front(), lines, false)
             : findings;
}

/// That no dialect fits is one more finding, since a slip may be the cause.
std::vector<Diagnostic> check_basic(const Setup& setup, Console& console, Prose prose) {
  try {
    return check_as_chosen(setup, console, prose);
  } catch (const NoDialectFits& dispute) {
    const Dialect& nearest = *dispute.choices.front();
    console.note(
        fmt::format("{}: note: checked it as {}, which comes nearest", setup.file->name, nearest.name));
    std::vector<Diagnostic> findings = check_as_chosen(as_dialect(setup, nearest), console, prose);
    findings.insert(findings.begin(), dispute.finding);
    return findings;
  }
}

}  // namespace

std::vector<Diagnostic> check_file(const Setup& request, Console& console) {
  // Bare bytes have no mnemonics to disagree with, and need only be readable.
  if (names_address(request.program)) {
    read_code(request.program, request.encoding, console);
    return {};
  }
  const Setup setup = opened(request, console);
  const InputFile& file = *setup.file;
  const std::string& name = file.name;
  if (holds_only_code(file)) {
    if (extension_of(name) == ".LST")
      return check_assembler_listing(name, split_rows(name, file.text()), console);
    read_code(file, console);
    return {};
  }

  std::vector<Diagnostic> findings;
  const std::vector<SourceLine> rows = assembler_rows_of(file, true);
  try {
    findings = check_basic(setup, console, rows.empty() ? Prose::Detect : Prose::Expect);
  } catch (const NoProgram&) {
    if (rows.empty()) throw;
  }
  if (!rows.empty())
    std::ranges::move(check_assembler_listing(name, rows, console), std::back_inserter(findings));
  return findings;
}

}  // namespace typein
