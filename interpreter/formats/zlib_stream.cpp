// Boost's inflater is all in headers, so it also builds for the browser.
#include "formats/zlib_stream.hpp"

#include <array>
#include <boost/beast/zlib/inflate_stream.hpp>
#include <cstdint>

#include "base/bytes.hpp"

namespace typein {
namespace {

constexpr std::size_t header_size = 2;

/// DEFLATE, with a window of at most 32K and no preset dictionary.
bool is_header(unsigned word) { return (word & 0x8F20) == 0x0800 && word % 31 == 0; }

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
  constexpr int unused_bits = 0x3F;  // Of those that it has read.
  return Inflated{std::move(result), bytes.substr(stream.total_in - (stream.data_type & unused_bits) / 8)};
}

std::optional<std::string> read_zlib_stream(std::string_view bytes, std::size_t limit) {
  if (bytes.size() < header_size || !is_header(byte_in(bytes, 0) << 8 | byte_in(bytes, 1)))
    return std::nullopt;
  std::optional<Inflated> stream = read_deflated(bytes.substr(header_size), limit);
  if (!stream || !stream->rest.starts_with(checksum_of(stream->bytes))) return std::nullopt;
  return std::move(stream->bytes);
}

}  // namespace typein
