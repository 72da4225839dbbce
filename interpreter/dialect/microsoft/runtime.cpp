#include "dialect/microsoft/runtime.hpp"

#include "dialect/microsoft/compiler.hpp"

namespace typein::microsoft {
namespace {

/// How often a person's console is told the time.
constexpr std::int64_t live_interval = MachineClock::t_states_per_second / 50;

MappedMemory memory_of(const Profile& profile) {
  MappedMemory memory;
  for (const AddressRange range : profile.absent) memory.mark(range, MappedMemory::Kind::Absent);
  for (const AddressRange range : profile.unkept) memory.mark(range, MappedMemory::Kind::Unkept);
  return memory;
}

void keep_workspace(MappedMemory& memory, const Profile& profile) {
  const Workspace& places = profile.layout.workspace;
  memory.keep(places.direct_line, Workspace::longest_command);
  memory.keep(places.input_line, String::longest + 1);
  memory.keep(places.temporaries, static_cast<int>(places.most_temporaries * sizeof(Descriptor)));
  memory.keep(places.scalars, 6);
  for (const Address word : {places.program, places.strings, places.string_top, places.running_line,
                             places.data, places.memory_top}) {
    if (word != 0) memory.keep(word, 2);
  }
  for (const Address byte : {places.protection, places.column}) {
    if (byte != 0) memory.keep(byte, 1);
  }
  if (profile.accumulator != nullptr)
    memory.keep(profile.accumulator->value + size_of(Type::Real) - size_of(Type::Double),
                size_of(Type::Double));
}

}  // namespace

Cell Evaluator::convert(Cell value, Type from, Type to) {
  if (from == to) return value;
  if (from == Type::Any) return convert(value.as<Any>().cell(), value.as<Any>().type(), to);
  if (to == Type::Any) return Cell::of(Any::of(value, from));
  if (from == Type::String || to == Type::String) throw BasicError{Fault::TypeMismatch};
  const Single single = from == Type::Double ? mbf::narrow(value.as<Double>(), *this) : value.as<Single>();
  if (to == Type::Double) return Cell::of(mbf::widen(single));
  return Cell::of(to == Type::Integer ? Single::from_int(to_integer(single)) : single);
}

Runtime::Runtime(const Profile& which, const Environment& outside)
    : Evaluator(which.arithmetic),
      profile(which),
      environment(outside),
      memory(memory_of(which)),
      variables(memory, layout, profile.records, [this] { strings.collect_garbage(); }),
      strings(memory, layout,
              [this](std::vector<String>& list) {
                list = parameters;
                variables.list_strings(list);
              }),
      cpu(memory, environment.console.keyboard(), clock,
          {profile.system_start, profile.interpreter_end, profile.plain_start}, *computer) {
  keep_workspace(memory, profile);
  memory[layout.workspace.direct_line - 1] = ':';
  stack.on_running_low = [this] { invalidate(); };
  clear();
}

void Runtime::clear(Keep keep) {
  if (!keep.declarations) {
    default_types = {};
    variables.base = 0;
    has_option_base = false;
  }
  if (!keep.strings) layout.last_free = layout.last_string;
  variables.clear();
  stack.clear();
  computer->on_clear();
  trapping.handler.reset();
  trapping.in_handler = false;
  continuation.reset();
  data = program.start();
  invalidate();
  reset_channels();
  printer.finish_line();
  if (!keep.files) close_files();
}

void Runtime::close_files() {
  files.close_all();
  computer->close_files();
}

void Runtime::set_protected(bool on) {
  if (layout.workspace.protection != 0) memory[layout.workspace.protection] = on ? 0xFE : 0;
}

void Runtime::reset_channels() {
  output = &screen;
  strings.drop_temporaries();
  parameters.clear();
}

void Runtime::publish() {
  const Workspace& places = layout.workspace;
  if (places.running_line != 0) memory.set_word(places.running_line, current->statement.line);
  if (places.data != 0) memory.set_word(places.data, data.address);
  if (places.column != 0) memory[places.column] = screen.column;
  if (places.memory_top != 0) memory.set_word(places.memory_top, layout.stack_top + profile.stack.above);
  computer->publish();
}

void Runtime::absorb_writes() {
  const bool records_intact = variables.reload();
  if (memory.disturbed()) program.reindex();
  if (memory.disturbed() || !records_intact) invalidate();
}

void Runtime::raise(Fault fault) {
  if (trapping.handler || !wording.survives_overflow) throw BasicError{fault};
  screen.write_line(wording.text(wording.number({fault})));
}

void Runtime::blame(std::uint16_t line, BasicError error, Cursor mark) {
  trapping.blame = {line, mark != nullptr ? static_cast<Address>(mark - memory.at(0)) : current->mark};
  throw BasicError{error};
}

std::uint16_t Runtime::chance() {
  constexpr std::int64_t odd_multiplier = 40'503;
  settle_time();
  return t_states / 4 * odd_multiplier / 8 + environment.seed.value_or(environment.uptime);
}

void Runtime::refuse_if_protected() const {
  if (is_protected()) throw BasicError{Fault::InvalidArgument};
}

Actor Runtime::actor() const {
  // A program can give a line the number of a direct command, or write over the command that called it.
  const Address start = layout.workspace.direct_line;
  const Address offset = current->statement.address + 1 - start;
  const bool was_typed = in_direct_mode() && offset + 2U < typed_command.size() &&
                         memory.text(start, typed_command.size()) == typed_command;
  return was_typed && environment.console.attended() ? Actor::Person : Actor::Program;
}

std::unique_ptr<vm::Chunk> Runtime::compile(vm::Position start) {
  if (!std::exchange(watching_program_, true)) program.watch();
  return Compiler(*this).compile(start);
}

vm::Position Runtime::find_line(std::uint16_t number) {
  // No line has this number, so it stands for one that is missing from a list.
  if (number == direct_mode) throw BasicError{Fault::Syntax};
  return program.line(number).start();
}

void Runtime::forget_code() {
  stack.forget_code();
  functions.clear();
  if (std::exchange(watching_program_, false)) memory.forget_watches();
}

void Runtime::heed_break() {
  if (!environment.console.keyboard().take_break()) return;
  if (on_break) on_break();
  screen.write(wording.break_echo);
  throw BasicError{Fault::Break};
}

void Runtime::wait(std::int64_t length) {
  settle_time();
  for (; length > 0; length -= live_interval) {
    environment.console.keep_pace();
    spend(std::min(length, live_interval));
    heed_break();
  }
}

std::int64_t Runtime::safepoint() {
  heed_break();
  return environment.console.keyboard().live() ? live_interval : MachineClock::t_states_per_second;
}

}  // namespace typein::microsoft
