#include "dialect/zx81/runtime.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "dialect/zx81/compiler.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {
namespace {

/// A run never looks at what follows a whole statement, and some programs keep a comment there, after a pound
/// sign. Gives where that starts, or the line's size.
std::size_t start_of_comment(std::string_view codes) {
  std::uint8_t last = code::space;
  bool quoted = false;
  for (std::size_t at = 0; at < codes.size(); ++at) {
    const std::uint8_t character = codes[at];
    const bool is_unfinished = last == code_of(';') || last == code_of(',');
    if (character == code_of('#') && !quoted && !is_unfinished) return at;
    if (character == code::number && !quoted) at += zx::hidden_size - 1;
    quoted = quoted != (character == code::quote);
    if (character != code::space) last = character;
  }
  return codes.size();
}

}  // namespace

Runtime::Runtime(const Environment& outside) : zx::Runtime(zx81::profile, outside) {
  program.reindex();
  machine.output.on_resize = [this](int distance) { variables.follow(distance); };
  machine.processor.calculator().evaluate = [this](zx::StackedString expression) {
    absorb_writes();
    variables.lend();
    return evaluate_text(memory.text(expression.address, expression.length), vm::Type::Real).as<zx::Number>();
  };
}

// ---- Positions ----

Position Runtime::find_statement(std::uint16_t line, std::uint8_t /*statement*/) const {
  if (line >= first_bad_line) throw BasicError{Fault::IntegerOutOfRange};
  const auto lines = program.lines_from(line);
  if (lines.empty()) throw BasicError{Fault::Numbered, 0};
  return lines.front().start();
}

// It is the line after the first that starts with a NEXT of that letter.
Position Runtime::after_loop(const zx::Scalar& counter) {
  const Position position = current->statement;
  const std::string wanted{static_cast<char>(code::next),
                           static_cast<char>(profile.code_in_record(counter.name.front()))};
  for (const zx::Program::Line& line :
       program.lines_after(position.line == direct_mode ? program.limit() : position.address)) {
    constexpr std::size_t far_enough = 32;
    std::string start(program.codes(line).substr(0, far_enough));
    std::erase(start, code::space);
    if (start.starts_with(wanted)) return line_at(address_after(line.start()), position);
  }
  return {finished, position.line, position.part};
}

Address Runtime::address_after(Position position) const {
  if (position.line == direct_mode) return program.limit();
  const Address start = position.address - (position.part - 1);
  return start + memory.word(start - 2);
}

Position Runtime::line_at(Address address, Position last) const {
  const std::optional<zx::Program::Line> line =
      address >= zx::ram_start && address < ram_end ? program.line_at(address) : std::nullopt;
  return line ? line->start() : Position{finished, last.line, last.part};
}

// ---- Compiling ----

void Runtime::read_line(Address start) {
  const unsigned length = std::min<unsigned>(memory.word(start - 2), ram_end - std::min(start, ram_end));
  const std::string_view codes = memory.text(start, length);
  const std::string reading =
      reading_of(codes.substr(0, start_of_comment(codes))) + static_cast<char>(zx::code::enter);
  reading_.set_text(start, reading);
  // Machine code keeps its data in a remark.
  const bool is_remark = trim_front(reading, " ").starts_with(static_cast<char>(Token::Rem));
  memory.watch(start - 4, start + (is_remark ? reading.find_first_not_of(' ') + 1 : length));
}

std::unique_ptr<vm::Chunk> Runtime::compile(Position start) {
  if (!std::exchange(watching_program_, true)) {
    for (const zx::Program::Line& line : program.lines()) memory.watch(line.address, line.start().address);
    memory.watch(sysvar::d_file, sysvar::d_file + 2);
    memory.watch(program.limit(), program.limit() + 1);
  }
  const char* codes = start.line == direct_mode ? command.codes().data() : memory.text(0, 0).data();
  return Compiler(*this, text_begin(start), text_end(start), codes, zx::Source::Stored).compile(start);
}

std::unique_ptr<zx::Compiler> Runtime::compiler_for(const zx::LooseText& text, zx::Source source) {
  return std::make_unique<Compiler>(*this, text.begin(), text.end(), text.codes().data(), source);
}

void Runtime::forget_code() {
  zx::Runtime::forget_code();
  if (std::exchange(watching_program_, false)) memory.forget_watches();
}

// ---- Keeping in step with the 64K ----

void Runtime::publish_state() {
  settle_time();
  if (machine.processor.is_running()) return;
  memory.set_word(sysvar::ppc, statement().line);
  if (statement().address != finished) memory.set_word(sysvar::nxtlin, address_after(statement()));
}

void Runtime::absorb_writes() {
  const bool records_intact = variables.reload();
  // The ROM's routines move the program without a write that is watched.
  const bool has_changed = memory.disturbed() || program.limit() != program.indexed_limit();
  if (has_changed) program.reindex();
  if (has_changed || !records_intact) invalidate();
}

void Runtime::take_poked_report() const {
  const std::uint8_t poked = memory[sysvar::err_nr];
  if (!(poked & no_error)) throw BasicError{Fault::Numbered, static_cast<std::uint8_t>(poked + 1)};
}

Position Runtime::begin_command(const std::string& codes) {
  release_strings();
  memory[sysvar::err_nr] = 0xFF;
  machine.output.clear_printer_buffer();
  machine.output.cls();
  machine.display.set_used_as_screen(false);
  memory[sysvar::df_sz] = 2;
  command = profile.loose_text(codes);
  invalidate();
  return {0, direct_mode, 1};
}

void Runtime::start_again() {
  environment.storage.program_loaded({}, actor());
  machine.reset_for_new();
  variables.bind();
  program_changed();
  edited = false;
}

std::int64_t Runtime::safepoint() {
  machine.stop_at_break();
  // Nothing can tell that frames are taken in batches, unless a person is waiting.
  constexpr std::int64_t batch = 100 * Machine::clock_rate.frame_length;
  return environment.console.keyboard().live() ? static_cast<std::int64_t>(machine.work_until_frame())
                                               : batch;
}

}  // namespace typein::zx81
