// LOAD, SAVE, MERGE, RUN, and CHAIN with COMMON.
#include <fmt/core.h>

#include <set>
#include <tuple>

#include "dialect/microsoft/keywords/rules.hpp"
#include "dialect/microsoft/saved_program.hpp"

namespace typein::microsoft {
namespace {

constexpr std::string_view extension = ".BAS";

ProgramFile read_program(Runtime& basic, String name) {
  const Storage::Path path = basic.files.existing(basic.strings.take(name), extension, basic.actor());
  ProgramFile file = ProgramFile::read(basic.environment.storage, path);
  file.refuse_if_foreign(basic.files.system.saver);
  return file;
}

/// A text file goes in line by line, and in MBASIC each line closes the files as typing it would.
Runtime::Keep files_kept_by(const ProgramFile& file, const Runtime& basic) {
  return {.files = is_binary(file.bytes) || basic.files.system.chaining.keeps_files};
}

Transfer load_file(Runtime& basic, String name, bool runs, bool keeps_files) {
  const ProgramFile file = read_program(basic, name);
  load_program(basic, file);
  basic.clear(keeps_files ? files_kept_by(file, basic) : Runtime::Keep{});
  basic.environment.storage.program_loaded(file.name, basic.actor());
  return runs ? Transfer(basic.program.start()) : std::nullopt;
}

Transfer merge(Runtime& basic, String name) {
  const ProgramFile file = read_program(basic, name);
  basic.environment.storage.program_loaded({}, Actor::Program);
  basic.note_edit();
  merge_program(basic, file);
  basic.clear();
  return std::nullopt;
}

/// SAVE without its A would turn a file that is kept in an editor into bytes that no editor can read.
void spare_text_source(Runtime& basic, const Storage::Path& path) {
  const std::string start = basic.environment.storage.read(path, 0, sector_size);
  if (start.empty() || is_binary(start)) return;
  const std::string question = fmt::format(
      "typein: {} is text, and SAVE writes text only with ,A after the name. Replace it with a "
      "tokenised program?",
      path.filename().string());
  if (!basic.environment.console.confirm(question).value_or(true)) throw BasicError{Fault::FileExists};
}

void save(Runtime& basic, String name, SaveFormat format) {
  const Storage::Path path = basic.files.place(basic.strings.take(name), extension, basic.actor());
  basic.files.require_closed(path);
  const std::string bytes = save_program(basic, format);
  if (format != SaveFormat::Text && basic.in_direct_mode()) spare_text_source(basic, path);
  write_program(basic, path, bytes);
  basic.has_read_program = false;
}

/// Saving as text is a kind of LIST, and ends the run as that does.
Transfer end_as_list() { return std::nullopt; }

// ---- CHAIN ----

struct Chain {
  bool merges = false;
  bool keeps_all = false;
  std::optional<std::pair<LineReference, LineReference>> deleted;
};

/// The variables that the program's COMMON statements name, wherever those stand. If they are checked, all
/// must exist, and only an array may be named twice.
class Common {
 public:
  explicit Common(Runtime& basic) : basic_(basic) {
    for (const Program::Line& line : basic.program.lines()) {
      for (Cursor at = basic.program.tokens(line) - 1; at < basic.program.tokens(line) || *at != 0;
           at = basic.lexicon.end_of_statement(at)) {
        at = skip_blanks(at + 1);
        if (basic.lexicon.token(at) == token::Common)
          add_list(at + basic.lexicon.length(at) - 1, line.number);
      }
    }
  }

  bool contains(const Name& name, bool array) const { return names_.contains({name.text(), array}); }

 private:
  void add_list(Cursor at, std::uint16_t line) {
    bool is_first = true;
    do {
      at = skip_blanks(at + 1);
      if (ends_statement(*at) && (checks_ || is_first)) return;
      is_first = false;
      const Cursor end = basic_.lexicon.end_of_name(at);
      if (end == nullptr) basic_.blame(line, {Fault::Syntax}, at);
      const Name name = basic_.name(Node{nullptr, at, end}.text());
      at = skip_blanks(end);
      const bool array = *at == '(';
      // The compiler's rank may stand between the brackets. Square ones are passed, but name nothing.
      const bool is_square = *at == '[' && !checks_;
      if (array || is_square) {
        at = skip_blanks(at + 1);
        const bool has_rank = !checks_ && basic_.lexicon.has_constant(at);
        if (has_rank) at = skip_blanks(at + basic_.lexicon.length(at));
        if (array ? *at != ')' : *at != ']' || !has_rank) basic_.blame(line, {Fault::Syntax}, at);
        at = skip_blanks(at + 1);
      }
      if (is_square) continue;
      const bool exists =
          array ? basic_.variables.array(name).rank != 0 : basic_.variables.scalar(name).address != 0;
      const bool repeated = !names_.emplace(name.text(), array).second;
      if (checks_ && (!exists || (repeated && !array))) basic_.blame(line, {Fault::InvalidArgument}, end - 1);
    } while (*at == ',');
    if (!ends_statement(*at)) basic_.blame(line, {Fault::Syntax}, at);
  }

