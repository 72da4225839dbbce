// The bytecode. An instruction names its handler and its registers directly, so there is nothing to decode.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <deque>
#include <list>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "base/memory.hpp"

namespace typein::vm {

/// A register: a variable's slot, a constant or an intermediate result. Only the compiler knows its type.
class Cell {
 public:
  template <class T>
  static Cell of(T value) {
    static_assert(sizeof(T) <= sizeof(Cell) && std::is_trivially_copyable_v<T>);
    Cell cell;
    std::memcpy(&cell.bits_, &value, sizeof(T));
    return cell;
  }

  template <class T>
  T as() const {
    static_assert(sizeof(T) <= sizeof(Cell) && std::is_trivially_copyable_v<T>);
    T value;
    std::memcpy(static_cast<void*>(&value), &bits_, sizeof(T));
    return value;
  }

  /// Assigning a Cell would take the value through an integer register.
  void set(double real) { real_ = real; }
  /// A read that the compiler does not share with another, which may then go straight to a floating-point
  /// register.
  Cell read_apart() const { return of(static_cast<const volatile std::uint64_t&>(bits_)); }

  constexpr bool operator==(const Cell& other) const { return bits_ == other.bits_; }

 private:
  union {
    std::uint64_t bits_ = 0;
    double real_;
  };
};

/// A place in the tokenised text at which a run can go on. Unlike bytecode, it outlives a recompilation.
struct Position {
  Address address = 0;
  std::uint16_t line = 0;
  std::uint16_t part = 0;  ///< Whatever else the dialect must know there, such as a statement number.

  std::uint64_t key() const { return std::uint64_t{address} << 32 | std::uint64_t{line} << 16 | part; }
};

/// One of the ways on from a test or a table of jumps.
struct Branch {
  static constexpr int if_true = 0;
  static constexpr int if_false = 1;

  std::uint16_t line = 0;
  Address keyword = 0;
  int way = 0;  ///< Of a table, an entry from 0, or their count for the way past it.
};

/// Whether each handler ends by calling the next, which gives it an indirect jump of its own to predict.
/// Where the compiler would not make that a jump, they return to a loop, and nothing is handed on.
#if defined(__OPTIMIZE__) && !defined(TYPEIN_NO_TAIL_CALLS)
inline constexpr bool tail_calls = true;
#else
inline constexpr bool tail_calls = false;
#endif

/// The result of the instruction before, as it is handed on in the host's registers. Reading it back from its
/// cell would take three times as long as an addition. Only the half that suits its type need hold it.
struct InRegisters {
  void set(Cell result) { cell = result; }
  void set(double result) { real = result; }

  Cell cell;
  double real = 0;
};

/// Without tail calls, not even zeros are passed.
struct NothingForwarded {
  void set(auto /*result*/) {}

  static constexpr Cell cell{};
  static constexpr double real = 0;
};

using Forwarded = std::conditional_t<tail_calls, InRegisters, NothingForwarded>;

class Vm;
struct Instruction;

/// Does an instruction and goes on to those after it. Gives one at which to resume, or null when the run is
/// over.
using Handler = Instruction* (*)(Instruction*, Vm&, Forwarded);

struct Instruction {
  static constexpr std::size_t max_inputs = 4;

  Handler run = nullptr;
  union {
    Cell* result = nullptr;
    Instruction* target;
  };
  std::array<void*, max_inputs> inputs{};  ///< Cells, or objects such as an array's description.

  Position statement;
  Address mark = 0;  ///< The token to point at if it fails.

  // What the original would have spent, in T-states from the start of the chunk, on arriving here and on
  // jumping from here. Only jumps look at these, so keeping time costs straight code nothing.
  std::int64_t arrival = 0;
  std::int64_t departure = 0;

  Handler alone = nullptr;  ///< What `run` is, unless that does the next instruction too.
  bool is_first = false;    ///< In its chunk.
};

/// The handlers that do two instructions, which vm/pairs.hpp makes.
struct Pairs {
  struct Row {
    Handler first = nullptr;
    const Handler* both = nullptr;  ///< For each of `seconds`.
  };

  std::span<const Row> rows;
  std::span<const Handler> seconds;
};

/// Instructions compiled together, with what they point to.
struct Chunk {
  struct Start {
    Position statement;
    std::size_t instruction;  ///< In `code`.
  };

  /// A branch that takes no jump, but falls through to an instruction.
  struct Passage {
    Branch branch;
    std::size_t instruction;
  };

  std::vector<Instruction> code;
  std::deque<Cell> cells;
  std::vector<std::shared_ptr<void>> objects;
  std::vector<Start> statements;  ///< Those that a jump can lead to.
  bool running = false;

  // Only where there are Probes
  std::vector<Start> announced;
  std::vector<Passage> passages;
  std::list<Instruction> bypasses;
};

}  // namespace typein::vm
