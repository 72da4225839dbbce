#include "tools/page/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "dialect/assembled_file.hpp"
#include "host/files.hpp"
#include "import/machine_code.hpp"
#include "import/text.hpp"
#include "tools/list.hpp"
#include "tools/outputs.hpp"
#include "tools/page/file_names.hpp"
#include "tools/page/media.hpp"
#include "tools/program_file.hpp"

namespace typein {
namespace {

using Path = std::filesystem::path;

class Gatherer {
 public:
  Gatherer(Setup setup, Console& console) : setup_(opened(std::move(setup), console)), console_(console) {
    // Any file that lies in the current folder is more likely to be a player's save than a part of the game.
    if (const Path folder = Path(setup_.program).parent_path(); !folder.empty()) setup_.folder = folder;
    // This load only finds the names that sort the inputs. finish() does the one that counts.
    QuietConsole quiet;
    Loader loader(setup_, quiet);
    loader.load();
    setup_.dialect = game_.dialect = loader.dialect().name;
    game_.title = Path(setup_.file->name).stem();
    mentions_ = file_mentions(loader.basic().listing());
    add_program();
  }

  /// Takes a further input for what a person would mean by it.
  void add_input(const std::string& argument) {
    if (names_address(argument)) return add_code_input(argument);
    const std::string name = Path(argument).filename();
    if (is_asked_for(name)) return add_named_input(argument);
    const std::vector<Member> files = files_in(argument);
    if (files.size() == 1 && !is_recording(files[0])) {
      const bool may_be_listing =
          is_listed(extension_of(files[0].name), " .BAS .TXT .ASC .LST .MD .HTML .HTM ");
      const InputFile file = may_be_listing ? open_input(argument, setup_.encoding)
                                            : InputFile{files[0].name, files[0].bytes, setup_.encoding};
      if (holds_only_code(file) || (may_be_listing && !assembler_rows_of(file).empty()))
        return add_code_input(argument);
      if (may_be_listing && file.owner() == nullptr && work_in(argument) == Work::Listing) {
        setup_.overlays.push_back(argument);
        return tell(argument, "its lines are laid over the program's");
      }
    }
    for (const Member& file : files) add_companion(file);
    if (files.size() == 1 && is_recording(files[0]) && TapeImage(name, files[0].bytes).has_only_code())
      add_code_input(argument);
  }

  void add_data_file(const std::string& path) {
    if (!has(Path(path).filename())) add_companion({Path(path).filename(), read_file(path)});
  }

  Game finish() && {
    if (setup_.code.empty() && !assembler_rows_of(*setup_.file).empty()) add_code_input(setup_.program);
    Loader loader(setup_, console_);
    require_loaded(loader.load(), setup_.file->name);
    require_loaded(loader.told(loader.basic().add_lines({})), setup_.file->name);
    std::ranges::move(file_mentions(loader.basic().listing()), std::back_inserter(mentions_));
    add_neighbours();
    for (const std::string& overlay : setup_.overlays)
      game_.overlays.push_back(add_apart(stem(overlay), ".txt", open_input(overlay, setup_.encoding).text()));
    for (const std::string& argument : setup_.code) add_code(argument);
    join_tapes();
    return std::move(game_);
  }

 private:
  static std::string stem(const std::string& path) { return Path(path).stem(); }

  void tell(const std::string& name, std::string_view what) {
    console_.note(fmt::format("{}: note: {}", name, what));
  }

  bool has(const std::string& name) const {
    return std::ranges::any_of(game_.files,
                               [&](const Member& file) { return upper_case(file.name) == upper_case(name); });
  }

  bool is_asked_for(const std::string& name) const {
    return std::ranges::any_of(mentions_, [&](const FileMention& mention) {
      return mention.is_opened ? mention.matches(name) : upper_case(mention.name) == upper_case(name);
    });
  }

  /// Under a name that no other file has, which it gives.
  std::string add_apart(std::string name, const std::string& extension, std::string bytes) {
    while (has(name + extension)) name += '_';
    game_.files.push_back({name + extension, std::move(bytes)});
    return name + extension;
  }

  void add_program() {
    const InputFile& program = *setup_.file;
    std::vector<Member> files = files_in(setup_.program);
    const auto holder = std::ranges::find_if(files, [&](const Member& file) {
      const std::optional<unsigned> number = number_on(file, program);
      game_.program_number = number.value_or(1);
      return number.has_value();
    });
    Member main{Path(program.name).filename(), program.bytes};
    if (holder != files.end()) {
      main = std::move(*holder);
      files.erase(holder);
    }
    if (program.is_page) {
      QuietConsole quiet;
      main = {game_.title + ".bas", list_program(alone(), quiet, Layout::File)};
    } else if (program.owner() == nullptr) {
      main.bytes = program.text();
    }
    game_.program = main.name;
    game_.files.push_back(std::move(main));
    if (program.is_page) return;
    for (const Member& file : files) add_companion(file);
  }

  /// The program without its overlays and code.
  Setup alone() const {
    Setup setup = setup_;
    setup.overlays.clear();
    setup.code.clear();
    return setup;
  }

