#include "tools/convert.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "host/files.hpp"
#include "host/quiet_console.hpp"
#include "import/machine_code.hpp"
#include "tools/list.hpp"
#include "tools/outputs.hpp"
#include "tools/page/page.hpp"

namespace typein {
namespace {

/// Whether one dialect's files are also another's.
bool can_hold(const Dialect& dialect, std::string_view other) {
  return other == dialect.name || (dialect.larger != nullptr && other == dialect.larger->name);
}

std::string stem_of(const std::string& name) { return std::filesystem::path(name).stem(); }

/// Opens an input for an output that only one dialect has. Unless that was named, a listing must not be meant
/// for another.
Setup opened_as(const Dialect& dialect, Setup setup, Console& console) {
  setup.file = nullptr;
  setup = opened(std::move(setup), console);
  if (!setup.dialect.empty() || setup.file->owner() != nullptr || holds_only_code(*setup.file))
    return as_dialect(setup, dialect);
  QuietConsole quiet;
  try {
    const Loader loader(setup, quiet);
    if (loader.reading().has_sign && !can_hold(dialect, loader.dialect().name)) {
      throw FileError(fmt::format("{} is for {}, as {}; to convert it all the same, give --dialect {}",
                                  setup.file->name, loader.dialect().title, loader.reading().reason,
                                  dialect.name));
    }
  } catch (const NoDialectFits&) {
    // The output settles it.
  }
  return as_dialect(setup, dialect);
}

/// The overlays, the start line and --program are used up by the first program.
TapeImage program_tape(Setup& setup, std::optional<unsigned>& start_line, Console& console,
                       Prose prose = Prose::Detect) {
  const SavedProgram saved =
      save(setup, console, stem_of(setup.file->name), std::exchange(start_line, std::nullopt), prose);
  setup.overlays.clear();
  return {setup.file->name, saved.sound_bytes(setup.file->name)};
}

/// What one input adds to a tape.
TapeImage as_tape(const Dialect& dialect, Setup& setup, std::optional<unsigned>& start_line,
                  Console& console) {
  TapeImage tape;
  const auto add_code = [&](const std::string& name, const Code& code) {
    const std::vector<Code::Segment> parts = joined_for_tape(blocks_of(code));
    for (const Code::Segment& part : parts) tape.add(code_blocks(stem_of(name), part));
    if (parts.size() > 1)
      console.note(fmt::format("{}: note: it has gaps, so it makes {} CODE files", name, parts.size()));
    return tape;
  };
  if (names_address(setup.program))
    return add_code(setup.program, read_code(setup.program, setup.encoding, console));
  setup = opened_as(dialect, setup, console);
  setup.program_number = 1;
  const InputFile& file = *setup.file;
  if (holds_only_code(file)) return add_code(file.name, read_code(file, console));
  if (TapeImage::is_tape(file.name, file.bytes)) {
    tape = tape_of(file);
    for (const std::string& warning : tape.warnings()) console.note(warning);
    if ((start_line || !setup.overlays.empty()) && !tape.programs().empty())
      tape.replace_first_program(program_tape(setup, start_line, console));
    return tape;
  }
  if (assembler_rows_of(file).empty()) return program_tape(setup, start_line, console);
  try {
    tape = program_tape(setup, start_line, console, Prose::Expect);
  } catch (const NoProgram&) {
    // The article has only the code.
  }
  return add_code(file.name, read_article_code(file.name, file.text(), console));
}

std::string to_tape(Conversion conversion, Setup setup, Console& console) {
  const Dialect& dialect = *owner_of(conversion.output, {});
  const std::string named = setup.dialect;
  if (!named.empty() && named != dialect.name)
    throw FileError(std::string(TapeImage::refusal_of_other_dialects));
  TapeImage tape;
  for (const std::string& input : conversion.inputs) {
    setup.program = input;
    setup.dialect = named;
    tape.add(as_tape(dialect, setup, conversion.start_line, console));
  }
  if (conversion.start_line || !setup.overlays.empty()) throw FileError("--start and --merge need a program");
  return tape.bytes_for(conversion.output);
}

/// The dialect that writes such a container, or null.
const Dialect* packer_of(const std::string& output) {
  const std::string extension = extension_of(output);
  const auto found = std::ranges::find_if(dialects(), [&](const Dialect& dialect) {
    return !extension.empty() && is_listed(extension, ' ' + std::string(dialect.packed_extensions) + ' ');
  });
  return found == dialects().end() ? nullptr : &*found;
}

/// Whether the first input is a program of that dialect.
bool starts_with_program_of(const Dialect& dialect, const Conversion& conversion, Setup setup) {
  setup.program = conversion.inputs.front();
  // A pipe cannot be read twice.
  if (!setup.dialect.empty() || is_standard_stream(setup.program)) return setup.dialect == dialect.name;
  QuietConsole quiet;
  try {
    return &Loader(setup, quiet).dialect() == &dialect;
  } catch (const FileError&) {
    return false;
  }
}

/// Whether the input is machine code that a program of that dialect can hold.
bool is_code_for(const Dialect* dialect, const std::string& input, const Setup& setup) {
  return dialect != nullptr && dialect->saves_code && !is_standard_stream(input) &&
         (names_address(input) || holds_only_code(open_input(input, setup.encoding)));
}

/// The inputs after the first are overlays, or code if the program can hold that.
void add_further_inputs(const Conversion& conversion, const Dialect* owner, Setup& setup) {
  std::vector<std::string> overlays;
  for (const std::string& input : std::span(conversion.inputs).subspan(1))
    (is_code_for(owner, input, setup) ? setup.code : overlays).push_back(input);
  setup.overlays.insert(setup.overlays.begin(), overlays.begin(), overlays.end());
}

/// Each input is a program of its own, or code for the one before it. The overlays, the start line and
/// --program are used up by the first.
std::string to_container(const Conversion& conversion, const Dialect& dialect, Setup setup,
                         Console& console) {
  if (!setup.dialect.empty() && !can_hold(dialect, setup.dialect))
    throw FileError(conversion.output + " can hold only programs of " + std::string(dialect.title));
  std::vector<Member> programs;
  std::optional<unsigned> start_line = conversion.start_line;
  for (auto next = conversion.inputs.begin(); next != conversion.inputs.end();) {
    const std::string& input = setup.program = *next++;
    const auto code_end = std::find_if_not(next, conversion.inputs.end(), [&](const std::string& each) {
      return is_code_for(&dialect, each, setup);
    });
    setup.code.assign(next, code_end);
    next = code_end;
    const Setup one = opened_as(dialect, setup, console);
    if (const std::size_t files = one.file->members.size(); files > 1)
      console.note(fmt::format("{}: note: wrote only one of its {} files", input, files));
    programs.push_back(
        {stem_of(one.file->name),
         save(one, console, "", std::exchange(start_line, std::nullopt)).sound_bytes(one.file->name)});
    setup.overlays.clear();
    setup.program_number = 1;
  }
  return dialect.pack(extension_of(conversion.output), programs);
}

std::vector<Code::Segment> segments_of(const Conversion& conversion, const Setup& setup, Console& console) {
  if (conversion.start_line || !setup.overlays.empty()) throw FileError("--start and --merge need a program");
  std::vector<Code::Segment> segments;
  for (unsigned number = setup.program_number; const std::string& input : conversion.inputs) {
    const Code code = read_code(input, setup.encoding, console, std::exchange(number, 1));
    std::ranges::copy(code.segments, std::back_inserter(segments));
  }
  return segments;
}

std::string to_page(const Conversion& conversion, Setup setup, Console& console) {
  if (conversion.start_line) throw FileError("--start needs a tape to write");
  if (conversion.tokenised) throw FileError("--tokenised does not apply to a page");
  setup.program = conversion.inputs.front();
  const auto further = std::span(conversion.inputs).subspan(1);
  return fill_player(conversion.player,
                     gather_game(std::move(setup), further, conversion.data_files, console));
}

bool is_anothers_page(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  return !error && size > 0 && (size > largest_file || !is_written_page(read_file(path)));
}

/// What a conversion makes is replaced, so that makefiles work. What may be a person's only copy is not.
void spare_existing_output(const Conversion& conversion, Setup setup, bool writes_text) {
  setup.code = conversion.inputs;
  refuse_clashes(std::array{OutputName{"convert", conversion.output}}, setup.inputs());
  if (is_standard_stream(conversion.output)) return;
  if (is_named_as_page(conversion.output)) {
    if (conversion.force || !is_anothers_page(conversion.output)) return;
    throw FileError("convert would replace " + conversion.output +
                    ", which is a page that it did not write; --force allows that");
  }
  const Work work = work_in(conversion.output);
  if (work == Work::Transcript)
    throw FileError("convert would replace " + conversion.output + ", which is a transcript");
  // A disk may hold much that is nowhere else.
  if (!conversion.force && work == Work::Container)
    throw FileError("convert would replace " + conversion.output +
                    " and all the files in it; --force allows that");
  // As from `typein convert *.prg`.
  const bool is_mere_copy = conversion.inputs.size() == 1 && setup.overlays.empty() &&
                            extension_of(conversion.inputs[0]) == extension_of(conversion.output) &&
                            owner_of(conversion.output, {}) != nullptr &&
                            !TapeImage::is_named(conversion.output);
  if (!conversion.force && (work == Work::Listing || (work == Work::Saved && (writes_text || is_mere_copy))))
    throw FileError("convert would replace " + conversion.output +
                    ", which is a program; --force allows that");
}

}  // namespace

std::string convert(const Conversion& conversion, Setup setup, Console& console) {
  const std::string kind = extension_of(conversion.output);
  const bool names_text = kind == ".BAS" || kind == ".TXT" || kind == ".ASC" || kind == ".LST";
  spare_existing_output(conversion, setup, names_text && !conversion.tokenised);
  if (is_named_as_page(conversion.output)) return to_page(conversion, std::move(setup), console);
  const Dialect* const packer = packer_of(conversion.output);
  // One kind of file may hold the tapes of two machines.
  if (TapeImage::is_named(conversion.output) &&
      (packer == nullptr || !starts_with_program_of(*packer, conversion, setup)))
    return to_tape(conversion, std::move(setup), console);
  if (kind == ".HEX" || kind == ".IHX") return write_intel_hex(segments_of(conversion, setup, console));
  if (kind == ".BIN") return as_one_segment(segments_of(conversion, setup, console)).bytes;

  if (TapeImage::is_snapshot(conversion.output, {}))
    throw FileError(conversion.output +
                    ": typein reads snapshots, but does not write them; use .tap or .tzx");
  const Dialect* const owner = packer != nullptr ? packer : owner_of(conversion.output, {});
  const bool tokenised = conversion.tokenised || owner != nullptr;
  if (!tokenised && !names_text) {
    throw FileError(
        conversion.output +
        ": the name must end in .bas, .txt, .tap, .tzx, .p, .p81, .prg, .p00, .t64, .d64, .cas, .html, "
        ".hex or .bin, or give --tokenised");
  }
  if (conversion.start_line && (owner == nullptr || !owner->saves_variables))
    throw FileError("--start needs a tape to write");
  if (packer != nullptr) return to_container(conversion, *packer, std::move(setup), console);
  setup.program = conversion.inputs.front();
  add_further_inputs(conversion, owner, setup);
  if (owner != nullptr && setup.dialect.empty()) setup = opened_as(*owner, setup, console);
  return tokenised ? save(opened(setup, console), console, stem_of(conversion.output), conversion.start_line)
                         .sound_bytes(setup.program)
                   : list_program(setup, console, Layout::File);
}

}  // namespace typein
