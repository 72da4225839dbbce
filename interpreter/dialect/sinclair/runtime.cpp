#include "dialect/sinclair/runtime.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "dialect/sinclair/cassette.hpp"
#include "dialect/sinclair/compiler.hpp"
#include "dialect/sinclair/statements.hpp"

namespace typein::sinclair {
namespace {

constexpr std::uint8_t no_jump = 0x80;

}  // namespace

Runtime::Runtime(const Environment& outside) : zx::Runtime(sinclair::profile, outside) {
  memory[sysvar::nsppc] = memory[sysvar::err_nr] = 0xFF;
  program.reindex();
  serve_interpreter(*this);
  machine.record = [this](const spectrum::TapeBlock& block) { recorder.save_block(block); };
  machine.extend_tape = [this] { extend_tape(*this); };
  std::ranges::move(environment.storage.mounted(), std::back_inserter(other_tapes));

  spectrum::Processor& processor = machine.processor;
  processor.before_background_code = [this] {
    publish_position();
    variables.flush();
  };
  processor.after_background_code = [this] { absorb_writes(); };
  const auto evaluate_stacked = [this](spectrum::StackedString expression, Type type) {
    absorb_writes();
    variables.lend();
    return evaluate(memory.text(expression.address, expression.length), type);
  };
  processor.evaluate_number = [=](spectrum::StackedString expression) {
    return evaluate_stacked(expression, Type::Real).as<Number>();
  };
  processor.evaluate_string = [=, this](spectrum::StackedString expression) {
    const auto result = evaluate_stacked(expression, Type::String).as<String>();
    return spectrum::StackedString{address_of(result), result.size()};
  };
}

// ---- Positions ----

Position Runtime::find_statement(std::uint16_t line, std::uint8_t statement) const {
  Position position{0, direct_mode, 1};
  if (line < 0x8000) {
    const auto lines = program.lines_from(line);
    if (statement != 0 && program.find(line) == nullptr) throw BasicError{Fault::StatementLost};
    if (lines.empty()) throw BasicError{Fault::Numbered, 0};
    position = lines.front().start();
  } else if (statement == 0) {
    // The machine takes so high a number for the direct command's, and looks there for statement 256.
    throw LostStatement{{Fault::StatementLost}, {0, direct_mode, 0xFF}};
  }
  for (const Position first = position; position.part < statement;) {
    const Cursor end = end_of_statement(text_begin(first) + position.address, text_end(first));
    if (*end == code::enter || end == text_end(first)) {
      if (position.part + 1 == statement) return next_line(position);
      position.part = statement - 1;
      throw LostStatement{{Fault::StatementLost}, position};
    }
    // The machine cannot jump to just after a THEN: it stumbles over the keyword.
    if (*end == Token::Then && position.part + 1 == statement && !resuming_usr) {
      return {static_cast<Address>(end - text_begin(first)), position.line, position.part};
    }
    position = position_after(position, end);
  }
  return position;
}

Position Runtime::position_after(Position position, Cursor end) const {
  if (*end == code::enter) return next_line(position);
  return {static_cast<Address>(end + 1 - text_begin(position)), position.line,
          static_cast<std::uint16_t>(position.part + 1)};
}

Position Runtime::next_line(Position position) const {
  if (position.line == pointers.diverted_line) return {diverted, position.line, position.part};
  const auto line =
      position.line == direct_mode ? std::nullopt : program.line_at(program.end_of_line(position.address));
  return line ? line->start() : Position{finished, position.line, position.part};
}

// It is the statement after the first NEXT of that letter.
Position Runtime::after_loop(const Scalar& counter) {
  const Position position = current->statement;
  const Cursor text = text_begin(position);
  const Cursor end = text_end(position);
  const auto names_counter = [&](Cursor at) {
    return to_lower(static_cast<char>(*skip_blanks(at, end))) == counter.name.front();
  };
  note_jump(*this, position.line);
  for (Position next = position;;) {
    next = position_after(next, end_of_statement(text + next.address, end));
    if (next.address == finished || next.address <= position.address) throw BasicError{Fault::ForWithoutNext};
    const Cursor first = skip_blanks(text + next.address, end);
    if (*first == Token::Next && names_counter(first + 1)) {
      note_jump(*this, next.line);
      return position_after(next, end_of_statement(first, end));
    }
  }
}

Position Runtime::resumption() {
  const std::uint8_t statement = std::exchange(memory[sysvar::nsppc], 0xFF);
  if (statement < no_jump) {
    note_jump(*this, memory.word(sysvar::newppc));
    return find_statement(memory.word(sysvar::newppc), statement);
  }
  if (pointers.drift != 0) {
    const Position position{0, memory.word(sysvar::ppc), memory[sysvar::subppc]};
    const Address start = TextPlace{0, position.line == direct_mode}.address(memory);
    return follow_pointers(*this, position, memory.word(sysvar::ch_add) - start - pointers.drift);
  }
  return find_statement(memory.word(sysvar::ppc), memory[sysvar::subppc] + 1);
}

// ---- Formulas ----

void Runtime::stack(Cell value, Type type) {
  spectrum::Calculator& calculator = machine.processor.calculator();
  if (type == Type::Real) return calculator.push(value.as<Number>());
  calculator.push_string({address_of(value.as<String>()), value.as<String>().size()});
}

Cell Runtime::evaluate(std::string_view codes, Type type) {
  // VAL "123" was the usual way to save three bytes.
  if (type == Type::Real && !codes.empty() && std::ranges::all_of(codes, is_digit)) {
    return Cell::of(zx::read_decimal(codes)->value);
  }
  return evaluate_text(codes, type, memory.word(sysvar::defadd));
}

std::unique_ptr<zx::Compiler> Runtime::compiler_for(const LooseText& text, Source source) {
  auto compiler = std::make_unique<Compiler>(*this, text.begin(), text.end(), source);
  if (const Address list = memory.word(sysvar::defadd); list != 0 && source == Source::Typed)
    compiler->parameters = parameters_at(memory, list);
  return compiler;
}

// ---- Keeping in step with the 64K ----

void Runtime::publish_position() {
  // Machine code may have gone on to other statements.
  if (machine.processor.is_running()) return;
  const Position position = statement();
  memory.set_word(sysvar::ppc, position.line);
  memory[sysvar::subppc] = position.part;
  if (pointers.diverted_line) return;
  const bool is_command = position.line == direct_mode;
  memory.set_word(sysvar::nxtlin,
                  is_command ? memory.word(sysvar::worksp) - 1 : program.end_of_line(position.address));
}

void Runtime::publish_state() {
  settle_time();
  memory[sysvar::flags] |= spectrum::flags::numeric;
  publish_position();
}

void Runtime::take_poked_jump() const {
  if (memory[sysvar::nsppc] < no_jump && !is_in_formula()) throw PokedJump{};
}

void Runtime::absorb_writes() {
  const bool records_intact = variables.reload();
  if (memory.disturbed()) program.reindex();
  if (memory.disturbed() || !records_intact || memory[sysvar::nsppc] < no_jump) invalidate();
}

Position Runtime::begin_command(const std::string& codes) {
  spectrum::clear_edit_line(memory, areas);
  areas.make_room(memory.word(sysvar::e_line), codes.size());
  memory.set_text(memory.word(sysvar::e_line), codes);
  memory[sysvar::err_nr] = memory[sysvar::nsppc] = 0xFF;
  // Each command starts without the last one's error handler.
  const Address stack = areas.stack_base();
  spectrum::store(memory, stack + 1, 0);
  areas.set_stack_base(stack);
  machine.output.begin_command();
  recorder.begin_command();
  command = LooseText(codes);
  pointers = {.are_kept = pointers.are_kept || may_reach_pointers(codes)};
  invalidate();
  return {0, direct_mode, 1};
}

void Runtime::start_again() {
  environment.storage.program_loaded({}, actor());
  machine.reset_for_new();
  memory[sysvar::nsppc] = 0xFF;
  program_changed();
  edited = false;
  machine.output.report("\x7F 1982 Sinclair Research Ltd");
}

std::unique_ptr<vm::Chunk> Runtime::compile(Position start) {
  // A direct command may call a function or read data.
  if (!std::exchange(watching_program_, true)) {
    watch_program(memory, program);
    pointers.are_kept =
        pointers.are_kept || std::ranges::any_of(program.lines(), [this](const Program::Line& line) {
          return may_reach_pointers(program.codes(line));
        });
  }
  return Compiler(*this, text_begin(start), text_end(start)).compile(start);
}

void Runtime::forget_code() {
  zx::Runtime::forget_code();
  data_items.clear();
  functions.clear();
  if (std::exchange(watching_program_, false)) memory.forget_watches();
}

std::int64_t Runtime::safepoint() {
  take_poked_jump();
  if (environment.console.keyboard().take_break()) throw BasicError{Fault::Break};
  // Nothing can tell that frames are taken in batches, unless a person or an interrupt routine is waiting.
  const bool watched = environment.console.keyboard().live() || machine.processor.has_interrupt_routine();
  return static_cast<std::int64_t>(spectrum::clock_rate.frame_length) * (watched ? 1 : 500);
}

}  // namespace typein::sinclair
