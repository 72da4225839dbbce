// SAVE and LOAD. A name stands for a file of the host.
#include <optional>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "dialect/zx/text_files.hpp"
#include "dialect/zx81/image.hpp"
#include "dialect/zx81/keywords/rules.hpp"
#include "dialect/zx81/listing.hpp"
#include "formats/p_file.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {
namespace {

bool names_text(std::string_view stem) { return extension_of(stem) == ".BAS"; }

void save_text(Runtime& basic, const Storage::Path& path) {
  if (!is_plain_program(basic))
    throw Halt{Halt::Cause::Unsupported,
               "the program is more than lines in order; save it without .BAS, and `typein list` makes a "
               "text of that"};
  // Most listings would pass for another machine's.
  save_text_file(basic, path, std::nullopt, "#!/usr/bin/env -S typein --dialect zx81\n");
}

void save(Runtime& basic, String name) {
  if (name.size() == 0) throw BasicError{Fault::BadFileName};
  Storage& storage = basic.environment.storage;
  const std::string stem = file_stem_for(name.text());
  // A program that saves itself needs its variables, which a text leaves out.
  const bool is_text = names_text(stem) && basic.statement().line == direct_mode;
  const Storage::Path path =
      storage.place(is_text || is_p_file(stem, {}) ? stem : stem + ".p", basic.actor());
  basic.publish_state();
  if (is_text) {
    save_text(basic, path);
  } else {
    // The machine marks the end of the name where that lies, even in the program.
    basic.variables.lend();
    const Address last = basic.address_of(name) + name.size() - 1;
    basic.machine.write(last, basic.memory[last] | code::inverse);
    basic.absorb_writes();
    basic.release_strings();
    storage.replace(path, record_image(basic, basic.memory.word(sysvar::nxtlin)), basic.actor());
  }
  storage.program_saved(path, basic.actor());
  basic.edited = false;
}

std::optional<Storage::Path> next_on_tape(Runtime& basic) {
  for (auto& rest = basic.rest_of_tape; !rest.empty();) {
    Storage::Path path = std::move(rest.front());
    rest.pop_front();
    if (is_p_file(path.string(), {})) return path;
  }
  return std::nullopt;
}

Storage::Path find_program(Runtime& basic, const std::string& stem) {
  if (stem.empty()) {
    if (const std::optional<Storage::Path> next = next_on_tape(basic)) return *next;
    throw Halt{Halt::Cause::Unsupported, "the tape has no more programs; give LOAD the name of a file"};
  }
  const std::string usual = names_text(stem) || is_p_file(stem, {}) ? stem : stem + ".p";
  for (const std::string& name : {usual, stem + ".p", stem + ".81", stem + ".p81", stem + ".tzx", stem}) {
    if (const auto path = basic.environment.storage.find(name, basic.actor())) return *path;
  }
  throw Halt{Halt::Cause::Unsupported, "there is no " + usual + " to load"};
}

std::string read_image(Runtime& basic, const Storage::Path& path) {
  if (names_text(path.string())) {
    const auto [other, header] = zx::type_in(basic, path);
    return record_image(
        *other, header.start_line ? other->program.address_of(*header.start_line) : other->program.limit());
  }
  std::string bytes = basic.environment.storage.read(path);
  std::optional<Container> tape = read_zx81_tape(path.string(), bytes);
  if (!tape || tape->members.empty()) return bytes;
  Member& first = tape->members.front();
  if (!first.fault.empty()) throw FileError(first.fault);
  return std::move(first.bytes);
}

Transfer load(Runtime& basic, String name) {
  const Actor actor = basic.actor();
  const Storage::Path path = find_program(basic, file_stem_for(name.text()));
  basic.publish_state();
  try {
    load_image(basic, path.filename().string(), read_image(basic, path));
  } catch (const FileError& error) {
    throw Halt{Halt::Cause::Unsupported, error.what()};
  }
  basic.environment.storage.program_loaded(path, actor);
  basic.machine.mirror.upper_cleared();
  basic.machine.output.retell();
  return basic.resumption();
}

}  // namespace

void add_tapes(zx::Vocabulary& words) {
  words.add_statement(Token::Save, rule(outline::utility >> zx::string >> end >> does<save>() >> disturbs),
                      {"SAVE name",
                       "Writes name.p, which goes on from the next line when it is loaded. At the prompt, a "
                       "name that ends in .BAS saves text.",
                       R"(SAVE "GAME")"});
  words.add_statement(
      Token::Load,
      rule(outline::utility >> outline::is<outline::Kind::Leave> >> zx::string >> end >> does<load>()),
      {"LOAD name", R"(Loads name.p, or a .BAS text; "" takes the next program on the tape.)",
       R"(LOAD "GAME")"});
}

}  // namespace typein::zx81
