#include "machine/zx/calculator.hpp"

#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "number/zx/series.hpp"

namespace typein::zx {
namespace {

using Operation = Calculator::Operation;
static_assert(static_cast<int>(Operation::Restack) == 0x3D);

/// From 80h up, the top three bits choose one of these, and the other five are its operand.
enum class Family : std::uint8_t { Series = 4, Constant, Store, Recall };

constexpr std::array constants{Number{}, Number::whole(1), half, half_pi, Number::whole(10)};

// Rough costs in T-states.
constexpr unsigned operation_cost = 600;
constexpr unsigned arithmetic_cost = 3'000;
constexpr unsigned series_cost = 150'000;

}  // namespace

Number read_number(const Memory& memory, Address address) {
  Number::Bytes bytes;
  for (std::uint8_t& byte : bytes) byte = memory[address++];
  return Number::from_bytes(bytes);
}

void write_number(Memory& memory, Address address, Number number) {
  for (const std::uint8_t byte : number.bytes()) store(memory, address++, byte);
}

/// One run of operation bytes.
class Calculator::Program {
 public:
  Program(Calculator& calculator, Address start)
      : stack_(calculator), memory_(calculator.memory_), next_(start) {}

  Address run() {
    for (;;) {
      std::uint8_t code = fetch();
      spend(operation_cost);
      for (; stack_.operation_for(code) == Operation::OperationInB; code = b()) spend(operation_cost);
      const std::optional<Operation> operation = stack_.operation_for(code);
      if (operation == Operation::End) return next_;
      if (code >= 0x80) {
        execute(static_cast<Family>(code >> 5), code & 0x1F);
      } else if (operation) {
        execute(*operation);
      } else {
        refuse(code);
      }
    }
  }

  void execute(Operation operation) {
    using enum Operation;
    switch (operation) {
      case Jump: return jump_if(true);
      case JumpIfTrue:
        return jump_if(stack_.pop().bytes().at(model_.has_integer_form ? 2 : 0) !=
                       0);  // Only that byte counts.
      case CountDown: return jump_if(--b() != 0);

      case Exchange: return exchange();
      case Delete: stack_.pop(); return;
      case Duplicate: return stack_.push(stack_.top());
      case Literal: return stack_.push(fetch_literal());

      case Add: return combine(&Model::add, operation_cost);
      case Subtract: return combine(&Model::subtract, operation_cost);
      case Multiply: return combine(multiply, arithmetic_cost);
      case Divide: return combine(divide, arithmetic_cost);
      case Power: return combine(&Model::power, 2 * series_cost);
      case Modulus: return modulus();
      case Negate: return apply(negate);
      case Abs: return apply(abs);
      case Sgn: return apply(sign);
      case Int: return apply(&Model::floor);
      case Truncate: return apply(&Model::truncate);
      case Restack: return apply(restack);

      case Sin: return apply(&Model::sin, series_cost);
      case Cos: return apply(&Model::cos, series_cost);
      case Tan: return apply(&Model::tan, 2 * series_cost);
      case Asn: return apply(asn, 4 * series_cost);
      case Acs: return apply(acs, 4 * series_cost);
      case Atn: return apply(atn, series_cost);
      case Ln: return apply(ln, series_cost);
      case Exp: return apply(&Model::exp, series_cost);
      case Sqr: return apply(sqr, 2 * series_cost);
      case ReduceAngle: return reduce_angle();

      case Or: return replace_top_if(!stack_.pop().is_zero(), Number::whole(1));
      case And: return replace_top_if(stack_.pop().is_zero(), Number{});
      case StringAnd: return string_and();
      case Not: return replace_top(Number::whole(stack_.top().is_zero()));
      case IsNegative: return replace_top(Number::whole(stack_.top().is_negative()));
      case IsPositive:
        return replace_top_if(!stack_.top().is_zero(), Number::whole(!stack_.top().is_negative()));
      case LessOrEqual:
      case GreaterOrEqual:
      case NotEqual:
      case Greater:
      case Less:
      case Equal:
      case StringLessOrEqual:
      case StringGreaterOrEqual:
      case StringNotEqual:
      case StringGreater:
      case StringLess:
      case StringEqual: return compare();

      case Concatenate: return concatenate();
      case Len: return push_whole(stack_.pop_string().length);
      case Code: return push_whole(stack_.first_code(stack_.pop_string()));
      case Chr: return stack_.push_text(std::string(1, static_cast<char>(model_.to_byte(stack_.pop()))));
      default:
        if (!stack_.execute_own(operation)) refuse(static_cast<std::uint8_t>(operation));
    }
  }

 private:
  void execute(Family family, unsigned operand) {
    switch (family) {
      case Family::Series: return series(operand == 0 ? 256 : operand);
      case Family::Constant:
        if (operand >= constants.size()) refuse(static_cast<unsigned>(family) << 5 | operand);
        return stack_.push_result(constants[operand]);
      case Family::Store: return remember(operand, stack_.top());
      case Family::Recall: return stack_.push(read_number(memory_, memory_address(operand)));
    }
  }

  [[noreturn]] void refuse(std::uint8_t code) const {
    throw Halt{Halt::Cause::Unsupported,
               fmt::format("the calculator has no operation {:02X}h (at {})", code, Address(next_ - 1))};
  }

  void spend(unsigned t_states) { stack_.spend(t_states); }
  std::uint8_t fetch() { return memory_[next_++]; }
  std::uint8_t& b() { return stack_.b(); }

