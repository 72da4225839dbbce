// Boost's inflater is all in headers, so it also builds for the browser.
#include "formats/zlib_stream.hpp"

#include <array>
#include <boost/beast/zlib/inflate_stream.hpp>
#include <cstdint>

#include "base/bytes.hpp"

namespace typein {
namespace {

/// Adler's, with its high byte first.
std::string checksum_of(std::string_view bytes) {
  constexpr unsigned modulus = 65521;
  unsigned low = 1;
  unsigned high = 0;
  for (const std::uint8_t byte : bytes) {
    low = (low + byte) % modulus;
    high = (high + low) % modulus;
  }
  return {static_cast<char>(high >> 8), static_cast<char>(high), static_cast<char>(low >> 8),
          static_cast<char>(low)};
}

}  // namespace

std::optional<Inflated> read_deflated(std::string_view bytes, std::size_t limit) {
  namespace zlib = boost::beast::zlib;
  zlib::inflate_stream inflater;
  zlib::z_params stream{};
  stream.next_in = bytes.data();
  stream.avail_in = bytes.size();
  std::string result;
  boost::beast::error_code status;
  for (std::array<char, 0x4000> block{}; !status && result.size() <= limit;) {
    stream.next_out = block.data();
    stream.avail_out = block.size();
    inflater.write(stream, zlib::Flush::none, status);
    result.append(block.data(), block.size() - stream.avail_out);
  }
  if (status != zlib::error::end_of_stream || result.size() > limit) return std::nullopt;
  // The inflater may have read a few bytes beyond its own.
  constexpr std::size_t read_ahead = 4;
  const std::size_t taken = bytes.size() - stream.avail_in;
  return Inflated{std::move(result), bytes.substr(taken - std::min(taken, read_ahead), 2 * read_ahead)};
}

std::optional<std::string> read_zlib_stream(std::string_view bytes, std::size_t limit) {
  constexpr std::size_t header_size = 2;
  constexpr unsigned deflated = 8;
  if (bytes.size() < header_size || (byte_in(bytes, 0) & 0x0F) != deflated) return std::nullopt;
  std::optional<Inflated> stream = read_deflated(bytes.substr(header_size), limit);
  if (!stream || stream->ending.find(checksum_of(stream->bytes)) == std::string_view::npos)
    return std::nullopt;
  return std::move(stream->bytes);
}

}  // namespace typein
