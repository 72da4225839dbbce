#include "dialect/microsoft/files.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace typein::microsoft {
namespace {

std::string_view without_drive(std::string_view name) {
  const bool has_drive = name.size() >= 2 && name[1] == ':';
  if (name.size() == (has_drive ? 2 : 0) || (has_drive && !is_letter(name[0]) && name[0] != '@')) {
    throw BasicError{Fault::BadFileName};
  }
  return name.substr(has_drive ? 2 : 0);
}

/// As CP/M counts them: 0 for none, 1 for A.
char drive_number(std::string_view name) {
  return without_drive(name).size() == name.size() ? '\0' : static_cast<char>(to_upper(name[0]) - '@');
}

/// As CP/M holds it. A long name without a dot runs on into the extension.
std::optional<std::string> padded(std::string_view name) {
  std::string padded;
  for (const char c : name) {
    if (padded.size() == name_length) break;
    if (c != '.') {
      padded += c;
    } else if (padded.empty() || padded.size() > stem_length) {
      return std::nullopt;
    } else {
      padded.resize(stem_length, ' ');
    }
  }
  padded.resize(name_length, ' ');
  return padded;
}

std::string with_extension(std::string_view name, std::string_view extension) {
  const bool has_one = name.find('.', name.rfind('/') + 1) != std::string_view::npos;
  return std::string(name) + std::string(has_one ? "" : extension);
}

/// The name that the original would give the file, if it would take this one.
std::optional<std::string> cpm_name(std::string_view name, std::string_view extension) {
  const std::optional<std::string> parts = padded(name);
  if (!parts || parts->front() == ' ' || parts->find('?') != std::string::npos) return std::nullopt;
  const std::string stem(trim_back(parts->substr(0, stem_length)));
  const std::string type(trim_back(parts->substr(stem_length)));
  if (!type.empty()) return stem + '.' + type;
  return name.find('.') == std::string_view::npos ? stem + std::string(extension) : stem;
}

}  // namespace

std::string with_cpm_line_ends(std::string text) {
  std::string converted;
  for (std::string_view rest = text; !rest.empty();) {
    if (rest.starts_with('\r') || rest.starts_with("\n\r\n")) return text;
    // LF CR is a break inside a line, whatever ends the lines.
    const std::string_view piece = rest.substr(0, rest.starts_with("\n\r") ? 2 : 1);
    converted += piece == "\n" ? "\r\n" : piece;
    rest.remove_prefix(piece.size());
  }
  return converted;
}

File::File(Memory& memory, Address block, Backing backing, Mode mode, std::size_t record_length)
    : Output(unlimited),
      memory_(memory),
      block_(block),
      backing_(std::move(backing)),
      mode_(mode),
      record_length_(record_length) {
  if (mode == Mode::Output) backing_.storage.replace(backing_.path, {}, backing_.opener);
  if (mode == Mode::Input) {
    text_ = backing_.storage.read(source());
    // What the original wrote fills its last sector.
    if (text_.size() % sector_size != 0) text_ = with_cpm_line_ends(std::move(text_));
    read_sector(sectors_done_++);
  }
}

void File::read_sector(std::size_t number) {
  const std::size_t offset = number * sector_size;
  std::string bytes = mode_ == Mode::Input ? text_.substr(std::min(offset, text_.size()), sector_size)
                                           : backing_.storage.read(source(), offset, sector_size);
  has_data_ = !bytes.empty();
  bytes.resize(sector_size, has_data_ ? end_of_text : '\0');
  memory_.set_text(sector(), bytes);
  buffered_sector_ = number;
}

void File::write_sector(std::size_t number) {
  auto& [storage, opener, path, original] = backing_;
  if (original && !storage.size(path)) storage.replace(path, storage.read(*original), opener);
  original.reset();
  storage.write(path, number * sector_size, memory_.text(sector(), sector_size), opener);
  has_data_ = false;
  buffered_sector_ = number;
}

void File::put(char c) {
  if (mode_ == Mode::Random) {
    if (offset_ == record_length_) throw BasicError{Fault::FieldOverflow};
    memory_[record() + offset_++] = c;
  } else {
    if (offset_ == sector_size) {
      offset_ = 0;
      write_sector(sectors_done_++);
    }
    memory_[sector() + offset_++] = c;
  }
  column = c == '\r' ? 0 : (column + (static_cast<std::uint8_t>(c) >= ' ' ? 1 : 0)) % 256;
}

bool File::fill() {
  if (has_data_ && offset_ == sector_size) {
    offset_ = 0;
    read_sector(sectors_done_++);
  }
  return has_data_;
}

std::optional<char> File::get() {
  if (mode_ == Mode::Random && offset_ == record_length_) throw BasicError{Fault::FieldOverflow};
  if (mode_ != Mode::Random && !fill()) return std::nullopt;
  const char c = static_cast<char>(memory_[buffer_in(block_, mode_ == Mode::Random) + offset_++]);
  if (c != end_of_text) return c;
  has_data_ = false;
  return std::nullopt;
}

void File::unget() {
  // The original cannot do it in a random file, and loses the character.
  if (mode_ != Mode::Random) --offset_;
}

bool File::at_end() {
  if (mode_ == Mode::Random) return !has_data_;
  return !fill() || memory_[sector() + offset_] == end_of_text;
}