  /// The first byte holds the mantissa's length less 1, and six bits of exponent or else 0 for a whole byte.
  Number fetch_literal() {
    constexpr int exponent_offset = 0x50;
    const std::uint8_t first = fetch();
    Number::Bytes bytes{};
    bytes[0] = ((first & 0x3F) != 0 ? first & 0x3F : fetch()) + exponent_offset;
    for (int i = 0; i <= first >> 6; ++i) bytes[1 + i] = fetch();
    return Number::from_bytes(bytes);
  }

  /// The distance counts from its own byte.
  void jump_if(bool condition) { next_ += condition ? static_cast<std::int8_t>(memory_[next_]) : 1; }

  Address memory_address(unsigned index) const {
    return memory_.word(stack_.areas_.map.mem) + index * Number::size;
  }
  void remember(unsigned index, Number value) { write_number(memory_, memory_address(index), value); }

  void push_whole(int value) { stack_.push_result(Number::whole(value)); }
  void replace_top(Number value) { overwrite_top(model_.stored(value)); }
  void overwrite_top(Number value) { write_number(memory_, stack_.stack_end() - Number::size, value); }
  void replace_top_if(bool condition, Number value) {
    if (condition) replace_top(value);
  }

  /// A function, or a member of the model.
  Number call(auto function, auto... operands) const {
    if constexpr (std::is_member_pointer_v<decltype(function)>) {
      return (model_.*function)(operands...);
    } else {
      return function(operands...);
    }
  }

  void apply(auto function, unsigned cost = 0) {
    spend(cost);
    replace_top(call(function, stack_.top()));
  }

  void combine(auto function, unsigned cost) {
    spend(cost);
    const Number right = stack_.pop();
    replace_top(call(function, stack_.top(), right));
  }

  void exchange() {
    const Number upper = stack_.pop();
    const Number lower = stack_.top();
    overwrite_top(upper);
    stack_.push(lower);
  }

  void modulus() {
    const Number divisor = stack_.pop();
    const Division division = model_.n_mod_m(stack_.top(), divisor);
    replace_top(division.remainder);
    stack_.push_result(division.quotient);
    remember(0, stack_.top());
  }

  void reduce_angle() {
    const ReducedAngle angle = model_.reduce_angle(stack_.top());
    replace_top(angle.quarter_turns);
    remember(0, model_.stored(Number::whole(angle.folded)));
  }

  void series(unsigned count) {
    spend(count * 4 * arithmetic_cost);
    std::vector<Number> coefficients(count);
    for (Number& coefficient : coefficients) coefficient = fetch_literal();
    replace_top(zx::series(stack_.top(), coefficients));
    b() = 0;
  }

  /// The twelve comparisons share one routine, which learns which is meant from BREG and not from the
  /// operation byte. Programs load B with the code; any other value picks one of them too.
  void compare() {
    std::uint8_t kind = b() - 8;
    if ((kind & 4) == 0) --kind;
    const bool swapped = kind & 1;
    const bool tests_equality = kind & 2;
    const bool inverted = (kind & 4) == 0;
    const bool strings = kind & 8;

    if (swapped) exchange();
    bool result = false;
    if (strings) {
      const std::string right = pop_text();
      const std::string left = pop_text();
      result = tests_equality ? left == right : left > right;
    } else {
      const Number right = stack_.pop();
      const Number left = stack_.pop();
      result = tests_equality ? equal(left, right) : greater(left, right);
    }
    push_whole(result != inverted);
  }

  std::string pop_text() {
    const StackedString string = stack_.pop_string();
    std::string text(string.length, '\0');
    Address address = string.address;
    for (char& character : text) character = static_cast<char>(memory_[address++]);
    return text;
  }

  void string_and() {
    if (!stack_.pop().is_zero()) return;
    Number::Bytes string = stack_.top().bytes();
    string[3] = string[4] = 0;
    overwrite_top(Number::from_bytes(string));
  }

  void concatenate() {
    const std::string right = pop_text();
    stack_.push_text(pop_text() + right);
  }

  Calculator& stack_;
  const Model& model_ = stack_.model_;
  Memory& memory_;
  Address next_;
};

void Calculator::push(Number number) {
  areas_.require_room(Number::size, machine_stack());
  const Address end = stack_end();
  write_number(memory_, end, number);
  areas_.stkend.set(end + Number::size);
}

Number Calculator::pop() {
  const Number number = top();
  areas_.stkend.set(stack_end() - Number::size);
  return number;
}

Number Calculator::top() const { return read_number(memory_, stack_end() - Number::size); }

void Calculator::push_string(StackedString string) {
  const auto byte = [](unsigned value) { return static_cast<std::uint8_t>(value); };
  push(Number::from_bytes(
      {0, byte(string.address), byte(string.address >> 8), byte(string.length), byte(string.length >> 8)}));
}

StackedString Calculator::pop_string() {
  pop();
  return {memory_.word(stack_end() + 1), memory_.word(stack_end() + 3)};
}

void Calculator::push_text(std::string_view text) {
  if (text.size() >= Memory::size) throw BasicError{Fault::OutOfMemory};
  const auto length = static_cast<std::uint16_t>(text.size());
  const Address start = areas_.reserve_workspace(length);
  Address address = start;
  for (const char character : text) store(memory_, address++, character);
  push_string({start, length});
}

void Calculator::execute(Operation operation) { Program(*this, 0).execute(operation); }

Address Calculator::run(Address literals, std::uint8_t counter) {
  b() = counter;
  return Program(*this, literals).run();
}

}  // namespace typein::zx
