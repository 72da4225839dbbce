#include "dialect/microsoft/trs80/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/text.hpp"
#include "formats/cassette.hpp"

namespace typein::microsoft {
namespace {

std::string as_tokenised_file(const std::string& lines) {
  std::string file = tokenised_mark + lines;
  // Its first link, which loading makes anew, may look like the mark of UTF-16.
  if (!is_binary(file)) file[1] = 0;
  return file;
}

/// A tokenised file's lines without their links, which depend on where the program lay in memory.
std::string without_links(std::string_view file) {
  constexpr std::string_view end_mark("\0\0", 2);
  std::string lines;
  for (std::size_t at = 1; at + 4 < file.size() && file.substr(at, 2) != end_mark;) {
    const std::size_t next = std::min(file.find('\0', at + 4), file.size()) + 1;
    lines += file.substr(at + 2, next - at - 2);
    at = next;
  }
  return lines;
}

/// The tokens of a listing by line number, so that its case, line ends and order do not count.
std::map<int, std::string> tokens_by_line(std::string_view file, const Lexicon& lexicon) {
  constexpr int unnumbered = -1;
  if (file.starts_with(byte_order_mark)) file.remove_prefix(byte_order_mark.size());
  std::istringstream rows(with_returns(std::string(file.substr(0, file.find(end_of_text)))));
  std::map<int, std::string> lines;
  for (std::string row; std::getline(rows, row, '\r');) {
    const std::optional<TokenisedLine> line = try_tokenise(trim_front(row, "\n"), lexicon);
    if (!line || !line->number) {
      if (!trim(row, " \t\n").empty()) lines[unnumbered] += row;
    } else if (line->blank()) {
      lines.erase(*line->number);
    } else {
      lines[*line->number] = line->tokens;
    }
  }
  return lines;
}

}  // namespace

std::optional<Container> unpack_cassette(const std::string& name, std::string_view bytes) {
  const std::optional<Cassette> cassette = read_cassette(name, bytes);
  if (!cassette || cassette->programs.empty()) return std::nullopt;
  Container container(name, "cas");
  std::map<char, int> counts;
  for (const auto& [letter, lines] : cassette->programs) {
    const char shown = letter > ' ' && letter <= '~' && letter != '.' && letter != '/' ? letter : '_';
    const int count = ++counts[to_upper(shown)];
    container.add(
        {count == 1 ? std::string(1, shown) : fmt::format("{}{}", shown, count), as_tokenised_file(lines)});
  }
  return container;
}

std::string pack_cassette(std::string_view /*extension*/, std::span<const Member> programs) {
  const std::string end(3, '\0');
  std::vector<Cassette::Program> recordings;
  for (const Member& program : programs) {
    // An empty program has only two of the zeros.
    const std::size_t size = program.bytes.find(end);
    recordings.push_back({program.name.empty() ? 'A' : to_upper(program.name[0]),
                          (size == npos || size == 1 ? "" : program.bytes.substr(1, size - 1)) + end});
  }
  return write_cassette(recordings);
}

void Recorder::start_after(const Storage::Path& program) {
  std::vector<Recording> tape = mounted_in(program.parent_path());
  const auto found = std::ranges::find(tape, program, &Recording::path);
  if (found == tape.end()) return;
  next_ = found - tape.begin() + 1;
  tape_ = std::move(tape);
}

Recorder::Recording Recorder::play(std::string_view name) {
  const Storage& storage = basic_.environment.storage;
  const std::optional<Storage::Path> found = name.empty() ? std::nullopt : find_file(name);
  // The machine looks only at the first letter, so a longer name is more likely meant for a file.
  const bool prefers_file = found && (name.size() > 1 || storage.is_own(*found));
  if (const std::optional<std::size_t> place = find_on_tape(name); place && !prefers_file)
    return play_at(*place);
  if (!name.empty()) return play_file(found ? *found : names_.existing(name, ".BAS", basic_.actor()), name);
  if (latest_) return play_file(*latest_, name);
  basic_.environment.console.note("typein: no cassette is in the recorder, so CLOAD needs a file's name");
  throw BasicError{Fault::FileNotFound};
}

bool Recorder::verify(std::string_view name) {
  const std::string file = (name.empty() && latest_ ? play_file(*latest_, name) : play(name)).file.bytes;
  if (is_binary(file))
    return without_links(file) == without_links(save_program(basic_, SaveFormat::Tokenised));
  return tokens_by_line(file, basic_.lexicon) ==
         tokens_by_line(save_program(basic_, SaveFormat::Text), basic_.lexicon);
}

Recorder::Recording Recorder::play_file(const Storage::Path& path, std::string_view name) {
  if (std::vector<Recording> tape = mounted_in(path); !tape.empty()) {
    tape_ = std::move(tape);
  } else if (ProgramFile file = ProgramFile::read(basic_.environment.storage, path); !insert(path, file)) {
    file.refuse_if_foreign();
    latest_ = path;
    return {path.filename().string()[0], path, std::move(file)};
  }
  next_ = 0;
  return play_at(find_on_tape(name).value_or(0));
}

/// A listing is of more use in the folder than a cassette, unless the name asks for one.
void Recorder::record(std::string_view name) {
  const Storage::Path path = names_.place(name, ".BAS", basic_.actor());
  if (extension_of(path.string()) == ".CAS") {
    const Member program{path.stem().string(), save_program(basic_, SaveFormat::Tokenised)};
    write_program(basic_, path, pack_cassette(".CAS", {&program, 1}));
    // If that cassette is in the recorder, what it held is gone.
    std::erase_if(tape_, [&](const Recording& old) { return old.path == path; });
  } else {
    write_program(basic_, path, save_program(basic_, SaveFormat::Text));
  }
  latest_ = path;
}

std::vector<Recorder::Recording> Recorder::mounted_in(const Storage::Path& cassette) const {
  const Storage& storage = basic_.environment.storage;
  std::vector<Recording> tape;
  for (const Storage::Path& path : storage.mounted()) {
    if (path.parent_path() == cassette && path.has_filename() &&
        storage.read(path, 0, 1).starts_with(tokenised_mark))
      tape.push_back(
          {path.filename().string()[0], path, {path.string(), storage.read(path, 0, Memory::size)}});
  }
  return tape;
}

std::optional<Storage::Path> Recorder::find_file(std::string_view name) const {
  const Storage& storage = basic_.environment.storage;
  const bool has_extension = Storage::Path(name).has_extension();
  if (auto listing = storage.find(fmt::format("{}{}", name, has_extension ? "" : ".BAS"), basic_.actor()))
    return listing;
  const std::string cassette = fmt::format("{}{}", name, has_extension ? "" : ".CAS");
  // One that came in an archive has been unpacked, and is there only as the folder of its programs.
  for (const Storage::Path& path : storage.mounted()) {
    if (upper_case(path.parent_path().filename().string()) == upper_case(cassette)) return path.parent_path();
  }
  return storage.find(cassette, basic_.actor());
}

/// At the end of the tape it is rewound, as its owner would have had to.
std::optional<std::size_t> Recorder::find_on_tape(std::string_view name) const {
  for (std::size_t passed = 0; passed < tape_.size(); ++passed) {
    const std::size_t place = (next_ + passed) % tape_.size();
    if (name.empty() || to_upper(name[0]) == to_upper(tape_[place].name)) return place;
  }
  return std::nullopt;
}

bool Recorder::insert(const Storage::Path& path, const ProgramFile& file) {
  std::optional<Cassette> cassette;
  try {
    cassette = read_cassette(file.name, file.bytes);
  } catch (const FileError& error) {
    basic_.environment.console.note(error.what());
    throw BasicError{Fault::BadFileData};
  }
  if (!cassette) return false;
  if (cassette->programs.empty())
    throw Halt{Halt::Cause::Unsupported, file.name + std::string(is_system_tape)};
  tape_.clear();
  for (const auto& [name, lines] : cassette->programs)
    tape_.push_back({name, path, {file.name, as_tokenised_file(lines)}});
  return true;
}

Recorder::Recording Recorder::play_at(std::size_t place) {
  next_ = place + 1;
  latest_.reset();
  return tape_[place];
}

}  // namespace typein::microsoft
