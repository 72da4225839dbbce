#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "syntax/parser.hpp"
#include "vm/operation.hpp"

namespace typein::vm {

/// What the compiler knows of a value that the run will have.
struct Operand {
  enum class Kind : std::uint8_t {
    Temporary,
    Constant,
    Variable,  ///< A variable's own slot.
    Place,     ///< Where an element lies, rather than its value.
    Name,      ///< A marker, which is not a value yet: subscripts or arguments follow.
  };

  void* input = nullptr;
  Type type = Type::Raw;
  Kind kind = Kind::Constant;
  void* subject = nullptr;                 ///< The dialect's record of the variable, if it is one.
  const Comparison* comparison = nullptr;  ///< The test that made it, if one did.
  std::string_view text = {};              ///< Of a Name.

  Cell& cell() const { return *static_cast<Cell*>(input); }
};

struct LineNumber {
  std::uint16_t number;
};
using Destination = std::variant<Position, LineNumber>;

/// An error that was found while compiling. It becomes a trap, and strikes only if the run gets there.
struct CompileError {
  Fault fault;
  syntax::Cursor place;
};

/// The part of compiling that all dialects share. It walks the nodes with a stack of operands, as the
/// original did with a stack of values, and emits an instruction wherever the original would have acted.
class Compiler : public syntax::Translator {
 public:
  /// Addresses count from `text`.
  Compiler(Vm& vm, syntax::Cursor text) : vm_(vm), text_(text) {}
  virtual ~Compiler() = default;

  /// Compiles statements from `start` on, until one does not lead to the next or the next is compiled
  /// already.
  std::unique_ptr<Chunk> compile(Position start);
  /// Ends a chunk for Vm::evaluate.
  std::unique_ptr<Chunk> finish_expression(const Operand& value);

  /// Gives each node its meaning. Throws CompileError.
  void translate(const std::vector<syntax::Node>& nodes);
  [[noreturn]] void refuse(Fault fault) const { throw CompileError{fault, mark_}; }
  void emit_trap(const CompileError& refusal);

  // ---- Operands ----

  void push(const Operand& operand) { operands_.push_back(operand); }
  Operand pop();
  /// The operand `depth` below the top of the stack.
  Operand& peek(std::size_t depth = 0) { return operands_.at(operands_.size() - 1 - depth); }
  std::span<Operand> operands() { return operands_; }
  /// Takes the operands above the topmost Name, which stays.
  std::vector<Operand> pop_list();

  template <class T>
  Operand constant(T value) {
    return {&chunk_->cells.emplace_back(ValueTraits<T>::write(value)), ValueTraits<T>::type};
  }
  /// A register of its own, for an operation that has more than one result.
  Cell& new_cell() { return chunk_->cells.emplace_back(); }
  /// An input for a parameter of type T&.
  template <class T>
  static Operand reference(T& object) {
    return {const_cast<std::remove_const_t<T>*>(&object)};
  }
  /// Makes an object that lives as long as the bytecode.
  template <class T>
  T& keep(T object) {
    auto kept = std::make_shared<T>(std::move(object));
    chunk_->objects.push_back(kept);
    return *kept;
  }
  /// Emits whatever it takes to give the operand that type, or refuses.
  virtual Operand convert(const Operand& operand, Type type) = 0;

  // ---- Instructions ----

  Operand emit(const Operation& operation, std::initializer_list<Operand> inputs = {});
  /// Emits an operation on the topmost operands, and leaves its result in their place.
  void apply(const Operation& operation);
  void apply(const Comparison& comparison);
  void move(Cell& slot, const Operand& value);
  /// If the last instruction is `first` and made `made`, it becomes `both`, with `more` after its inputs.
  bool fuse(const Operand& made, const Operation& first, const Operation& both,
            std::initializer_list<Operand> more = {});
  /// Copies the variables that are waiting on the stack, ahead of something that may change them.
  void save_variables();

