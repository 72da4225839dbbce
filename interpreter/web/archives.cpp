// The archives in which tapes and listings are usually handed round, since a browser has no libarchive.
#include <boost/crc.hpp>
#include <filesystem>

#include "formats/field_reader.hpp"
#include "formats/zlib_stream.hpp"
#include "host/unpacking.hpp"

namespace typein {
namespace {

struct DamagedArchive {
  const char* cause = "it is cut short or damaged";
};

/// What an archive says of a file's bytes.
struct Packing {
  bool is_deflated;
  std::uint32_t checksum;
  std::uint32_t size;
};

/// Takes the file that `packed` starts with.
std::string unpacked(std::string_view packed, const Packing& packing, const Tally& tally) {
  tally.require_room(packing.size);
  std::string bytes = packing.is_deflated ? read_deflated(packed, packing.size).value_or(Inflated{}).bytes
                                          : std::string(packed.substr(0, packing.size));
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  if (bytes.size() != packing.size || crc.checksum() != packing.checksum) throw DamagedArchive{};
  return bytes;
}

void add_gzip_member(Container& container, const std::string& name, std::string_view bytes) {
  enum Flag : std::uint8_t { HeaderChecksum = 2, Extra = 4, Name = 8, Comment = 16 };
  FieldReader file(bytes);
  const std::uint32_t flags = FieldReader::number_at(file.take(10), 3);
  if ((flags & Extra) != 0) file.take(file.number(2));
  for (const Flag text : {Name, Comment}) {
    while ((flags & text) != 0 && file.number(1) != 0) {
    }
  }
  if ((flags & HeaderChecksum) != 0) file.take(2);
  FieldReader trailer(bytes.substr(bytes.size() - 8));
  const Packing packing{true, trailer.number(4), trailer.number(4)};
  container.add({std::filesystem::path(name).stem(), unpacked(file.rest(), packing, container.tally)});
}

/// Takes one entry of the directory.
void add_zip_member(Container& container, FieldReader& directory, std::string_view bytes) {
  enum Method : std::uint8_t { Stored = 0, Deflated = 8 };
  const std::string_view entry = directory.take(46);
  const auto field = [&](std::size_t at, std::size_t size) {
    return FieldReader::number_at(entry, at, size);
  };
  if (!entry.starts_with("PK\1\2")) throw DamagedArchive{};
  const std::string path(directory.take(field(28, 2)));
  directory.take(field(30, 2) + field(32, 2));  // The extra fields and the comment.
  if (path.ends_with('/')) return;
  if ((field(8, 2) & 1) != 0) throw DamagedArchive{"it needs a password"};
  const std::uint32_t method = field(10, 2);
  if (method != Stored && method != Deflated) throw DamagedArchive{"a browser lacks its kind of compression"};

  FieldReader file(bytes);
  file.take(field(42, 4));
  FieldReader lengths(file.take(30).substr(26));
  file.take(lengths.number(2) + lengths.number(2));  // Its own copy of the name and the extra fields.
  const std::size_t name = path.find_last_of("/\\") + 1;
  container.add(
      {.name = path.substr(name),
       .bytes = unpacked(file.rest(), {method == Deflated, field(16, 4), field(24, 4)}, container.tally),
       .folder = path.substr(0, name)});
}

void add_zip_members(Container& container, std::string_view bytes) {
  const std::size_t end = bytes.rfind("PK\5\6");
  if (end == std::string_view::npos) throw DamagedArchive{};
  FieldReader directory(bytes);
  directory.take(FieldReader::number_at(bytes, end + 16, 4));
  for (std::uint32_t count = FieldReader::number_at(bytes, end + 10, 2); count > 0; --count)
    add_zip_member(container, directory, bytes);
}

}  // namespace

std::optional<Container> read_archive(const std::string& name, std::string_view bytes) {
  const std::string_view format = archive_format(bytes);
  if (format.empty()) return std::nullopt;
  if (format == "tar")
    throw FileError(name +
                    " is a tar archive, which typein cannot open in a browser; open its files instead");
  const std::string refusal = name + ": the archive cannot be read: ";
  try {
    Container container(name, format);
    format == "zip" ? add_zip_members(container, bytes) : add_gzip_member(container, name, bytes);
    return container;
  } catch (const DamagedArchive& damage) {
    throw FileError(refusal + damage.cause);
  } catch (const FieldReader::Overrun&) {
    throw FileError(refusal + DamagedArchive().cause);
  }
}

}  // namespace typein
