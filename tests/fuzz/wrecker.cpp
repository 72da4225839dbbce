#include "fuzz/wrecker.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <string>

#include "base/text.hpp"
#include "dialect/inspector.hpp"
#include "fuzz/harness.hpp"
#include "support/basic.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace typein::fuzz {
namespace {

class Wrecker {
 public:
  Wrecker(const Victim& victim, std::string& lines, unsigned seed)
      : victim_(victim), lines_(lines), random_(seed) {}

  void add_pokes() {
    const Address start = address();
    std::string statements = poke(start, byte());
    for (unsigned more = below(3); more > 0; --more)
      statements += victim_.separator + poke(start + more, byte());
    add_statements(statements);
  }

  void add_code() {
    if (victim_.call.empty()) return add_pokes();
    std::string loader;
    Address at = victim_.code_start;
    for (unsigned left = 2 + below(10); left > 0; --left) {
      for (const std::uint8_t each : left == 1 ? Bytes{0xC9} : instruction())
        loader += poke(at++, each) + victim_.separator;
      loader.back() = '\n';
    }
    add_statements(std::string(victim_.call));
    lines_.insert(lines_.starts_with(".dialect") ? lines_.find('\n') + 1 : 0, loader);
  }

 private:
  using Bytes = std::vector<std::uint8_t>;

  unsigned below(std::size_t limit) { return random_() % limit; }

  template <class Range>
  auto one_of(const Range& range) {
    return range[below(range.size())];
  }

  /// Often one that ends a line, a statement or a list, or that starts a constant.
  std::uint8_t byte() {
    constexpr auto marks = std::to_array({0, 1, 2, 3, 4, 8, 13, 14, 15, 28, 31, 34, 58, 127, 128, 254, 255});
    return below(2) == 0 ? one_of(marks) : random_();
  }

  Address address() {
    constexpr unsigned room_for_variables = 100;
    if (below(8) == 0) return random_();
    if (below(2) == 0) return victim_.program + below(lines_.size() + room_for_variables);
    const Victim::Area area = one_of(victim_.areas);
    return area.start + below(area.length);
  }

  static Bytes with_word(std::uint8_t opcode, Address word) {
    return {opcode, static_cast<std::uint8_t>(word), static_cast<std::uint8_t>(word >> 8)};
  }

  Bytes instruction() {
    const auto load_pair = static_cast<std::uint8_t>(0x01 + 0x10 * below(below(8) == 0 ? 4 : 3));
    switch (below(10)) {
      case 0: return with_word(load_pair, address());
      case 1: return with_word(load_pair, byte() | byte() << 8);
      case 2: return with_word(load_pair, below(40));
      case 3: return {0x3E, byte()};              // LD A,n
      case 4: return with_word(0x22, address());  // LD (nn),HL
      case 5: return {0xED, static_cast<std::uint8_t>(0x40 + below(0x80))};
      case 6: return {byte(), byte()};
      default: return call();
    }
  }

  Bytes call() {
    constexpr Address calculator = 0x28;
    constexpr std::uint8_t last_operation = 0x3D;
    const bool has_calculator = std::ranges::count(victim_.routines, calculator) > 0;
    if (!has_calculator || below(6) != 0) return with_word(0xCD, one_of(victim_.routines));
    Bytes bytes = with_word(0xCD, calculator);
    for (unsigned left = 1 + below(6); left > 0; --left)
      bytes.push_back(below(3) == 0 ? random_() : below(last_operation + 1));
    bytes.push_back(victim_.end_calculation);
    return bytes;
  }

  std::string poke(Address at, std::uint8_t value) const {
    const int written = victim_.signed_addresses ? static_cast<std::int16_t>(at) : at;
    return "POKE " + std::to_string(written) + ',' + std::to_string(value);
  }

  /// At the start of a line of the program, or as a command.
  void add_statements(const std::string& statements) {
    const std::size_t line = lines_.find('\n', below(lines_.size() + 1));
    if (line == std::string::npos) return;
    const std::size_t body =
        lines_.size() - trim_front(std::string_view(lines_).substr(line + 1), "0123456789").size();
    lines_.insert(body, body == line + 1 ? statements + '\n' : ' ' + statements + victim_.separator);
  }

  const Victim& victim_;
  std::string& lines_;
  std::minstd_rand random_;
};

}  // namespace

std::vector<Address> served_addresses(std::string_view dialect) {
  test::ScriptConsole console;
  const std::unique_ptr<Storage> storage = open_storage(console);
  const std::unique_ptr<Interpreter> basic = find_dialect(dialect)->switch_on({console, *storage});
  std::vector<Address> addresses;
  const std::unique_ptr<debugger::Inspector> inspector = basic->inspector();
  for (unsigned address = 0; address < Memory::size; ++address) {
    if (!inspector->service_at(address).empty()) addresses.push_back(address);
  }
  return addresses;
}

std::size_t wreck(const Victim& victim, std::uint8_t* data, std::size_t size, std::size_t most,
                  unsigned seed) {
  if (seed % 8 >= 3) return LLVMFuzzerMutate(data, size, most);
  std::string lines(data, data + size);
  Wrecker wrecker(victim, lines, seed);
  seed % 8 == 0 ? wrecker.add_code() : wrecker.add_pokes();
  if (lines.size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(lines, data);
  return lines.size();
}

}  // namespace typein::fuzz
