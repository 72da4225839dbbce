#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <array>
#include <clocale>
#include <filesystem>
#include <memory>

#include "base/text.hpp"
#include "host/unpacking.hpp"

namespace typein {
namespace {

using Chunk = std::array<char, 0x4000>;

[[noreturn]] void refuse_archive(const std::string& name, const char* cause) {
  throw FileError(name + ": the archive cannot be read: " +
                  (cause != nullptr ? std::string(trim_back(cause, " \n")) : "it is cut short or damaged"));
}

/// zlib does this, because libarchive takes no notice of a gzip file's checksum.
Container read_gzip(const std::string& name, std::string_view bytes) {
  constexpr int with_gzip_header = 16 + MAX_WBITS;
  z_stream stream{};
  if (inflateInit2(&stream, with_gzip_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = bytes.size();

  Container container(name, "gzip");
  Member member{std::filesystem::path(name).stem(), {}};
  // One file may be several streams, end to end.
  for (; bytes.substr(bytes.size() - stream.avail_in).starts_with(gzip_signature); inflateReset(&stream)) {
    for (int status = Z_OK; status != Z_STREAM_END;) {
      Chunk chunk;
      stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
      stream.avail_out = chunk.size();
      status = inflate(&stream, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) refuse_archive(name, stream.msg);
      const std::size_t count = chunk.size() - stream.avail_out;
      container.tally.require_room(member.bytes.size() + count);
      member.bytes.append(chunk.data(), count);
    }
  }
  container.add(std::move(member));
  return container;
}

/// libarchive gives names in the locale's encoding, and none at all if that lacks one of their characters.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

Member member_at(std::string_view path) {
  const std::size_t name = path.find_last_of("/\\") + 1;
  return {.name = std::string(path.substr(name)), .bytes = {}, .folder = std::string(path.substr(0, name))};
}

Container read_members(const std::string& name, std::string_view bytes, std::string_view format,
                       int (*support_format)(archive*)) {
  const Utf8Locale locale;
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
  const auto refuse = [&] { refuse_archive(name, archive_error_string(reader.get())); };
  support_format(reader.get());
  if (archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
    refuse_archive(name, nullptr);

  Container container(name, format);
  archive_entry* entry = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse();
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    if (archive_entry_is_encrypted(entry) != 0) refuse_archive(name, "it needs a password");
    const char* const path = archive_entry_pathname(entry);
    Member member = member_at(path != nullptr ? path : "?");
    container.tally.require_room(archive_entry_size(entry));
    member.bytes.reserve(archive_entry_size(entry));
    Chunk chunk;
    while (const la_ssize_t count = archive_read_data(reader.get(), chunk.data(), chunk.size())) {
      if (count < 0) refuse();
      container.tally.require_room(member.bytes.size() + count);
      member.bytes.append(chunk.data(), count);
    }
    container.add(std::move(member));
  }
  return container;
}

}  // namespace

std::optional<Container> read_archive(const std::string& name, std::string_view bytes) {
  const std::string_view format = archive_format(bytes);
  if (format.empty()) return std::nullopt;
  if (format == "gzip") return read_gzip(name, bytes);
  // The reader that seeks goes by the directory at the end, and so notices a zip that was cut short.
  return read_members(
      name, bytes, format,
      format == "zip" ? archive_read_support_format_zip_seekable : archive_read_support_format_tar);
}

}  // namespace typein