  /// A file for the program to read. If it is a program too, what that names is wanted as well.
  void add_companion(Member file, const std::string& origin = {}) {
    const std::string told = origin.empty() ? file.name : origin;
    if (has(file.name)) return tell(told, "left out, since the page has another file of that name");
    if (is_recording(file) && !is_asked_for(file.name)) tapes_.emplace_back(file.name, file.bytes);
    const bool is_saved = owner_of(file.name, file.bytes) != nullptr;
    if (is_saved || extension_of(file.name) == ".BAS") {
      if (!is_saved && !setup_.encoding.empty()) file.bytes = decode_text(told, file.bytes, setup_.encoding);
      add_mentions(file);
    }
    game_.files.push_back({std::move(file.name), std::move(file.bytes)});
    tell(told, "it is in the page, for the program to read");
  }

  void add_mentions(const Member& program) {
    try {
      QuietConsole quiet;
      Setup setup = alone();
      setup.file = std::make_shared<const InputFile>(InputFile{program.name, program.bytes, ""});
      Loader loader(setup, quiet);
      loader.load();
      std::ranges::move(file_mentions(loader.basic().listing()), std::back_inserter(mentions_));
    } catch (const FileError&) {
      // It may be data or code, and the program that reads it will judge it.
    }
  }

  void add_named_input(const std::string& path) {
    const std::string name = Path(path).filename();
    if (extension_of(name) != ".ASM") return add_companion({name, read_file(path)}, path);
    const bool is_named_whole = std::ranges::any_of(
        mentions_, [&](const FileMention& mention) { return upper_case(mention.name) == upper_case(name); });
    const Code code = read_code(path, setup_.encoding, console_);
    add_companion({(is_named_whole ? name : stem(name)) + ".hex", write_intel_hex(code.segments)}, path);
  }

  void add_code_input(const std::string& argument) {
    setup_.code.push_back(argument);
    tell(argument, "its code is in memory when the program starts");
  }

  void add_code(const std::string& argument) {
    QuietConsole quiet;
    const Code code = read_code(argument, setup_.encoding, quiet);
    game_.code.push_back(add_apart(stem(argument), ".ihx", write_intel_hex(code.segments)));
    const bool loads_next = std::ranges::count(mentions_, FileMention{"", true}) != 0;
    if (!loads_next || TapeImage::is_named(argument)) return;
    for (const Code::Segment& part : joined_for_tape(blocks_of(code)))
      tapes_.emplace_back().add(code_blocks(stem(argument), part));
  }

  /// The files that the program names, and that lie in its folder.
  void add_neighbours() {
    const std::unique_ptr<Storage> folder = open_storage(console_, setup_.folder, setup_.program);
    std::set<FileMention> seen;
    // NOLINTNEXTLINE(modernize-loop-convert): a program that is added adds its own mentions.
    for (std::size_t at = 0; at < mentions_.size(); ++at) {
      const FileMention mention = mentions_[at];
      if (!seen.insert(mention).second) continue;
      const std::vector<std::string> names = mention.host_names();
      if (std::ranges::any_of(names, [&](const std::string& name) { return has(name); })) continue;
      if (mention.is_opened) {
        add_found(*folder, mention);
      } else if (const auto path =
                     names.empty() ? std::nullopt : folder->find(mention.name, Actor::Program)) {
        tell(path->lexically_normal(), "left out; if the program reads it, give it as a further input");
      }
    }
  }

  void add_found(const Storage& folder, const FileMention& mention) {
    std::optional<Path> source;
    std::vector<Path> builds;
    for (const std::string& name : mention.host_names()) {
      const std::optional<Path> path = folder.find(name, Actor::Program);
      if (path && extension_of(name) == ".ASM") source = path;
      if (path && extension_of(name) != ".ASM") builds.push_back(*path);
    }
    const std::optional<Path> build = builds.empty() ? std::nullopt : std::optional(builds[0]);
    if (const auto code =
            source ? assemble_unless_built(folder, console_, *source, build, Actor::Program) : std::nullopt)
      return add_companion({mention.name + ".hex", write_intel_hex(code->segments)},
                           source->lexically_normal());
    for (const Path& path : builds)
      add_companion({path.filename(), folder.read(path)}, path.lexically_normal());
  }

  /// A LOAD that finds no file of its name goes on along the program's own tape, so the others must follow
  /// it.
  void join_tapes() {
    const InputFile& program = *setup_.file;
    const std::string name = game_.title + ".tzx";
    const bool may_load =
        program.owner() != nullptr || std::ranges::any_of(mentions_, &FileMention::is_opened);
    if (tapes_.empty() || !may_load || owner_of(name, {})->name != game_.dialect ||
        TapeImage::is_snapshot(program.name, program.bytes))
      return;
    QuietConsole quiet;
    TapeImage tape = tape_of(program);
    if (tape.programs().empty()) {
      const unsigned start_line = Loader(alone(), quiet).header().start_line.value_or(0);
      tape = {"", save(alone(), quiet, game_.title, start_line).sound_bytes(program.name)};
    }
    for (const TapeImage& other : tapes_) tape.add(other);
    game_.program = add_apart(game_.title, ".tzx", tape.bytes_for(name));
    game_.program_number = 1;
  }

  Setup setup_;
  Console& console_;
  Game game_;
  std::vector<FileMention> mentions_;
  std::vector<TapeImage> tapes_;  ///< Those that the program does not ask for by their files' names.
};

}  // namespace

Game gather_game(Setup setup, std::span<const std::string> further, std::span<const std::string> data_files,
                 Console& console) {
  Gatherer gatherer(std::move(setup), console);
  for (const std::string& path : data_files) gatherer.add_data_file(path);
  for (const std::string& argument : further) gatherer.add_input(argument);
  return std::move(gatherer).finish();
}

}  // namespace typein