  /// Emits an instruction that has a target.
  void emit_jump(const Operation& operation, Destination to, std::initializer_list<Operand> inputs = {});
  void jump(Destination to);
  /// Emits one jump for each destination. The instruction before them picks one, or goes on after them.
  void emit_jump_table(const std::vector<Destination>& destinations);
  /// Jumps if `condition` is false. `is_true` tests one that is not itself a comparison.
  void jump_unless(const Operand& condition, const Comparison& is_true, Position to);
  /// Asks for a look at Vm::stale after this statement, which may change what the bytecode assumed.
  void request_checkpoint() { checkpoint_ = true; }

  /// Adds to what the original would have spent so far.
  void charge(int t_states) { elapsed_ = std::min(elapsed_ + t_states, longest_time); }
  /// Adds to what it would have spent only if the next instruction jumps.
  void charge_jump(int t_states) { jump_cost_ += t_states; }

  bool has_objects() const { return !chunk_->objects.empty(); }
  int instruction_count() const { return static_cast<int>(chunk_->code.size()); }
  Position statement() const { return statement_; }
  syntax::Cursor text_at(Address address) const { return text_ + address; }
  Address address_of(syntax::Cursor cursor) const { return static_cast<Address>(cursor - text_); }

 protected:
  /// Compiles one statement, and gives the position of the next. Throws CompileError.
  virtual Position compile_statement(Position position) = 0;
  void begin_statement(Position position);
  /// Call for each statement that there really is, before compiling it.
  void announce_statement();
  /// Whether the run can reach the next instruction to be emitted.
  bool reachable() const { return reachable_; }

 private:
  static constexpr std::int32_t longest_time = 1 << 30;

  struct Link {
    std::size_t instruction;
    Destination to;
    Position statement;
    Address mark;
    std::optional<Branch> branch = std::nullopt;  ///< If it is one.
  };

  bool stops_before(Position position);
  Instruction& append(const Operation& operation, std::span<const Operand> inputs);
  std::optional<std::size_t> latest_among(const Operation& operation, std::span<const Operand> inputs);
  void set_last(const Operation& operation);
  void emit_goto(Destination to);
  Operand emit_converted(const Operation& operation, std::span<const Operand> inputs);
  Link link_last(Destination to) const;
  Branch branch_here(int way) const { return {statement_.line, address_of(mark_), way}; }
  /// Notes that the last instruction falls through by that branch.
  void add_passage(Branch branch);
  bool made_last(const Operand& operand) const;
  bool fuse_with_branch(Destination to);
  void add_stubs();

  Vm& vm_;
  syntax::Cursor text_;
  std::unique_ptr<Chunk> chunk_ = std::make_unique<Chunk>();
  std::vector<Operand> operands_;
  std::vector<Link> links_;
  Position statement_;
  syntax::Cursor mark_ = text_;
  std::int32_t elapsed_ = 0;
  std::int32_t arrival_ = 0;
  std::int32_t jump_cost_ = 0;
  std::size_t statement_count_ = 0;
  std::optional<std::size_t> first_repeat_;  ///< Where the code starts that another chunk has too.
  std::size_t unlisted_run_ = 0;             ///< Statements in a row at which the run cannot enter.
  Operation last_;                           ///< What the last instruction does.
  std::optional<std::size_t> last_takes_latest_;
  Half half_taken_ = Half::Cell;  ///< For that input.
  bool reachable_ = true;
  bool checkpoint_ = false;
  const Comparison* last_branch_ = nullptr;  ///< Set while the last instruction is a jump_unless.
  std::optional<Position> diversion_;        ///< Where to go on compiling, instead of the next statement.
};

/// The meaning of a node that applies an operation.
template <const Operation& operation>
void applies(syntax::Translator& translator, const syntax::Node& /*node*/) {
  static_cast<Compiler&>(translator).apply(operation);
}

namespace detail {
template <class Dialect, class... Rest>
Dialect& compiler_of(void (*)(Dialect&, Rest...));
}

/// The meaning of a node that calls `function(compiler)` or `function(compiler, node)`.
template <auto function>
void compiles(syntax::Translator& translator, const syntax::Node& node) {
  auto& compiler = static_cast<decltype(detail::compiler_of(function))>(translator);
  if constexpr (requires { function(compiler, node); }) {
    function(compiler, node);
  } else {
    function(compiler);
  }
}

}  // namespace typein::vm
