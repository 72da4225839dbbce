#include "formats/cassette.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "base/container.hpp"
#include "base/text.hpp"
#include "base/visible.hpp"
#include "formats/code_builder.hpp"

namespace typein {
namespace {

using namespace std::string_view_literals;

/// The end of a leader, and the sync byte.
constexpr std::uint32_t slow_sync = 0x000000A5;
constexpr std::uint32_t fast_sync = 0x5555557F;

constexpr std::string_view csave_mark = "\xD3\xD3\xD3";
constexpr std::string_view csave_end = "\0\0\0"sv;
constexpr char system_mark = 0x55;
constexpr std::size_t system_name_size = 6;
constexpr char system_block = 0x3C;
constexpr char system_entry = 0x78;

/// Reads a tape bit by bit, since a recording may start anywhere in a byte of the file.
class TapeHead {
 public:
  explicit TapeHead(std::string_view bytes) : bytes_(bytes) {}

  /// Winds on past the next sync byte. Gives whether there is one.
  bool find_recording() {
    // Some files have hardly any leader, so the start counts as one.
    std::uint32_t recent = at_ == 0 ? 0 : UINT32_MAX;
    while (recent != slow_sync && recent != fast_sync) {
      if (at_ == 8 * bytes_.size()) return false;
      recent = recent << 1 | next_bit();
    }
    // At 1500 baud each byte has a start bit, which some files leave out.
    start_bits_ = 0;
    if (recent == fast_sync && !is_at_program() && !is_at_system_file()) start_bits_ = 1;
    return true;
  }

  /// Gives fewer at the end of the tape.
  std::string read(std::size_t count) {
    std::string bytes;
    while (bytes.size() < count && at_ + start_bits_ + 8 <= 8 * bytes_.size()) {
      at_ += start_bits_;
      unsigned byte = 0;
      for (int bit = 0; bit < 8; ++bit) byte = byte << 1 | next_bit();
      bytes += static_cast<char>(byte);
    }
    return bytes;
  }

  std::string peek(std::size_t count) const { return TapeHead(*this).read(count); }
  bool is_at_program() const { return peek(csave_mark.size()) == csave_mark; }
  bool is_at_system_file() const {
    const std::string header = peek(system_name_size + 2);
    return header.starts_with(system_mark) && header.ends_with(system_block);
  }

 private:
  unsigned next_bit() {
    const std::size_t at = at_++;
    return static_cast<std::uint8_t>(bytes_[at / 8]) >> (7 - at % 8) & 1;
  }

  std::string_view bytes_;
  std::size_t at_ = 0;  ///< In bits.
  std::size_t start_bits_ = 0;
};

class CassetteReader {
 public:
  CassetteReader(const std::string& name, std::string_view bytes) : name_(name), head_(bytes), tally_(name) {}

  Cassette read() && {
    while (head_.find_recording()) {
      tally_.count({});
      const std::string header = head_.peek(system_name_size + 2);
      if (csave_mark.starts_with(header.substr(0, csave_mark.size()))) {
        read_program();
      } else if (head_.is_at_system_file() ||
                 (header.starts_with(system_mark) && header.size() < system_name_size + 2)) {
        read_system_file();
      } else {
        cassette_.has_data = true;
      }
    }
    if (memory_) cassette_.code = memory_->runs();
    return std::move(cassette_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw FileError(fmt::format("{}: {} {}", name_, recording_, cause));
  }

  std::string take(std::size_t count) {
    std::string bytes = head_.read(count);
    if (bytes.size() < count) fail("is cut short");
    return bytes;
  }

  std::uint8_t take_byte() { return take(1)[0]; }

  /// CLOAD stops at three zeros, whatever the links say.
  void read_program() {
    recording_ = "its last recording";
    Cassette::Program program{take(csave_mark.size() + 1).back(), {}};
    recording_ = fmt::format("the program \"{}\"", visible({&program.name, 1}));
    while (!program.lines.ends_with(csave_end)) {
      if (program.lines.size() == Memory::size) fail("has no end within 64K");
      program.lines += take(1);
    }
    cassette_.programs.push_back(std::move(program));
  }

  void read_system_file() {
    recording_ = "its last recording";
    recording_ =
        fmt::format("the SYSTEM file \"{}\"", visible(trim_back(take(1 + system_name_size).substr(1))));
    if (!memory_) memory_.emplace();
    // The ROM passes over any other byte between two blocks.
    for (std::uint8_t mark = 0; (mark = take_byte()) != system_entry;) {
      if (mark != system_block) continue;
      const std::size_t count = static_cast<std::uint8_t>(take_byte() - 1) + 1;
      const std::uint8_t low = take_byte();
      const std::uint8_t high = take_byte();
      const Address address = high << 8 | low;
      const std::string bytes = take(count);
      if (take_byte() != static_cast<std::uint8_t>(std::accumulate(bytes.begin(), bytes.end(), low + high)))
        fail(fmt::format("has a bad checksum in its block for address {}", address));
      if (address + count > Memory::size) fail("runs past address 65535");
      memory_->store(address, bytes);
    }
    take(2);
  }

  const std::string& name_;
  TapeHead head_;
  Tally tally_;
  std::string recording_;  ///< For messages.
  Cassette cassette_;
  std::optional<SparseMemory> memory_;
};

bool starts_with_leader(std::string_view bytes) {
  return bytes.starts_with("\0\0\0\0"sv) || bytes.starts_with("UUUU") ||
         bytes.starts_with("\xAA\xAA\xAA\xAA");
}

/// Other machines have .cas files too. Only a file of that name may have noise before its leader.
bool is_cassette(const std::string& name, std::string_view bytes) {
  constexpr std::size_t longest_leader = 4096;
  const bool is_named = extension_of(name) == ".CAS";
  const std::size_t leader = bytes.find_first_not_of("\0\x55\xAA"sv, 1);
  TapeHead head(bytes.substr(0, is_named ? longest_leader : std::min(leader, longest_leader) + 16));
  if (!head.find_recording()) return is_named && !bytes.empty() && leader == npos;
  if (head.is_at_program() || head.is_at_system_file()) return true;
  return is_named && starts_with_leader(bytes);
}

}  // namespace

std::optional<Cassette> read_cassette(const std::string& name, std::string_view bytes) {
  if (!is_cassette(name, bytes)) return std::nullopt;
  Cassette cassette = CassetteReader(name, bytes).read();
  if (cassette.programs.empty() && cassette.code.empty()) {
    throw FileError(name +
                    (cassette.has_data
                         ? " is a TRS-80 cassette with no Level II program or SYSTEM file on it, only data"
                         : ": the cassette ends before its first recording"));
  }
  return cassette;
}

std::string write_cassette(std::span<const Cassette::Program> programs) {
  constexpr std::size_t leader_size = 255;
  std::string bytes;
  for (const auto& [name, lines] : programs) {
    bytes.append(leader_size, '\0') += static_cast<char>(slow_sync);
    bytes.append(csave_mark).append(1, name) += lines;
  }
  return bytes;
}

}  // namespace typein
