#include "import/loader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "host/files.hpp"
#include "import/advice.hpp"
#include "import/machine_code.hpp"
#include "import/mounted_storage.hpp"
#include "import/text.hpp"

namespace typein {
namespace {

using Kind = Outcome::Kind;

}  // namespace

std::vector<std::string> Setup::inputs() const {
  std::vector<std::string> files = overlays;
  files.insert(files.end(), roms.begin(), roms.end());
  if (!program.empty()) files.push_back(program);
  // A file's own name may have an @ in it.
  for (const std::string& argument : code)
    files.insert(files.end(), {argument, argument.substr(0, argument.rfind('@'))});
  return files;
}

Setup opened(Setup setup, Console& console) {
  if (setup.file) return setup;
  InputFile file =
      setup.program.empty() ? InputFile{} : open_input(setup.program, setup.encoding, setup.program_number);
  if (!file.containers.empty() && !file.others.empty())
    console.note(visible(fmt::format("{}: note: took {}; {}", setup.program, file.name, file.others)));
  setup.file = std::make_shared<const InputFile>(std::move(file));
  return setup;
}

Loader::Loader(Setup setup, Console& console, Prose prose)
    : setup_(opened(std::move(setup), console)),
      console_(console),
      storage_(mount(setup_.file, open_storage(console, setup_.folder, setup_.program, setup_.rules),
                     setup_.rules.has_consent, console)),
      reading_(read_program(*setup_.file, setup_.dialect, environment(), prose)) {
  fit_hardware();
}

Environment Loader::environment() {
  return {console_,
          *storage_,
          setup_.seed,
          setup_.uptime,
          setup_.watching,
          [this](const std::string& name, std::string bytes) {
            return read_text({name, std::move(bytes), setup_.encoding});
          }};
}

ProgramText Loader::read_text(const InputFile& file) {
  const Reading reading = read_program(file, std::string(dialect().name), environment(), Prose::Detect);
  if (!reading.listing) throw FileError(file.name + " is not a listing");
  const Listing& listing = announced(file.name, *reading.listing);
  return {listing.lines, listing.header};
}

// It was named for the machine that the run starts on.
void Loader::fit_hardware() {
  if (reading_.dialect != first_dialect_) return;
  for (const std::string& rom : setup_.roms) basic().fit_rom(rom, read_file(rom));
  if (setup_.terminal.empty()) return;
  if (std::ranges::count(dialect().terminals, setup_.terminal) == 0) {
    throw FileError(
        fmt::format("--terminal does not apply to the dialect {}, whose machine has a screen of its own",
                    dialect().name));
  }
  basic().choose_terminal(setup_.terminal);
}

Outcome Loader::told(Outcome outcome) {
  if (!outcome.diagnostic) return outcome;
  Diagnostic news = *outcome.diagnostic;
  // The machine's own words come first, and typein may have added to them.
  constexpr std::string_view separator = ": ";
  const std::string said = news.message.substr(0, news.message.find(separator));
  if (console_.has_just_shown(said)) news.message.erase(0, said.size() + separator.size());
  if (news.line || !news.message.empty()) console_.note(to_text(news));
  return outcome;
}

Listing Loader::read_overlay(const std::string& name) {
  const InputFile file = open_input(name, setup_.encoding);
  if ((total_bytes_ += file.bytes.size()) > largest_file)
    throw FileError(name + ": with it, the program and its overlays are larger than 16 MiB");
  Listing listing = typein::read_overlay(file, reading_);
  if ((total_lines_ += listing.lines.size() + listing.left_out.size()) > most_text_lines)
    throw FileError(fmt::format("{}: with it, the program and its overlays have more than {} lines", name,
                                most_text_lines));
  return listing;
}

const Listing& Loader::announced(const std::string& name, const Listing& listing) {
  const std::string note = listing.changes.note(name);
  if (const std::optional<std::string> why = listing.why_no_program()) throw NoProgram(name + ": " + *why);
  if (!note.empty()) console_.note(note);
  return listing;
}

std::vector<SourceLine> Loader::read_lines(bool with_left_out) {
  std::vector<SourceLine> lines;
  const auto add = [&](const Listing& listing) {
    // First, so that any version that parses replaces them.
    if (with_left_out) lines.insert(lines.begin(), listing.left_out.begin(), listing.left_out.end());
    lines.insert(lines.end(), listing.lines.begin(), listing.lines.end());
  };
  if (reading_.listing) {
    add(announced(setup_.file->name, *reading_.listing));
  } else {
    Outcome outcome = basic().load_saved(setup_.file->name, setup_.file->bytes);
    if (outcome.kind == Kind::Ended) outcome = basic().add_lines({});
    if (told(outcome).kind != Kind::Ended) throw FileError(setup_.file->name + ": its program does not load");
    for (NumberedLine& line : basic().listing()) lines.push_back(std::move(line.source));
  }
  for (const std::string& overlay : setup_.overlays) add(announced(overlay, read_overlay(overlay)));
  return lines;
}

void Loader::load_code(const std::string& argument) {
  Code code = read_code(argument, setup_.encoding, console_);
  for (const Code::Segment& segment : code.segments) basic().place(segment.address, segment.bytes);
  labels_.merge(code.labels);
}

Outcome Loader::load() {
  // Its rows start with numbers too.
  if (reading_.listing && extension_of(setup_.file->name) == ".LST" && holds_only_code(*setup_.file))
    throw NoProgram(setup_.file->name + " is an assembler's listing, and no BASIC program; --load takes it");
  Outcome outcome;
  if (reading_.listing) {
    outcome = basic().add_lines(announced(setup_.file->name, *reading_.listing).lines);
  } else if (!setup_.program.empty()) {
    outcome = basic().load_saved(setup_.file->name, setup_.file->bytes);
  }
  for (const std::string& overlay : setup_.overlays) {
    if (outcome.kind == Kind::Ended)
      outcome = basic().add_lines(announced(overlay, read_overlay(overlay)).lines);
  }
  if (outcome.kind == Kind::Ended) outcome = basic().add_variables(header().variables);
  for (const std::string& argument : setup_.code) load_code(argument);
  return told(outcome);
}

Outcome Loader::run() {
  const auto [name, start, variables] = header();
  if (const auto advice = reading_.listing ? advice_on_errata(setup_, reading_.listing->lines) : std::nullopt)
    console_.note(*advice);
  Outcome outcome = told(
      start ? basic().enter((variables.empty() ? "RUN " : "GOTO ") + std::to_string(*start)) : basic().run());
  if (outcome.missing_code) console_.note(advice_on_missing_code(setup_, *storage_, *outcome.missing_code));
  return outcome;
}

void Loader::switch_to(const Dialect& dialect) {
  reading_ = {&dialect, dialect.switch_on(environment())};
  labels_.clear();
  fit_hardware();
}

int exit_status(const Outcome& outcome) {
  switch (outcome.kind) {
    case Kind::Failed: return outcome.blames_file ? bad_usage_status : 1;
    case Kind::InputEnded: return 3;
    case Kind::TimedOut: return 4;
    case Kind::Interrupted: return 130;
    default: return 0;
  }
}

}  // namespace typein
