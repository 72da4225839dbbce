#include "dialect/microsoft/commodore/containers.hpp"

#include <fmt/core.h>

#include <set>
#include <vector>

#include "base/text.hpp"
#include "formats/d64_image.hpp"
#include "formats/p00_file.hpp"
#include "formats/t64_file.hpp"
#include "machine/c64/petscii.hpp"

namespace typein::microsoft {
namespace {

std::string as_d64(std::span<const CommodoreFile> files) {
  D64Image image = D64Image::blank(files.front().name);
  std::set<std::string> names;
  for (const CommodoreFile& file : files) {
    const std::string name = petscii::to_text(file.name);
    if (!names.insert(name).second) throw FileError("a disk cannot hold two files called " + name);
    if (!image.add(file)) throw FileError("the disk has no room for " + name);
  }
  return image.bytes();
}

}  // namespace

bool is_basic_program(const CommodoreFile& file) {
  const bool is_unreadable = !file.fault.empty() && file.bytes.size() < 4;
  return file.type == CommodoreFile::Type::Prg && (is_unreadable || prg::is_basic(file.bytes));
}

std::string fault_of(const CommodoreFile& file, const std::string& container) {
  if (file.fault.empty()) return {};
  return fmt::format("{}: its file \"{}\" {}", container, petscii::to_text(file.name), file.fault);
}

std::optional<Container> unpack_commodore(const std::string& name, std::string_view bytes) {
  std::optional<Container> container;
  std::shared_ptr<const std::string> image;
  const auto add = [&](const CommodoreFile& file) {
    container->add({.name = file.name.empty() ? "(no name)" : petscii::to_text(file.name),
                    .bytes = file.bytes,
                    .is_data = !is_basic_program(file),
                    .fault = fault_of(file, name),
                    .image = image});
  };
  if (const std::optional<CommodoreFile> file = read_p00(name, bytes)) {
    container.emplace(name, "p00");
    add(*file);
  } else if (const auto tape = read_t64(name, bytes)) {
    container.emplace(name, "t64");
    image = std::make_shared<const std::string>(bytes);
    std::ranges::for_each(*tape, add);
  } else if (const std::optional<D64Image> disk = D64Image::read(name, bytes)) {
    container.emplace(name, disk->format());
    image = std::make_shared<const std::string>(bytes);
    for (const D64Image::Entry& entry : disk->entries()) {
      if (entry.type != CommodoreFile::Type::Del) add(disk->file(entry));
    }
  } else if (extension_of(name) == ".PRG" && bytes.size() >= 4 && !prg::is_basic(bytes)) {
    // So that code or data is never run as BASIC, and is still there for a program to load.
    throw ForeignFile(name, "a PRG of machine code or data");
  }
  return container;
}

std::string pack_commodore(std::string_view extension, std::span<const Member> programs) {
  std::vector<CommodoreFile> files;
  for (const Member& program : programs) {
    files.push_back(
        {.name = petscii::from_text(upper_case(program.name)).substr(0, CommodoreFile::longest_name),
         .bytes = program.bytes});
  }
  if (extension == ".D64") return as_d64(files);
  if (extension == ".T64") return write_t64(files);
  if (files.size() > 1) throw FileError("a .p00 file holds only one program");
  return write_p00(files.front());
}

}  // namespace typein::microsoft
