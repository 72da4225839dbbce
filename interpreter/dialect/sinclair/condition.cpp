// A condition may use only the functions that touch nothing but the 64K, which is put back afterwards.
#include "dialect/sinclair/condition.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "dialect/conditions.hpp"
#include "dialect/inspector.hpp"
#include "dialect/sinclair/compiler.hpp"
#include "dialect/sinclair/vocabulary.hpp"

namespace typein::sinclair {
namespace {

using debugger::BadCondition;

/// The string of a VAL may hold any of the others.
constexpr std::array functions_with_effects{Token::Rnd, Token::Inkey, Token::In,
                                            Token::Usr, Token::Val,   Token::ValString};

/// Stands in for PEEK, which may take a key.
Number look_at_byte(Runtime& basic, Word address) { return Number::whole(basic.memory[address.value]); }

/// Looks through an expression, and the definitions of the functions that it calls.
class EffectFinder {
 public:
  explicit EffectFinder(const Runtime& basic) : basic_(basic) {}

  /// `caller` is the function whose definition this is, if any. Throws BadCondition.
  void search(Cursor at, Cursor end, const std::string& caller) {
    for (bool quoted = false; at < end; at += *at == code::number ? hidden_size : 1) {
      quoted = quoted != (*at == '"');
      if (quoted) continue;
      if (std::ranges::count(functions_with_effects, *at) != 0 || (*at == Token::Peek && !caller.empty()))
        throw BadCondition(debugger::has_effects(spectrum::keyword(*at), caller));
      if (*at == Token::Fn) search_definitions(to_lower(static_cast<char>(*skip_blanks(at + 1, end))));
    }
  }

 private:
  void search_definitions(char letter) {
    if (!searched_.insert(letter).second) return;
    const Cursor base = basic_.memory.at(0);
    const Cursor limit = base + Memory::size;
    Address from = basic_.memory.word(sysvar::prog) - 1;
    while (const std::optional<Address> found = basic_.program.search(from, Token::DefFn)) {
      const Cursor name = skip_blanks(base + *found, limit);
      const Cursor end = end_of_statement(name, limit);
      if (to_lower(static_cast<char>(*name)) == letter) search(name, end, std::string("FN ") + letter);
      if (end == limit) return;
      from = end - base;
    }
  }

  const Runtime& basic_;
  std::set<char> searched_;
};

LooseText text_of_condition(std::string_view condition) {
  const std::string codes = tokenise_line(condition).codes;
  if (!codes.starts_with(static_cast<char>(Token::If))) throw BasicError{Fault::Syntax};
  return LooseText(codes);
}

/// Throws BadCondition or BasicError.
std::unique_ptr<vm::Chunk> compile_condition(Runtime& basic, const LooseText& text) {
  EffectFinder(basic).search(text.begin(), text.end(), "");
  Cursor at = text.begin() + 1;
  syntax::Parser parser(vocabulary().typed, text.begin(), text.end());
  if (!parser.expression(at) || !parser.intact(at) || parser.peek(at) != code::enter)
    throw BasicError{Fault::Syntax};
  std::vector<Node> nodes = parser.nodes();
  for (at = text.begin(); at != text.end(); ++at) {
    if (*at == Token::Peek) debugger::redefine(nodes, at, vm::applies<operation<look_at_byte>>);
  }
  try {
    Compiler compiler(basic, text.begin(), text.end(), Compiler::Source::Typed);
    compiler.translate(nodes);
    return compiler.finish_expression(compiler.convert(compiler.pop(), Type::Real));
  } catch (const vm::CompileError& refusal) {
    throw BasicError{refusal.fault};
  }
}

/// When this ends, the machine is as it was.
class Trial {
 public:
  explicit Trial(Runtime& basic) : basic_(basic) { bytes_.keep_all(); }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  // NOLINTNEXTLINE(bugprone-exception-escape): the strings had room before.
  ~Trial() {
    if (basic_.allocated_strings().size() != strings_) {
      // Those of the statement stay where they are.
      basic_.release_strings();
      basic_.allocate(strings_);
    }
    bytes_.put_back();
    basic_.machine.clock.counter() = time_;
    basic_.junk = junk_;
    basic_.functions = std::move(functions_);
  }

 private:
  Runtime& basic_;
  debugger::KeptBytes bytes_{basic_.memory};
  const std::size_t strings_ = basic_.allocated_strings().size();
  const TStates time_ = basic_.machine.clock.now();
  const std::optional<Runtime::Junk> junk_ = std::exchange(basic_.junk, std::nullopt);
  // The run may be in the middle of a function.
  std::map<Address, Formula> functions_ = std::exchange(basic_.functions, {});
};

BadCondition as_report(BasicError error) { return BadCondition(report_text(report_code(error))); }

}  // namespace

void check_condition(Runtime& basic, std::string_view condition) {
  try {
    compile_condition(basic, text_of_condition(condition));
  } catch (const BasicError& error) {
    throw as_report(error);
  }
}

bool condition_holds(Runtime& basic, std::string_view condition) {
  try {
    const LooseText text = text_of_condition(condition);
    // It may be about FRAMES.
    if (std::find(text.begin(), text.end(), Token::Peek) != text.end()) basic.settle_time();
    const Trial trial(basic);
    return !basic.evaluate_aside(*compile_condition(basic, text)).as<Number>().is_zero();
  } catch (const BasicError& error) {
    throw as_report(error);
  }
}

}  // namespace typein::sinclair
