// A condition may use only the functions that touch nothing but the 64K, which is put back afterwards.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "dialect/conditions.hpp"
#include "dialect/zx/compiler.hpp"
#include "dialect/zx/inspector.hpp"
#include "dialect/zx/vocabulary.hpp"

namespace typein::zx {
namespace {

using debugger::BadCondition;

/// The string of a VAL may hold any of the others.
constexpr std::array functions_with_effects{Token::Rnd, Token::Inkey, Token::In,
                                            Token::Usr, Token::Val,   Token::ValString};

/// Stands in for PEEK, which may take a key.
Number look_at_byte(Runtime& basic, Word address) { return Number::whole(basic.memory[address.value]); }

/// When this ends, the 64K and the strings are as they were.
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
  }

 private:
  Runtime& basic_;
  debugger::KeptBytes bytes_{basic_.memory};
  const std::size_t strings_ = basic_.allocated_strings().size();
};

}  // namespace

void Inspector::refuse_effects(Cursor at, Cursor end, const std::string& caller,
                               const std::function<void(char)>& on_call) const {
  for (bool quoted = false; at < end; at += *at == code::number ? hidden_size : 1) {
    quoted = quoted != (*at == '"');
    if (quoted) continue;
    if (std::ranges::count(functions_with_effects, *at) != 0 || (*at == Token::Peek && !caller.empty()))
      throw BadCondition(debugger::has_effects(profile_.keyword(*at), caller));
    if (*at == Token::Fn) on_call(to_lower(static_cast<char>(*skip_blanks(at + 1, end))));
  }
}

LooseText Inspector::text_of_condition(std::string_view condition) const {
  LooseText text = profile_.loose_text(profile_.tokenise_line(condition).codes);
  if (*text.begin() != Token::If) throw BasicError{Fault::Syntax};
  return text;
}

// Throws BadCondition or BasicError.
std::unique_ptr<vm::Chunk> Inspector::compile_condition(const LooseText& text) const {
  refuse_effects_of(text);
  Cursor at = text.begin() + 1;
  syntax::Parser parser(profile_.vocabulary().typed, text.begin(), text.end());
  if (!parser.expression(at) || !parser.intact(at) || parser.peek(at) != code::enter)
    throw BasicError{Fault::Syntax};
  std::vector<Node> nodes = parser.nodes();
  for (at = text.begin(); at != text.end(); ++at) {
    if (*at == Token::Peek) debugger::redefine(nodes, at, vm::applies<operation<look_at_byte>>);
  }
  try {
    const std::unique_ptr<Compiler> compiler = basic_.compiler_for(text, Source::Typed);
    compiler->translate(nodes);
    return compiler->finish_expression(compiler->convert(compiler->pop(), Type::Real));
  } catch (const vm::CompileError& refusal) {
    throw BasicError{refusal.fault};
  }
}

void Inspector::check_condition(std::string_view condition) {
  try {
    compile_condition(text_of_condition(condition));
  } catch (const BasicError& error) {
    throw BadCondition(profile_.report_text(error));
  }
}

bool Inspector::holds(std::string_view condition) {
  try {
    const LooseText text = text_of_condition(condition);
    // It may be about FRAMES.
    if (std::find(text.begin(), text.end(), Token::Peek) != text.end()) basic_.settle_time();
    const Trial trial(basic_);
    return !try_out(*compile_condition(text)).as<Number>().is_zero();
  } catch (const BasicError& error) {
    throw BadCondition(profile_.report_text(error));
  }
}

}  // namespace typein::zx
