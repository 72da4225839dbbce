#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "vm/instruction.hpp"

namespace typein::vm {

class Probes;
struct Operation;

/// Where a statement sends the run next; nowhere ends it.
using Transfer = std::optional<Position>;
/// Where an operation sends the run instead of on to the next instruction, if anywhere.
struct Detour {
  std::optional<Position> to = std::nullopt;
};

/// Thrown by a tool from inside a run: drops the statement that is under way, and goes on elsewhere.
struct Redirection {
  Transfer to;
};

/// Runs bytecode, which it has the dialect compile on first arrival and keeps as a cache over the program
/// text.
class Vm {
 public:
  explicit Vm(const Pairs& pairs = {});
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;
  virtual ~Vm();

  /// Runs until a statement ends the run or throws.
  void run(Position start);
  /// Runs a chunk that ends with Compiler::finish_expression, inside the current instruction.
  /// It is inlined, so that in WebAssembly one trip through JavaScript covers its caller's clean-ups too.
  [[gnu::always_inline]] Cell evaluate(Chunk& chunk) {
    if (fuel_ - current->departure <= 0) [[unlikely]]
      refuel_in_statement();
    const Evaluation evaluation(*this, chunk);
    run_from(chunk.code.data());
    return value_;
  }
  /// The same for a tool: it takes none of the machine's time, and comes to no safepoint.
  Cell evaluate_aside(Chunk& chunk);
  /// Lets `action`, which must not throw, make runs of its own in the middle of the current instruction.
  void interject(const std::function<void()>& action);

  /// The instruction that is running, or that threw. Handlers set it before doing anything that can fail.
  Instruction* current = &idle_;

  /// Has all bytecode compiled afresh, from the next jump or checkpoint on.
  void invalidate();
  bool stale() const { return stale_; }
  /// How often invalidate() has been called. While this stays the same, so do the program's statements.
  std::uint64_t revision() const { return revision_; }
  /// Notes that an instruction has done its job for good. When enough have, recompiling gets rid of them.
  void note_redundant() {
    if (--patience_ == 0) mark_stale();
  }

  /// Has `observer` called before each statement, or no longer if it is empty. It may throw Fault::Break.
  /// Only bytecode that is compiled while there is one pays for it.
  void observe(std::function<void(Position)> observer) {
    observer_ = std::move(observer);
    overlook_none();
    invalidate();
  }
  /// Spares the observer the statements of a line, until overlook_none().
  void overlook(std::uint16_t line) { overlooked_[line] = 1; }
  void overlook_none() { overlooked_.assign(observer_ ? 0x10000 : 0, 0); }
  const std::function<void(Position)>& observer() const { return observer_; }
  /// Has an operation without inputs done before each statement, or none if it is null. One that gives a
  /// Detour can interrupt the program. As with an observer, other bytecode pays nothing.
  void interpose(const Operation* operation) {
    if (std::exchange(interposed_, operation) != operation) invalidate();
  }
  /// Tells of each statement and each branch when it is first reached, and perhaps again later. Unlike an
  /// observer, this changes neither the speed of the run nor its timing. Call it once, before the first run.
  void cover(
      std::function<void(Position)> on_statement, std::function<void(Branch)> on_branch = [](Branch) {});
  /// For an operation that decides a test itself, and leaves by a Detour: has cover() tell of the branch.
  void note_test(bool answer) const;

  /// Has the next safepoint come at the next jump, however long the last one asked to wait.
  void hasten_safepoint();
  /// Brings the machine's clock up to the current instruction.
  void settle_time();
  /// What that would spend, for a device that must know the time without the console being told.
  std::int64_t unsettled_time() const { return unsettled_fuel_ - (fuel_ - current->departure); }

  // ---- For handlers ----

  Instruction* next(Instruction* from, Forwarded forwarded = {}) { return dispatch(from + 1, forwarded); }
  /// Like next(), it is quickest when given what the handler was given, which is in the registers already.
  Instruction* jump(const Instruction* from, Instruction* to, Forwarded forwarded = {}) {
    const std::int64_t left = fuel_ - from->departure;
    if (left <= 0) [[unlikely]] {
      fuel_ = left;
      return divert<refuel_at>(to);
    }
    fuel_ = left + to->arrival;
    return dispatch(to, forwarded);
  }
  /// Leaves the instruction to `slow(instruction, vm, rest...)`. Without tail calls the run loop makes that
  /// call, so that a quick handler calls nothing that may wait, and WebAssembly's Asyncify leaves it as it
  /// is.
  template <auto slow, class... Rest>
  [[gnu::always_inline]] Instruction* divert(Instruction* instruction) {
    if constexpr (tail_calls) return slow(instruction, *this, Rest{}...);
    diversion_.run = [](Instruction* diversion, Vm& vm, Forwarded /*forwarded*/) {
      return slow(diversion->target, vm, Rest{}...);
    };
    diversion_.target = instruction;
    return &diversion_;
  }
  /// Gives the instruction that handler from now on.
  void replace_handler(Instruction& instruction, Handler handler);
  /// A jump to a place in the text. It may drop the bytecode, `from` included.
  Instruction* transfer(const Instruction* from, Transfer to);
  /// A jump to a line whose number was computed.
  Instruction* jump_to_line(Instruction* from, std::uint16_t number);

