#include "machine/board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "host/timed_script.hpp"
#include "z80/cpu.hpp"

namespace typein {
namespace {

/// What a subroutine called from BASIC returns to. It lies in the interpreter, as it would have.
constexpr Address return_to_basic = 0x0107;

constexpr char control_c = 3;

struct Bus {
  std::uint8_t fetch(Address address) const { return memory[address]; }
  std::uint8_t read(Address address) const { return memory[address]; }
  void write(Address address, std::uint8_t value) const {
    if (address >= rom_end) memory.poke(address, value);
  }
  static std::uint8_t in(std::uint16_t /*port*/) { return 0xFF; }
  static void out(std::uint16_t /*port*/, std::uint8_t /*value*/) {}
  bool traps(Address address) const { return static_cast<Address>(address - system_start) < system_size; }

  Memory& memory;
  Address system_start;
  Address system_size;
  Address rom_end;
};

}  // namespace

struct Board::Processor {
  explicit Processor(Bus wiring) : bus(wiring) {}
  Bus bus;
  z80::Cpu<Bus> cpu{bus};
};

Board::Board(Memory& memory, Console& console, System system, int quiet_poll_limit)
    : memory_(memory),
      console_(console),
      system_(std::move(system)),
      processor_(std::make_unique<Processor>(Bus{memory, system_.start,
                                                 static_cast<Address>(system_.end - system_.start),
                                                 system_.is_rom ? system_.end : Address{0}})),
      poll_limit_(quiet_poll_limit) {}

Board::~Board() = default;

void Board::write(std::string_view bytes) {
  code_began_line_ = false;
  if (empty_polls_ > 0 && !bytes.empty()) poll_limit_ = empty_poll_limit;
  while (!bytes.empty()) {
    if (bytes.front() == '\n') holding_return_ = false;
    flush();
    const std::size_t length = std::min(bytes.find('\r'), bytes.size());
    if (length > 0) console_.write(bytes.substr(0, length));
    holding_return_ = length < bytes.size();
    bytes.remove_prefix(holding_return_ ? length + 1 : length);
  }
}

void Board::flush() {
  if (std::exchange(holding_return_, false)) console_.write("\r");
}

void Board::show(std::string_view bytes) {
  if (bytes.empty()) return;
  write(bytes);
  code_began_line_ = bytes.back() != '\n';
}

void Board::finish_line() {
  if (code_began_line_) write("\r\n");
}

std::optional<char> Board::translate(char key) {
  if (std::exchange(after_return_, key == '\r') && key == '\n') return std::nullopt;
  return key == '\n' ? '\r' : key;
}

bool Board::key_waiting() {
  console_.keep_pace();
  spend(0);
  if (!next_key_ && is_pausing(console_)) return false;
  while (!next_key_) {
    const std::optional<char> key = console_.poll_key();
    if (!key) break;
    next_key_ = translate(*key);
  }
  if (!next_key_ && !console_.live() && ++empty_polls_ > poll_limit_) throw Halt{Halt::Cause::InputEnded};
  return next_key_.has_value();
}

char Board::read_key() {
  if (console_.live()) flush();
  while (!next_key_) {
    const std::optional<char> key = console_.wait_key();
    if (!key && !console_.take_break()) throw Halt{Halt::Cause::InputEnded};
    next_key_ = translate(key.value_or(control_c));
  }
  return *std::exchange(next_key_, std::nullopt);
}

void Board::spend(std::int64_t t_states) {
  processor_->cpu.advance(t_states);
  console_.advance(time());
}

Time Board::time() const {
  return Time(processor_->cpu.t_states() * (Time::period::den / t_states_per_second));
}

z80::Registers Board::call(z80::Registers registers) {
  registers.sp -= 2;
  memory_.set_word(registers.sp, return_to_basic);
  processor_->cpu.registers() = registers;
  return resume();
}

z80::Registers Board::resume() {
  while (!run_until(processor_->cpu.t_states() + t_states_per_second / 50)) {
    spend(0);
    if (console_.take_break()) throw BasicError{Fault::Break};
  }
  return registers();
}

bool Board::run_until(std::uint64_t deadline) {
  z80::Cpu<Bus>& cpu = processor_->cpu;
  z80::Registers& registers = cpu.registers();
  while (cpu.t_states() < deadline) {
    if ((!observer || registers.halted) && cpu.run(deadline) != z80::Stop::Trap) break;
    if (registers.pc == return_to_basic) return true;
    if (observer) observer(registers);
    processor_->bus.traps(registers.pc) ? serve(registers) : cpu.step();
  }
  return false;
}

z80::Registers& Board::registers() { return processor_->cpu.registers(); }

void Board::serve(z80::Registers& registers) {
  if (!system_.serve(registers)) {
    if (!has_code_at(registers.pc)) refuse_address();
    return processor_->cpu.step();
  }
  registers.pc = memory_.word(registers.sp);
  registers.sp += 2;
  processor_->cpu.advance(100);
}

bool Board::has_code_at(Address address) const {
  return memory_.word(address) != 0 || memory_.word(address + 2) != 0;
}

void Board::refuse_address() const { refuse(fmt::format("address {:04X}H", processor_->cpu.registers().pc)); }

void Board::refuse(std::string_view what) const {
  const Address returns_to = memory_.word(processor_->cpu.registers().sp);
  const std::string caller =
      returns_to == return_to_basic ? "BASIC" : fmt::format("{:04X}H", static_cast<Address>(returns_to - 3));
  throw Halt{Halt::Cause::Unsupported, fmt::format("{}, called from {}, is not served", what, caller)};
}

}  // namespace typein