void File::transfer(std::optional<int> number, bool writing) {
  const int wanted = number.value_or((record_number_ + 1) & 0xFFFF);
  if (wanted == 0) throw BasicError{Fault::BadRecordNumber};
  record_number_ = wanted;
  offset_ = 0;
  const std::size_t start = (wanted - 1) * record_length_;
  for (std::size_t done = 0; done < record_length_;) {
    const std::size_t sector_number = (start + done) / sector_size;
    const std::size_t within = (start + done) % sector_size;
    const std::size_t length = std::min(record_length_ - done, sector_size - within);
    const bool replaces_sector = writing && length == sector_size;
    if (!replaces_sector && buffered_sector_ != sector_number) read_sector(sector_number);
    if (writing) {
      memory_.move(sector() + within, record() + done, length);
      write_sector(sector_number);
    } else {
      memory_.move(record() + done, sector() + within, length);
    }
    done += length;
  }
}

int File::sectors_in_extent() const {
  const std::size_t bytes = mode_ == Mode::Input ? text_.size() : backing_.storage.size(source()).value_or(0);
  const std::size_t sectors = (bytes + sector_size - 1) / sector_size;
  const std::size_t before = buffered_sector_.value_or(0) / sectors_per_extent * sectors_per_extent;
  return static_cast<int>(std::min(sectors_per_extent, sectors - std::min(sectors, before)));
}

void File::close() {
  if (mode_ == Mode::Output) {
    put(end_of_text);
    write_sector(sectors_done_);
  }
  backing_.storage.close(backing_.path);
}

void File::salvage() const noexcept {
  if (mode_ != Mode::Output) return;
  backing_.storage.salvage(backing_.path, sectors_done_ * sector_size, memory_.text(sector(), sector_size),
                           false);
  backing_.storage.salvage(backing_.path, sectors_done_ * sector_size + offset_, {&end_of_text, 1}, false);
}

Address Files::block(int number) const {
  if (number > most) throw BasicError{Fault::BadFileNumber};
  // Number 0 is for programs, and has no record buffer.
  return blocks_ + (number == 0 ? 0 : 0xA9 + 0x132 * (number - 1));
}

File* Files::find(int number) {
  block(number);
  return open_.at(number).get();
}

Address Files::buffer(int number) {
  const File* file = find(number);
  return File::buffer_in(block(number), file != nullptr && file->mode() == File::Mode::Random);
}

void Files::open(int number, File::Mode mode, std::string_view name, std::size_t record_length, Actor actor) {
  if (number == 0) throw BasicError{Fault::BadFileNumber};
  if (find(number) != nullptr) throw BasicError{Fault::FileAlreadyOpen};
  if (record_length > sector_size) throw BasicError{Fault::InvalidArgument};
  File::Backing backing{storage_, actor, mode == File::Mode::Input ? existing(name) : place(name)};
  if (mode == File::Mode::Random && !storage_.size(backing.path)) {
    backing.original = storage_.find(backing.path.filename().string(), Actor::Program);
    if (!backing.original) storage_.replace(backing.path, {}, actor);
  }
  open_.at(number) = std::make_unique<File>(memory_, block(number), std::move(backing), mode, record_length);
  const std::string head{static_cast<char>(static_cast<int>(mode) + 1), drive_number(name)};
  memory_.set_text(block(number), head + padded(without_drive(name)).value_or(""));
}

void Files::close(int number) {
  if (find(number) == nullptr) return;
  memory_.set_text(block(number), std::string(2 + name_length, '\0'));
  std::exchange(open_.at(number), nullptr)->close();
}

void Files::close_all() {
  for (int number = most; number > 0; --number) close(number);
}

void Files::salvage() const noexcept {
  for (const std::unique_ptr<File>& file : open_) {
    if (file) file->salvage();
  }
}

// A file of the host may have a name that CP/M could not, so the name is tried as it stands too.
Storage::Path Files::existing(std::string_view name, std::string_view extension, Actor actor) const {
  name = without_drive(name);
  const std::optional<std::string> shortened = cpm_name(name, extension);
  std::optional<Storage::Path> path = storage_.find(with_extension(name, extension), actor);
  if (!path && shortened) path = storage_.find(*shortened, Actor::Program);
  if (path) return *path;
  throw BasicError{padded(name) || actor == Actor::Person ? Fault::FileNotFound : Fault::BadFileName};
}

Storage::Path Files::place(std::string_view name, std::string_view extension, Actor actor) const {
  name = without_drive(name);
  const std::string whole = with_extension(name, extension);
  if (actor == Actor::Person || storage_.find(whole, Actor::Program)) return storage_.place(whole, actor);
  const std::optional<std::string> shortened = cpm_name(name, extension);
  if (!shortened || name.find('/') != std::string_view::npos) throw BasicError{Fault::BadFileName};
  return storage_.place(*shortened, Actor::Program);
}

Storage::Path Files::changeable(std::string_view name) const {
  const std::optional<Storage::Path> path = storage_.find_writable(existing(name).filename().string());
  if (!path) throw BasicError{Fault::FileNotFound};
  return *path;
}

std::vector<std::string> Files::matching(std::string_view pattern) const {
  std::optional<std::string> wanted = padded(upper_case(without_drive(pattern)));
  if (!wanted) throw BasicError{Fault::BadFileName};
  if (wanted->front() == '*') wanted->replace(0, stem_length, stem_length, '?');
  if ((*wanted)[stem_length] == '*') wanted->replace(stem_length, 3, "???");

  std::vector<std::string> names;
  for (const std::string& name : storage_.list()) {
    const auto fits = [](char wish, char c) { return wish == '?' || wish == to_upper(c); };
    if (cpm_name(name, {}) == name && std::ranges::equal(*wanted, *padded(name), fits)) {
      names.push_back(*padded(name));
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace typein::microsoft
