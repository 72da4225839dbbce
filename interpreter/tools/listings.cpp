#include "tools/listings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "dialect/foreign.hpp"
#include "formats/tape_file.hpp"
#include "host/files.hpp"
#include "host/quiet_console.hpp"
#include "import/assembler_article.hpp"
#include "import/dialect_choice.hpp"
#include "import/machine_code.hpp"
#include "import/text.hpp"
#include "machine/spectrum/characters.hpp"
#include "tools/check/check.hpp"
#include "tools/outputs.hpp"

namespace typein {
namespace {

using spectrum::TapeBlock;
using spectrum::TapeHeader;
using Blocks = std::vector<TapeBlock>;

bool is_tape(const std::string& name) { return extension_of(name) == ".TAP" || extension_of(name) == ".TZX"; }

/// The same, with that program, read once for all that look at it.
Setup reading(Setup setup, const std::string& program) {
  setup.program_bytes = read_file(program);
  setup.program = program;
  return setup;
}

std::string_view bytes_of(const Setup& setup) { return setup.program_bytes.value(); }
bool is_text(const Setup& setup) {
  return owner_of(setup.program, bytes_of(setup)) == nullptr && !foreign_format(bytes_of(setup));
}
std::string text_of(const Setup& setup) {
  return decode_text(setup.program, bytes_of(setup), setup.encoding);
}
Blocks blocks_of(const std::string& name) { return read_tape_file(name, read_file(name)).blocks; }

bool starts_program(const TapeBlock& block) {
  const std::optional<TapeHeader> header = TapeHeader::from_block(block);
  return header && header->type == TapeHeader::Type::Program;
}

std::vector<SourceLine> assembler_rows_of(const Setup& setup, bool with_origins = false) {
  return is_text(setup) ? find_assembler_rows(setup.program, text_of(setup), with_origins)
                        : std::vector<SourceLine>{};
}

Setup as_dialect(Setup setup, const Dialect& dialect) {
  setup.dialect = dialect.name;
  return setup;
}

/// What `work(setup, console)` gives. No dialect need fit the listing, if each of the nearest gives the same.
template <class Job, class Same = std::ranges::equal_to>
auto whichever_dialect(const Setup& setup, Console& console, Job work, Same same = {}) {
  try {
    return work(setup, console);
  } catch (const NoDialectFits& dispute) {
    QuietConsole quiet;
    const Setup nearest = as_dialect(setup, *dispute.choices.front());
    for (const Dialect* other : std::span(dispute.choices).subspan(1)) {
      if (!same(work(nearest, quiet), work(as_dialect(setup, *other), quiet))) throw;
    }
    return work(nearest, console);
  }
}

// ---- Programs ----

/// A program in its machine's own format.
struct Saved {
  const Dialect* dialect;
  std::string bytes;
  std::optional<unsigned> start_line;
};

void require_loaded(const Outcome& outcome, const std::string& name) {
  if (outcome.kind != Outcome::Kind::Ended) throw FileError(name + ": the program does not load");
}

std::optional<unsigned> start_line_of(const TapeHeader& header) {
  return header.start < TapeHeader::no_start_line / 2 ? std::optional<unsigned>(header.start) : std::nullopt;
}

/// A tape's first program keeps its own name.
Saved save(const Setup& setup, Console& console, std::string name = {},
           std::optional<unsigned> start_line = {}, Prose prose = Prose::Detect) {
  Loader loader(setup, console, prose);
  require_loaded(loader.load(), setup.program);
  require_loaded(loader.told(loader.basic().add_lines({})), setup.program);
  if (!start_line) start_line = loader.start_line();
  const Blocks blocks = is_tape(setup.program) ? blocks_of(setup.program) : Blocks{};
  if (const auto first = std::ranges::find_if(blocks, starts_program); first != blocks.end()) {
    const TapeHeader header = TapeHeader::from_block(*first).value();
    name = header.name;
    if (!start_line) start_line = start_line_of(header);
  }
  return {&loader.dialect(), loader.basic().saved_program(name, start_line), start_line};
}

/// Each program on a tape, as its header and its data.
std::vector<std::span<const TapeBlock>> programs_in(const Blocks& blocks) {
  std::vector<std::span<const TapeBlock>> programs;
  for (auto block = blocks.begin(); blocks.end() - block >= 2; ++block) {
    if (starts_program(*block)) programs.emplace_back(block, 2);
  }
  return programs;
}

/// `number` counts from 1.
Saved later_program(const Setup& setup, unsigned number) {
  const Blocks blocks = is_tape(setup.program) ? blocks_of(setup.program) : Blocks{};
  const auto programs = programs_in(blocks);
  if (number > programs.size()) throw FileError(fmt::format("{} has no program {}", setup.program, number));
  if (!setup.overlays.empty()) throw FileError("--merge goes over only the first program of a tape");
  const std::span<const TapeBlock> program = programs[number - 1];
  return {find_dialect("sinclair"), write_tap(program),
          start_line_of(TapeHeader::from_block(program[0]).value())};
}

/// What else the tape holds, or nothing.
std::string rest_of_tape(const Blocks& blocks, unsigned listed) {
  const auto programs = programs_in(blocks);
  std::vector<std::string> others;
  for (unsigned number = 1; number <= programs.size(); ++number) {
    const std::string name = TapeHeader::from_block(programs[number - 1][0]).value().name;
    if (number != listed)
      others.push_back(fmt::format("{} \"{}\"", number, spectrum::to_escaped_text(trim_back(name))));
  }
  if (!others.empty()) return fmt::format("--program N lists the tape's others: {}", fmt::join(others, ", "));
  return blocks.size() > 2 ? "left out the tape's code and data" : "";
}

/// One that has the saved program in it.
std::unique_ptr<Interpreter> machine_with(const Saved& saved, const std::string& name,
                                          const Environment& environment) {
  std::unique_ptr<Interpreter> basic = saved.dialect->switch_on(environment);
  require_loaded(basic->load_saved(name, saved.bytes), name);
  require_loaded(basic->add_lines({}), name);
  return basic;
}

bool loads_back(const std::string& text, Interpreter& original, const Dialect& dialect,
                const Environment& environment) {
  const std::unique_ptr<Interpreter> copy = dialect.switch_on(environment);
  return copy->add_lines(read_listing("", text, dialect, *copy).lines).kind == Outcome::Kind::Ended &&
         copy->saved_program("", std::nullopt) == original.saved_program("", std::nullopt);
}

/// With tabs as the blanks that a terminal shows, and with rows cut at `width` unless that is 0.
std::string laid_out(std::string_view text, std::size_t width) {
  constexpr std::size_t tab_width = 8;
  std::string shown;
  std::size_t column = 0;
  for (const char c : text) {
    if (c == '\n' || c == '\r') {
      shown += c, column = 0;
      continue;
    }
    const std::size_t advance = characters_in({&c, 1});
    do {
      if (width != 0 && advance != 0 && column == width) shown += '\n', column = 0;
      shown += c == '\t' ? ' ' : c;
      column += advance;
    } while (c == '\t' && column % tab_width != 0);
  }
  return shown;
}

/// As LIST shows it on a terminal, unless that would read back as other lines.
std::string as_on_terminal(const std::string& text, const Dialect& dialect, Interpreter& basic,
                           Changes& changes) {
  const std::string whole = laid_out(text, 0);
  if (whole != text) changes.add("showed tabs as blanks, which `typein convert` does not");
  const std::string folded = laid_out(text, dialect.list_width);
  const auto lines_of = [&](const std::string& rows) { return read_listing("", rows, dialect, basic).lines; };
  return std::ranges::equal(lines_of(folded), lines_of(whole), {}, &SourceLine::text, &SourceLine::text)
             ? folded
             : whole;
}

// ---- Code ----

/// From the lowest address to the highest, with zeros in the gaps.
Code::Segment as_one_segment(std::span<const Code::Segment> segments) {
  Code::Segment whole{std::ranges::min(segments, {}, &Code::Segment::address).address, {}};
  for (const auto& [address, bytes] : segments) {
    const std::size_t offset = address - whole.address;
    whole.bytes.resize(std::max(whole.bytes.size(), offset + bytes.size()));
    whole.bytes.replace(offset, bytes.size(), bytes);
  }
  return whole;
}

Blocks code_blocks(const std::string& name, const Code& code) {
  const Code::Segment whole = as_one_segment(code.segments);
  const TapeHeader header{TapeHeader::Type::Code, name, static_cast<std::uint16_t>(whole.bytes.size()),
                          whole.address, TapeHeader::no_start_line};
  return {header.block(), TapeBlock::record(TapeBlock::data_flag, whole.bytes)};
}

// ---- Conversion ----

std::string stem_of(const std::string& name) { return std::filesystem::path(name).stem(); }

/// The overlays and the start line are used up by the first program.
Blocks program_blocks(Setup& setup, std::optional<unsigned>& start_line, Console& console,
                      Prose prose = Prose::Detect) {
  const Saved saved =
      save(setup, console, stem_of(setup.program), std::exchange(start_line, std::nullopt), prose);
  setup.overlays.clear();
  return read_tape_file(setup.program, saved.bytes).blocks;
}

Blocks tape_blocks(Setup& setup, std::optional<unsigned>& start_line, Console& console) {
  const std::string& name = setup.program;
  if (is_tape(name)) {
    TapeFile tape = read_tape_file(name, read_file(name));
    for (const std::string& warning : tape.warnings) console.note(warning);
    const auto first = std::ranges::find_if(tape.blocks, starts_program);
    if (tape.blocks.end() - first >= 2 && (start_line || !setup.overlays.empty())) {
      std::ranges::copy(program_blocks(setup, start_line, console), first);
    }
    return tape.blocks;
  }
  if (holds_only_code(name, setup.encoding))
    return code_blocks(stem_of(name), read_code(name, setup.encoding, console));
  setup.program_bytes = read_file(name);
  if (assembler_rows_of(setup).empty()) return program_blocks(setup, start_line, console);
  Blocks blocks;
  try {
    blocks = program_blocks(setup, start_line, console, Prose::Expect);
  } catch (const NoProgram&) {
    // The article has only the code.
  }
  std::ranges::copy(code_blocks(stem_of(name), read_article_code(name, text_of(setup), console)),
                    std::back_inserter(blocks));
  return blocks;
}

Blocks to_tape(Conversion conversion, Setup setup, Console& console) {
  if (!setup.dialect.empty() && setup.dialect != "sinclair")
    throw FileError("a tape holds only Sinclair programs");
  setup.dialect = "sinclair";
  Blocks blocks;
  for (const std::string& input : conversion.inputs) {
    setup.program = input;
    setup.program_bytes.reset();
    std::ranges::copy(tape_blocks(setup, conversion.start_line, console), std::back_inserter(blocks));
  }
  if (conversion.start_line || !setup.overlays.empty()) throw FileError("--start and --merge need a program");
  return blocks;
}

std::vector<Code::Segment> segments_of(const Conversion& conversion, const Setup& setup, Console& console) {
  if (conversion.start_line || !setup.overlays.empty()) throw FileError("--start and --merge need a program");
  std::vector<Code::Segment> segments;
  for (const std::string& input : conversion.inputs) {
    std::ranges::copy(read_code(input, setup.encoding, console).segments, std::back_inserter(segments));
  }
  return segments;
}

/// What a conversion makes is replaced, so that makefiles work. What may be a person's only copy is not.
void spare_existing_output(const Conversion& conversion, Setup setup, bool writes_text) {
  setup.code = conversion.inputs;
  refuse_clashes(std::array{OutputName{"convert", conversion.output}}, setup.inputs());
  if (is_standard_stream(conversion.output)) return;
  const Work work = work_in(conversion.output);
  if (work == Work::Transcript)
    throw FileError("convert would replace " + conversion.output + ", which is a transcript");
  // As from `typein convert *.prg`.
  const bool is_mere_copy = conversion.inputs.size() == 1 && setup.overlays.empty() &&
                            extension_of(conversion.inputs[0]) == ".PRG" &&
                            extension_of(conversion.output) == ".PRG";
  if (!conversion.force && (work == Work::Listing || (work == Work::Saved && (writes_text || is_mere_copy))))
    throw FileError("convert would replace " + conversion.output +
                    ", which is a program; --force allows that");
}

std::string to_tokenised(const Setup& setup, const std::string& output, Console& console) {
  const Saved saved = save(setup, console, stem_of(output));
  if (owner_of(output, saved.bytes) == nullptr) {
    console.note(
        output +
        ": note: it loads back only under a name that ends in .tap for Sinclair, or .prg for Commodore");
  }
  return saved.bytes;
}

// ---- Checking ----

std::vector<Diagnostic> check_as_chosen(const Setup& setup, Console& console, Prose prose) {
  Loader loader(setup, console, prose);
  const std::vector<SourceLine> lines = loader.read_lines(true);
  std::vector<Diagnostic> findings = check_program(loader.dialect(), lines);
  // NEXTT is sound after FOR T. It is a slip only if it leads to trouble.
  return loader.reading().chosen_by_slip && !findings.empty() ? check_program(dialects().front(), lines)
                                                              : findings;
}

/// That no dialect fits is one more finding, since a slip may be the cause.
std::vector<Diagnostic> check_basic(const Setup& setup, Console& console, Prose prose) {
  try {
    return check_as_chosen(setup, console, prose);
  } catch (const NoDialectFits& dispute) {
    const Dialect& nearest = *dispute.choices.front();
    console.note(fmt::format("{}: note: checked it as {}, which comes nearest", setup.program, nearest.name));
    std::vector<Diagnostic> findings = check_as_chosen(as_dialect(setup, nearest), console, prose);
    findings.insert(findings.begin(), dispute.finding);
    return findings;
  }
}

// ---- Listing ----

std::string listing_of(const Setup& setup, Console& console, Layout layout, unsigned program) {
  const Saved saved = program == 1 ? save(setup, console) : later_program(setup, program);
  const std::unique_ptr<Storage> storage = open_storage(console);
  const Environment environment{console, *storage};
  const std::unique_ptr<Interpreter> basic = machine_with(saved, setup.program, environment);
  const std::vector<NumberedLine> lines = basic->listing();

  std::string text;
  if (!lines.empty() && saved.start_line > lines.front().number)
    text = "Auto " + std::to_string(*saved.start_line) + '\n';
  for (const NumberedLine& line : lines) {
    for (const char c : line.source.text)
      text += c == '\n' ? std::string_view("\n\r") : std::string_view(&c, 1);
    text += '\n';
  }

  Changes changes;
  const std::string rest = is_tape(setup.program) ? rest_of_tape(blocks_of(setup.program), program) : "";
  if (!rest.empty()) changes.add(rest);
  if (!loads_back(text, *basic, *saved.dialect, environment)) {
    changes.add(
        "the text does not load back to quite the same bytes: a listing leaves out variables, rounds numbers "
        "and spaces out keywords");
  }
  if (layout == Layout::Terminal && saved.dialect->list_width != 0)
    text = as_on_terminal(text, *saved.dialect, *basic, changes);
  if (const std::string note = changes.note(setup.program); !note.empty()) console.note(note);
  return text;
}

std::vector<SourceLine> lines_in_article(const Setup& setup, Console& console) {
  return latest_lines(Loader(setup, console, Prose::Expect).read_lines(false));
}

}  // namespace

bool holds_only_code(const std::string& argument, const std::string& encoding) {
  const std::string extension = extension_of(argument);
  if (extension.starts_with(".BIN") || extension == ".HEX" || extension == ".ASM") return true;
  if (extension != ".LST") return false;
  // What LIST prints is often given that extension too.
  const std::string text = decode_text(argument, read_file(argument), encoding);
  const std::vector<SourceLine> rows = split_rows(argument, text);
  const auto has_hex_column = [](const SourceLine& row) {
    const std::string_view rest = trim_front(trim_front(trim_front(row.text), "0123456789"));
    const std::size_t digits = rest.substr(0, rest.find_first_not_of("0123456789ABCDEFabcdef")).size();
    return digits > 0 && digits % 2 == 0 && rest.substr(digits).find_first_of(" \t") == 0;
  };
  return 2 * std::ranges::count_if(rows, has_hex_column) > std::ssize(rows);
}

std::string list_program(const Setup& request, Console& console, Layout layout, unsigned program) {
  return whichever_dialect(
      reading(request, request.program), console,
      [&](const Setup& setup, Console& told) { return listing_of(setup, told, layout, program); });
}

Extract extract_listings(const Setup& request, Console& console) {
  const Setup setup = reading(request, request.program);
  Extract extract{{}, assembler_rows_of(setup)};
  try {
    extract.program =
        whichever_dialect(setup, console, lines_in_article, [](const auto& first, const auto& second) {
          return std::ranges::equal(first, second, {}, &SourceLine::text, &SourceLine::text);
        });
  } catch (const NoProgram&) {
    if (extract.assembler.empty()) throw FileError(setup.program + ": found no listing in it");
    console.note(setup.program + ": note: took the assembler listing, and left out the rest");
  }
  for (SourceLine& line : extract.program) line.text = trim_front(line.text);
  return extract;
}

std::vector<Diagnostic> check_file(const Setup& request, Console& console) {
  const std::string& name = request.program;
  const bool is_code = holds_only_code(name, request.encoding);
  if (is_code && extension_of(name) != ".LST") {
    read_code(name, request.encoding, console);  // Bare bytes have no mnemonics to disagree with.
    return {};
  }
  const Setup setup = reading(request, name);
  if (is_code) return check_assembler_listing(name, split_rows(name, text_of(setup)));

  std::vector<Diagnostic> findings;
  const std::vector<SourceLine> rows = assembler_rows_of(setup, true);
  try {
    findings = check_basic(setup, console, rows.empty() ? Prose::Detect : Prose::Expect);
  } catch (const NoProgram&) {
    if (rows.empty()) throw;
  }
  if (!rows.empty()) std::ranges::move(check_assembler_listing(name, rows), std::back_inserter(findings));
  return findings;
}

std::string convert(const Conversion& conversion, Setup setup, Console& console) {
  const std::string kind = extension_of(conversion.output);
  const bool names_text = kind == ".BAS" || kind == ".TXT" || kind == ".ASC" || kind == ".LST";
  spare_existing_output(conversion, setup, names_text && !conversion.tokenised);
  if (kind == ".TAP") return write_tap(to_tape(conversion, std::move(setup), console));
  if (kind == ".TZX") return write_tzx(to_tape(conversion, std::move(setup), console));
  if (kind == ".HEX") return write_intel_hex(segments_of(conversion, setup, console));
  if (kind == ".BIN") return as_one_segment(segments_of(conversion, setup, console)).bytes;

  const bool tokenised = conversion.tokenised || kind == ".PRG";
  if (!tokenised && !names_text) {
    throw FileError(conversion.output +
                    ": the name must end in .bas, .txt, .tap, .tzx, .prg, .hex or .bin, or give --tokenised");
  }
  if (conversion.start_line) throw FileError("--start needs a tape to write");
  if (kind == ".PRG" && setup.dialect.empty()) setup.dialect = "cbm";
  setup.program = conversion.inputs.front();
  setup.overlays.insert(setup.overlays.begin(), conversion.inputs.begin() + 1, conversion.inputs.end());
  return tokenised ? to_tokenised(setup, conversion.output, console)
                   : list_program(setup, console, Layout::File);
}

}  // namespace typein
