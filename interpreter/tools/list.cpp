#include "tools/list.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace typein {
namespace {

/// One that has the saved program in it.
std::unique_ptr<Interpreter> machine_with(const SavedProgram& saved, const std::string& name,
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
         copy->listed_bytes() == original.listed_bytes();
}

/// The row that names the dialect, if the text needs one to be taken for that dialect's.
std::string declaration_for(const std::string& text, const Dialect& dialect) {
  if (!dialect.needs_sign) return "";
  try {
    QuietConsole quiet;
    const std::unique_ptr<Storage> storage = open_storage(quiet);
    if (read_program({"listing", text, ""}, "", {quiet, *storage}, Prose::Detect).dialect == &dialect)
      return "";
  } catch (const FileError&) {
    // It would be refused.
  }
  return "#!/usr/bin/env -S typein --dialect " + std::string(dialect.name) + '\n';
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

/// With LF for the LF CR of a break inside a line, unless a row after one would read back as another line.
std::string with_plain_breaks(const std::string& text, const Dialect& dialect, Interpreter& basic) {
  std::string plain = boost::algorithm::replace_all_copy(text, "\n\r", "\n");
  if (plain == text) return plain;
  const auto lines_of = [&](const std::string& rows) { return read_listing("", rows, dialect, basic).lines; };
  const auto number_of = [](const SourceLine& line) { return leading_number(line.text); };
  return std::ranges::equal(lines_of(plain), lines_of(text), {}, number_of, number_of) ? plain : text;
}

std::string listing_of(const Setup& setup, Console& console, Layout layout) {
  const InputFile& file = *setup.file;
  const SavedProgram saved = save(setup, console);
  const std::unique_ptr<Storage> storage = open_storage(console);
  const Environment environment{console, *storage};
  const std::unique_ptr<Interpreter> basic = machine_with(saved, file.name, environment);
  std::vector<NumberedLine> lines = basic->listing();
  for (const NumberedLine& refused : saved.refused) {
    const auto line = std::ranges::find(lines, refused.number, &NumberedLine::number);
    if (line != lines.end()) line->source.text = trim_front(refused.source.text);
  }

  std::string text;
  if (!lines.empty() && saved.start_line > lines.front().number)
    text = "Auto " + std::to_string(*saved.start_line) + '\n';
  for (const NumberedLine& line : lines) {
    for (const char c : line.source.text)
      text += c == '\n' ? std::string_view("\n\r") : std::string_view(&c, 1);
    text += '\n';
  }

  Changes changes;
  if (file.others.empty() && tape_of(file).has_several_files())
    changes.add(TapeImage::is_snapshot(file.name, file.bytes) ? "left out the snapshot's graphics and code"
                                                              : "left out the tape's code and data");
  if (!file.others.empty() && file.containers.empty()) changes.add(file.others);
  if (saved.refused.empty() && !loads_back(text, *basic, *saved.dialect, environment)) {
    // A file that holds code is an image of the memory, whose program is listed exactly.
    changes.add(saved.dialect->saves_code
                    ? "left out what was saved with the program, such as its variables or its screen"
                    : "the text does not load back to quite the same bytes: a listing leaves out variables, "
                      "rounds numbers "
                      "and spaces out keywords");
  }
  text.insert(0, declaration_for(text, *saved.dialect));
  if (layout == Layout::Terminal && saved.dialect->list_width != 0)
    text = as_on_terminal(text, *saved.dialect, *basic, changes);
  if (layout == Layout::Terminal && saved.dialect->lists_breaks_as_ends)
    text = with_plain_breaks(text, *saved.dialect, *basic);
  if (const std::string note = changes.note(file.name); !note.empty()) console.note(note);
  return text;
}

std::vector<SourceLine> lines_in_article(const Setup& setup, Console& console) {
  return latest_lines(Loader(setup, console, Prose::Expect).read_lines(false));
}

}  // namespace

std::string list_program(const Setup& request, Console& console, Layout layout) {
  return whichever_dialect(opened(request, console), console, [&](const Setup& setup, Console& told) {
    return listing_of(setup, told, layout);
  });
}

Extract extract_listings(const Setup& request, Console& console) {
  const Setup setup = opened(request, console);
  Extract extract{{}, assembler_rows_of(*setup.file)};
  try {
    extract.program =
        whichever_dialect(setup, console, lines_in_article, [](const auto& first, const auto& second) {
          return std::ranges::equal(first, second, {}, &SourceLine::text, &SourceLine::text);
        });
  } catch (const NoProgram&) {
    if (extract.assembler.empty()) throw FileError(setup.file->name + ": found no listing in it");
    console.note(setup.file->name + ": note: took the assembler listing, and left out the rest");
  }
  for (SourceLine& line : extract.program) line.text = trim_front(line.text);
  return extract;
}

}  // namespace typein
