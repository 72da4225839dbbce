#include "dialect/sinclair/cassette.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "dialect/sinclair/named_files.hpp"
#include "dialect/zx/text_files.hpp"

namespace typein::sinclair {
namespace {

using spectrum::TapeBlock;
using spectrum::TapeHeader;
using FileType = TapeHeader::Type;

constexpr std::array<std::string_view, 4> type_names{"Program", "Number array", "Character array", "Bytes"};

bool matches(const TapeHeader& header, const TapeRequest& request) {
  // The original marks an empty name with this code.
  const bool any_name = request.name.empty() || request.name.starts_with('\xFF');
  return header.type == request.type &&
         (any_name || TapeHeader::padded_name(header.name) == TapeHeader::padded_name(request.name));
}

Slot& array_of(Runtime& basic, const TapeRequest& request) {
  Variables& variables = basic.variables;
  if (request.type == FileType::NumberArray) return variables.array(request.letter);
  return variables.text(request.letter);
}

char array_name(const TapeRequest& request) {
  const std::uint8_t kind =
      request.type == FileType::NumberArray ? record::number_array : record::character_array;
  return static_cast<char>(kind | (request.letter & record::letter));
}

/// The bytes that SAVE would record.
struct Extent {
  Address start;
  std::uint16_t length;
};

Extent extent_of(Runtime& basic, const TapeRequest& request) {
  const Memory& memory = basic.memory;
  if (request.type == FileType::Code) return {request.start, request.length};
  if (request.type == FileType::Program) {
    const Address start = memory.word(sysvar::prog);
    return {start, static_cast<std::uint16_t>(memory.word(sysvar::e_line) - 1 - start)};
  }
  const Address record = array_of(basic, request).address;
  if (record == 0) throw BasicError{Fault::VariableNotFound};
  return {static_cast<Address>(record + 3), memory.word(record + 1)};
}

// ---- Files that stand in for what is not on the tape ----

/// A file's own name counts for more than the one that is recorded in it.
void rename_first(std::vector<TapeBlock>& blocks, const TapeRequest& request) {
  for (TapeBlock& block : blocks) {
    std::optional<TapeHeader> header = TapeHeader::from_block(block, request.type);
    if (!header) continue;
    header->name = request.name;
    block = header->block();
    return;
  }
}

bool has_named_file(std::span<const TapeBlock> blocks, const TapeRequest& request) {
  return !request.name.empty() && std::ranges::any_of(blocks, [&](const TapeBlock& block) {
    const std::optional<TapeHeader> header = TapeHeader::from_block(block);
    return header && matches(*header, request);
  });
}

/// Where the tape has those blocks in a row, or else its length.
std::size_t place_on(const spectrum::Tape& tape, const std::vector<TapeBlock>& blocks) {
  const std::vector<TapeBlock>& held = tape.blocks();
  return std::search(held.begin(), held.end(), blocks.begin(), blocks.end()) - held.begin();
}

/// Takes code off the tape if the file that it came from has changed since.
void erase_if_edited(Runtime& basic, const TapeRequest& request, const NamedFiles& files) {
  const auto fetched = basic.fetched_code.find(request.name);
  if (fetched == basic.fetched_code.end() || fetched->second == version_of_code(basic, request, files))
    return;
  spectrum::Tape& tape = basic.machine.tape;
  for (std::size_t data = tape.blocks().size(); data-- > 1;) {
    const std::optional<TapeHeader> header = TapeHeader::from_block(tape.blocks()[data - 1]);
    if (header && matches(*header, request)) tape.erase(--data, 2);
  }
}

/// Puts the file of that name next on the tape, unless the tape has the name already.
void fetch_if_missing(Runtime& basic, const TapeRequest& request, const NamedFiles& files) {
  spectrum::Tape& tape = basic.machine.tape;
  if (request.type == FileType::Code) erase_if_edited(basic, request, files);
  // Two long names may differ only in what a header leaves out.
  const bool must_be_file =
      is_path(basic, request) || request.name.size() > TapeHeader::name_length || files.text;
  if (request.name.empty() || (!must_be_file && has_named_file(tape.blocks(), request))) return;
  try {
    std::vector<TapeBlock> blocks = read_named_file(basic, request, files);
    if (blocks.empty()) return;
    if (request.type == FileType::Code)
      basic.fetched_code[request.name] = version_of_code(basic, request, files);
    if (!has_named_file(blocks, request)) rename_first(blocks, request);
    const std::size_t place = place_on(tape, blocks);
    if (place == tape.blocks().size()) {
      for (const TapeBlock& block : blocks) tape.append(block);
    }
    tape.wind_to(place);
  } catch (const FileError& error) {
    throw Halt{Halt::Cause::Unsupported, error.what()};
  }
}

// ---- Reading ----

const TapeBlock& next_block(Runtime& basic, const TapeRequest& request) {
  const TapeBlock* block = basic.machine.tape.next();
  if (block != nullptr) return *block;
  const std::string name = host_name(basic, request);
  if (name.empty()) throw Halt{Halt::Cause::Unsupported, "the tape has nothing of that kind"};
  const std::optional<Storage::Path> file = find_named_files(basic, request).tape;
  const std::optional<Storage::Path> other = find_file(basic, request, "");
  const std::string why = file    ? file->filename().string() + " has nothing of that kind"
                          : other ? other->filename().string() + " is no tape; name it on the command line"
                                  : "there is no " + name + ".tap";
  throw Halt{Halt::Cause::Unsupported, '"' + name + "\" is not on the tape, and " + why};
}

/// Shows the name of each file on the way.
TapeHeader find_header(Runtime& basic, const TapeRequest& request, const NamedFiles& files) {
  fetch_if_missing(basic, request, files);
  spectrum::Output& output = basic.machine.output;
  // Another tape may have another version under the same name.
  const bool is_on_tape = has_named_file(basic.machine.tape.blocks(), request);
  for (;;) {
    if (!is_on_tape) extend_tape(basic);
    const std::optional<TapeHeader> header = TapeHeader::from_block(next_block(basic, request));
    if (!header) continue;
    output.select(spectrum::stream::system_upper);
    basic.memory[sysvar::scr_ct] = 3;
    const auto type = static_cast<std::size_t>(header->type);
    if (type >= type_names.size()) continue;
    output.print('\r' + std::string(type_names.at(type)) + ": " + TapeHeader::padded_name(header->name));
    if (!matches(*header, request)) continue;
    output.put(code::enter);
    return *header;
  }
}

TapeBlock::Reading read_block(Runtime& basic, const TapeRequest& request, const TapeHeader& header) {
  return next_block(basic, request).read(TapeBlock::data_flag, header.length);
}

void finish_reading(Runtime& basic, const TapeBlock::Reading& reading) {
  if (!reading.succeeded) throw BasicError{Fault::TapeError};
  basic.machine.tape.found();
}

std::string read_data(Runtime& basic, const TapeRequest& request, const TapeHeader& header) {
  const TapeBlock::Reading reading = read_block(basic, request, header);
  finish_reading(basic, reading);
  return std::string(reading.data);
}

/// Where a recording goes, or what it is compared with.
Address destination(const TapeRequest& request, const TapeHeader& header, Extent wanted) {
  const bool may_be_shorter = request.type == FileType::Code;
  if (wanted.length != 0 &&
      (header.length > wanted.length || (header.length < wanted.length && !may_be_shorter))) {
    throw BasicError{Fault::TapeError};
  }
  return wanted.start != 0 ? wanted.start : header.start;
}

void replace_program(Runtime& basic, const TapeHeader& header, std::string_view data) {
  Memory& memory = basic.memory;
  zx::Areas& areas = basic.areas;
  const Extent old = extent_of(basic, {});
  if (data.size() > old.length) areas.require_room(data.size() - old.length + Number::size);
  areas.reclaim(old.start, old.length);
  areas.make_room(old.start, data.size());
  memory.set_text(old.start, data);
  memory.set_word(sysvar::vars, old.start + header.program_length);
  memory.set_word(sysvar::datadd, old.start - 1);
  basic.variables.bind();
  basic.program_changed();
  basic.edited = false;
}

// ---- Writing ----

Storage::Path save_on_tape(Runtime& basic, const TapeRequest& request) {
  const Extent extent = extent_of(basic, request);
  if (request.name.size() > TapeHeader::name_length && !is_path(basic, request))
    throw BasicError{Fault::BadFileName};
  Storage::Path path = basic.environment.storage.place(host_name(basic, request) + ".tap", basic.actor());
  const std::string name = is_path(basic, request) ? path.stem().string() : request.name;
  TapeHeader header{request.type, name, extent.length, request.start, TapeHeader::no_start_line};
  if (request.type == FileType::Program)
    header.program_length = basic.memory.word(sysvar::vars) - extent.start;
  if (request.letter != 0) header.start = static_cast<std::uint8_t>(array_name(request)) << 8;

  basic.machine.output.prompt_for_tape();
  basic.recorder.save(path, header, basic.memory.text(extent.start, extent.length), basic.actor());
  basic.fetched_code.erase(request.name);
  return path;
}

Storage::Path save_as_text(Runtime& basic, const TapeRequest& request) {
  const std::string name =
      is_path(basic, request) ? host_name(basic, request) : host_stem(request.name, npos);
  Storage::Path path = basic.environment.storage.place(name, basic.actor());
  const bool starts_itself = request.start <= highest_line_number;
  save_text_file(basic, path, starts_itself ? std::optional<unsigned>(request.start) : std::nullopt);
  return path;
}

}  // namespace

void save(Runtime& basic, const TapeRequest& request) {
  basic.publish_state();
  basic.variables.flush();
  // A program that saves itself needs its variables, which a text leaves out.
  const bool is_text = names_text(request) && basic.current->statement.line == direct_mode;
  const Storage::Path path = is_text ? save_as_text(basic, request) : save_on_tape(basic, request);
  if (request.type != FileType::Program) return;
  basic.environment.storage.program_saved(path, basic.actor());
  basic.edited = false;
}

std::optional<std::uint16_t> load(Runtime& basic, const TapeRequest& request) {
  basic.variables.flush();
  const NamedFiles files = find_named_files(basic, request);
  const TapeHeader header = find_header(basic, request, files);
  if (request.type == FileType::Code) {
    Address address = destination(request, header, extent_of(basic, request));
    // The bytes are in memory by the time that the checksum is found wrong.
    const TapeBlock::Reading reading = read_block(basic, request, header);
    for (const char byte : reading.data) basic.machine.poke(address++, byte);
    basic.absorb_writes();
    finish_reading(basic, reading);
  } else if (request.type == FileType::Program) {
    const Actor actor = basic.actor();
    const std::optional<Storage::Path> path = files.text ? files.text : files.tape;
    replace_program(basic, header, read_data(basic, request, header));
    // A program with no file of its own is a part of the one whose tape it is on.
    basic.environment.storage.program_loaded(path.value_or(""), path ? actor : Actor::Program);
  } else {
    const std::string record = array_name(request) + word_bytes(header.length);
    basic.variables.merge(record + read_data(basic, request, header));
  }
  const bool starts_itself = request.type == FileType::Program && header.start < 0x4000;
  return starts_itself ? std::optional(header.start) : std::nullopt;
}

void verify(Runtime& basic, const TapeRequest& request) {
  basic.variables.flush();
  Extent wanted = extent_of(basic, request);
  const NamedFiles files = find_named_files(basic, request);
  const TapeHeader header = find_header(basic, request, files);
  if (files.text && header.length == header.program_length)
    wanted.length = basic.memory.word(sysvar::vars) - wanted.start;
  const Address address = destination(request, header, wanted);
  if (read_data(basic, request, header) != basic.memory.text(address, header.length))
    throw BasicError{Fault::TapeError};
}

std::vector<std::uint16_t> merge(Runtime& basic, const TapeRequest& request) {
  basic.variables.flush();
  const TapeHeader header = find_header(basic, request, find_named_files(basic, request));
  basic.areas.require_room(header.length);
  const std::string data = read_data(basic, request, header);
  std::string_view rest = data;
  const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(rest[at]); };
  basic.environment.storage.program_loaded({}, Actor::Program);
  basic.edited = basic.edited || basic.current->statement.line == direct_mode;
  basic.invalidate();
  std::vector<std::uint16_t> numbers;
  while (rest.size() > 4 && byte(0) < record::string) {
    const std::string_view line = rest.substr(4, byte(2) | byte(3) << 8);
    basic.program.store(numbers.emplace_back(byte(0) << 8 | byte(1)), line.substr(0, line.size() - 1));
    basic.variables.reload();
    rest.remove_prefix(4 + line.size());
  }
  basic.variables.merge(rest);
  return numbers;
}