  /// Where a jump to that instruction may land instead. A jump notices stale code without a checkpoint.
  static Instruction* past_checkpoint(Instruction* to) {
    const bool changes_nothing = to->run == checkpoint && to[1].statement.address == to->statement.address &&
                                 to[1].arrival == to->arrival;
    return changes_nothing ? to + 1 : to;
  }

  static Instruction* always_jump(Instruction* instruction, Vm& vm, Forwarded forwarded) {
    return vm.jump(instruction, instruction->target, forwarded);
  }
  // A jump first leads to one of these, which finds the real target and then steps out of the way.
  static Instruction* link_position(Instruction* stub, Vm& vm, Forwarded forwarded);
  static Instruction* link_line(Instruction* stub, Vm& vm, Forwarded forwarded);
  static Instruction* notify_observer(Instruction* instruction, Vm& vm, Forwarded forwarded);
  static Instruction* checkpoint(Instruction* instruction, Vm& vm, Forwarded forwarded);
  static Instruction* end_expression(Instruction* instruction, Vm& vm, Forwarded forwarded);

 protected:
  virtual std::unique_ptr<Chunk> compile(Position start) = 0;
  /// Where a jump to that line lands. May throw.
  virtual Position find_line(std::uint16_t number) = 0;
  /// Lets go of every pointer into the bytecode, which is about to be dropped.
  virtual void forget_code() = 0;
  /// Advances the machine's clock.
  virtual void spend(std::int64_t t_states) = 0;
  /// Called between statements, as often as it asks by giving a number of T-states. Throws to break in.
  virtual std::int64_t safepoint() = 0;

 private:
  friend class Compiler;
  friend class Probes;

  /// An error inside is the caller's, and a recursive call must leave the outer one its registers.
  class Evaluation {
   public:
    Evaluation(Vm& vm, Chunk& chunk) : vm_(vm), chunk_(chunk) {
      if (is_recursive_) [[unlikely]]
        vm.save_registers(chunk);
      chunk.running = true;
      vm.fuel_ -= caller_->departure;
    }
    Evaluation(const Evaluation&) = delete;
    Evaluation& operator=(const Evaluation&) = delete;
    ~Evaluation() {
      if (is_recursive_) [[unlikely]]
        vm_.restore_registers(chunk_);
      chunk_.running = is_recursive_;
      vm_.current = caller_;
      vm_.fuel_ += caller_->departure - chunk_.code.back().departure;
    }

   private:
    Vm& vm_;
    Chunk& chunk_;
    Instruction* const caller_ = vm_.current;
    const bool is_recursive_ = chunk_.running;
  };

  // Should a tail call not be compiled as such, the stack is still unwound at every refuelling.
  Instruction* dispatch(Instruction* instruction, Forwarded forwarded) {
    if constexpr (!tail_calls) return instruction;
    // Otherwise g++ reads the handler through the old pointer, and needs two moves more.
    asm("" : "+r"(instruction));
    return instruction->run(instruction, *this, forwarded);
  }

  void run_from(Instruction* first);
  void refuel_in_statement();
  void save_registers(const Chunk& chunk);
  void restore_registers(Chunk& chunk) noexcept;
  Instruction* entry(Position position);
  Instruction* refuel(Instruction* to);
  static Instruction* refuel_at(Instruction* to, Vm& vm);
  static Instruction* call_observer(Instruction* instruction, Vm& vm);
  void pair_up(Chunk& chunk);
  void pair_with_next(Instruction& instruction);
  void report_jump(const Instruction* stub) const;
  Instruction* link(Instruction* stub, Position position);
  void settle_time(std::int64_t reached);
  void mark_stale();
  void drop_code();

  // `fuel_ - instruction.departure` is the time left before the next safepoint.
  std::int64_t fuel_ = 0;
  std::int64_t unsettled_fuel_ = 0;
  std::int64_t patience_ = 0;
  std::int64_t spare_instructions_ = 0;  ///< That may yet be spent on compiling statements a second time.
  bool stale_ = true;
  bool is_aside_ = false;
  std::function<void(Position)> observer_;
  const Operation* interposed_ = nullptr;
  Cell value_;
  std::vector<Cell> saved_registers_;
  Instruction idle_;
  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::unordered_map<std::uint64_t, Instruction*> entries_;
  std::unordered_map<std::uint16_t, Instruction*> lines_;
  std::uint64_t revision_ = 0;
  std::unique_ptr<Probes> probes_;
  Instruction diversion_;
  const Pairs pairs_;
  std::vector<std::uint8_t> overlooked_;  ///< By line number.
};

}  // namespace typein::vm