  Runtime& basic_;
  bool checks_ = basic_.files.system.chaining.checks_common;
  std::set<std::pair<std::string, bool>> names_;
};

/// Drops the variables that are not passed on, and frees the rest from the program's text.
Variables::Saved variables_to_pass(Runtime& basic, bool all) {
  if (!all) {
    const Common common(basic);
    basic.variables.restore(
        basic.variables.save([&](const Name& name, bool array) { return common.contains(name, array); }));
  }
  std::vector<String> strings;
  basic.variables.list_strings(strings);
  for (const String string : strings) basic.strings.detach(string);
  basic.strings.collect_garbage();
  return basic.variables.save([](const Name& /*name*/, bool /*array*/) { return true; });
}

Transfer chain(Runtime& basic, const Chain& options, String name, Word first_line) {
  const ProgramFile file = read_program(basic, name);
  std::span<const Program::Line> deleted;
  if (options.deleted) deleted = lines_to_delete(basic, options.deleted->first, options.deleted->second);
  const Variables::Saved passed = variables_to_pass(basic, options.keeps_all);

  if (options.merges) {
    basic.environment.storage.program_loaded({}, Actor::Program);
    if (options.deleted) basic.program.erase(deleted);
    merge_program(basic, file);
  } else {
    load_program(basic, file);
    const bool is_whole = first_line.value == 0 || basic.actor() == Actor::Person;
    basic.environment.storage.program_loaded(is_whole ? file.name : "", basic.actor());
  }
  const FileSystem::Chaining& rules = basic.files.system.chaining;
  const std::pair base{basic.variables.base, basic.has_option_base};
  basic.clear({.files = options.merges || files_kept_by(file, basic).files,
               .declarations = options.merges,
               .strings = true});
  if (rules.keeps_base) std::tie(basic.variables.base, basic.has_option_base) = base;
  basic.variables.restore(passed);
  if (first_line.value == 0) return basic.program.start();
  if (basic.program.find(first_line.value) == nullptr && !is_binary(file.bytes))
    basic.blame(direct_mode, {rules.missing_line});
  return basic.program.line(first_line.value).start();
}

// The options lie under the name and the line on the compiler's stack.
Chain& chain_options(Compiler& compiler, std::size_t depth) {
  return *static_cast<Chain*>(compiler.peek(depth).input);
}
void begin_chain(Compiler& compiler) { compiler.push(Compiler::reference(compiler.keep(Chain{}))); }
void chain_merges(Compiler& compiler) { chain_options(compiler, 0).merges = true; }
void chain_keeps_all(Compiler& compiler) { chain_options(compiler, 2).keeps_all = true; }

void chain_deletes(Compiler& compiler) {
  const auto last = compiler.pop().cell().as<LineReference>();
  const auto first = compiler.pop().cell().as<LineReference>();
  chain_options(compiler, 2).deleted = {first, last};
}

}  // namespace

void add_program_files(Vocabulary& words) {
  const auto and_run = lit(',') >> 'R' >> end >> implied<true>() >> implied<true>();
  words.add_statement(
      {"LOAD", "LOAD file[,R]", "Replaces the program, and with R runs it.", R"(LOAD "GAME",R)"},
      rule(is<Flow::End> >> string >> (and_run | end >> implied<false>() >> implied<false>()) >>
           does<load_file>() >> only_strings));
  words.add_statement({"RUN", "RUN [line]  or  RUN file[,R]",
                       "Clears the variables and starts this program or another.", "RUN 100"},
                      rule(string >> (and_run | end >> implied<true>() >> implied<false>()) >>
                           does<load_file>() >> only_strings));
  words.add_statement(
      {"MERGE", "MERGE file", "Adds the lines of a program that was saved as text.", R"(MERGE "SUBS")"},
      rule(outline::merges >> string >> end >> does<merge>()));
  words.add_statement(
      {"SAVE", "SAVE file[,A or ,P]", "Saves the program: tokenised, as text (A) or protected (P).",
       R"(SAVE "GAME",A)"},
      rule(outline::utility >> string >> only_strings >>
           (end >> implied<SaveFormat::Tokenised>() >> does<save>() |
            ',' >> ('P' >> implied<SaveFormat::Protected>() >> does<save>() |
                    'A' >> implied<SaveFormat::Text>() >> does<save>() >> does<end_as_list>()))));

  // Programs that chain to each other may come back at any line.
  constexpr auto starts_anywhere = outline::program<&check::Outline::starts_anywhere>;
  const auto all = lit('A') >> 'L' >> 'L' >> compiles<chain_keeps_all>() >>
                   outline::program<&check::Outline::gains_variables>;
  const auto deletion = word("DELETE") >> line_range >> compiles<chain_deletes>();
  const auto first_line = &lit(',') >> implied_number<0>() | number;
  words.add_statement(
      {"CHAIN", "CHAIN [MERGE] file[,[line][,ALL][,DELETE range]]",
       "Runs another program, passing on the COMMON variables.", R"(CHAIN "PART2",100)"},
      rule(is<Flow::End> >> starts_anywhere >> compiles<begin_chain>() >>
           -(word("MERGE") >> compiles<chain_merges>() >> outline::merges) >> string >>
           (',' >> first_line >> -(',' >> (all >> -(',' >> deletion) | deletion)) | implied_number<0>()) >>
           end >> does<chain>() >> only_strings));
  words.add_statement(
      {"COMMON", "COMMON variable,...", "Names the variables that CHAIN passes on.", "COMMON N$,T()"},
      rule(is<Flow::Passive> >> starts_anywhere >> unparsed<Use::Set>));
}

}  // namespace typein::microsoft