std::vector<TapeBlock> record_program(Runtime& basic, std::string_view name,
                                      std::optional<unsigned> start_line) {
  basic.variables.flush();
  const auto [start, length] = extent_of(basic, {});
  const TapeHeader header{FileType::Program, std::string(name), length,
                          static_cast<std::uint16_t>(start_line.value_or(TapeHeader::no_start_line)),
                          static_cast<std::uint16_t>(basic.memory.word(sysvar::vars) - start)};
  return {header.block(), TapeBlock::record(TapeBlock::data_flag, basic.memory.text(start, length))};
}

void restore_program(Runtime& basic, std::string_view bytes) {
  const std::vector<TapeBlock> blocks = split_tap(bytes).value_or(std::vector<TapeBlock>{});
  const std::optional<TapeHeader> header =
      blocks.size() == 2 ? TapeHeader::from_block(blocks[0]) : std::nullopt;
  if (!header) throw BasicError{Fault::TapeError};
  basic.variables.flush();
  replace_program(basic, *header, blocks[1].data());
  basic.edited = true;
}

bool insert_tape(Runtime& basic, const std::string& name, std::string_view bytes) {
  const TapeFile file = read_tape(basic, name, bytes);
  for (const TapeBlock& block : file.blocks) basic.machine.tape.append(block);
  std::deque<Storage::Path>& others = basic.other_tapes;
  // Of those in its own folder, the ones after it come first.
  const auto own = std::ranges::find(others, Storage::Path(name));
  if (own != others.end()) {
    const auto is_elsewhere = [&](const Storage::Path& path) {
      return path.parent_path() != own->parent_path();
    };
    std::rotate(others.begin(), own, std::find_if(own, others.end(), is_elsewhere));
    others.pop_front();
  }
  return !file.is_damaged;
}

void extend_tape(Runtime& basic) {
  spectrum::Tape& tape = basic.machine.tape;
  for (auto& others = basic.other_tapes; tape.position() == tape.blocks().size() && !others.empty();
       others.pop_front()) {
    const std::string bytes = basic.environment.storage.read(others.front());
    if (!holds_recordings(others.front(), bytes)) continue;
    try {
      const std::vector<TapeBlock> blocks = read_tape(basic, others.front().string(), bytes).blocks;
      if (place_on(tape, blocks) != tape.blocks().size()) continue;
      for (const TapeBlock& block : blocks) tape.append(block);
    } catch (const FileError& error) {
      basic.environment.console.note(error.what());
    }
  }
}

}  // namespace typein::sinclair
