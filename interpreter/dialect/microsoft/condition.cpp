// A condition may use only the functions that touch nothing but the 64K, which is put back afterwards.
#include "dialect/microsoft/condition.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "dialect/conditions.hpp"
#include "dialect/inspector.hpp"
#include "dialect/microsoft/compiler.hpp"
#include "dialect/microsoft/vocabulary.hpp"

namespace typein::microsoft {
namespace {

using debugger::BadCondition;

constexpr std::string_view harmless_functions =
    " ABS ASC ATN CDBL CHR$ CINT COS CSNG CSRLIN CVD CVI CVS ERL ERR EXP FIX FN FRE HEX$ INSTR INT LEFT$ LEN "
    "LOG "
    "MEM MID$ MKD$ MKI$ MKS$ OCT$ POS RIGHT$ SGN SIN SPACE$ SQR STR$ STRING$ TAN VAL VARPTR ";

/// Stands in for PEEK, which may take a key or change a device by reading it.
Integer look_at_byte(Runtime& basic, Single address) {
  if (address.value < -0x8000 || address.value >= Memory::size) throw BasicError{Fault::InvalidArgument};
  return {basic.memory.read(static_cast<int>(address.value))};
}

/// While this lasts, a condition lies where a direct command would. Then the machine is as it was.
class Trial {
 public:
  explicit Trial(Runtime& basic) : basic_(basic) {
    bytes_.keep_all();
    // Overflow is then an error, and no printed warning.
    basic.trapping.handler.emplace();
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  // NOLINTNEXTLINE(bugprone-exception-escape): erase() throws only for an array that does not exist.
  ~Trial() {
    // To name an array is to make it.
    while (basic_.variables.arrays().size() > array_count_)
      basic_.variables.erase(*basic_.variables.arrays().back());
    bytes_.put_back();
    basic_.layout.last_free = last_free_;
    basic_.strings.set_temporary_count(temporaries_);
    basic_.parameters = std::move(parameters_);
    basic_.functions = std::move(functions_);
    basic_.trapping = trapping_;
  }

  /// Throws BadCondition or BasicError.
  std::unique_ptr<vm::Chunk> compile(std::string_view condition) {
    std::optional<TokenisedLine> line = try_tokenise(condition, basic_.lexicon);
    if (!line) throw BadCondition("it is too long, or has a constant that is too large");
    line->tokens += '\0';
    if (line->tokens.size() > Workspace::longest_command) throw BasicError{Fault::LineTooLong};
    basic_.memory.set_text(basic_.layout.workspace.direct_line, line->tokens);
    if (basic_.lexicon.token(text_) != token::If) throw BasicError{Fault::Syntax};
    refuse_effects(text_, "");

    Cursor at = text_ + 1;
    syntax::Parser parser(basic_.profile.vocabulary(), text_, text_ + line->tokens.size());
    if (!parser.expression(at) || !parser.intact(at) || parser.peek(at) != 0) throw BasicError{Fault::Syntax};
    std::vector<Node> nodes = parser.nodes();
    for (at = text_; *at != 0; at = basic_.lexicon.end_of_word(at)) {
      if (basic_.lexicon.token(at) == token::Peek)
        debugger::redefine(nodes, at, vm::applies<operation<look_at_byte>>);
    }
    try {
      Compiler compiler(basic_);
      compiler.translate(nodes);
      const Operand value = compiler.pop();
      const bool precise = value.type == Type::Double || value.type == Type::Any;
      return compiler.finish_expression(compiler.convert(value, precise ? Type::Double : Type::Real));
    } catch (const vm::CompileError& refusal) {
      throw BasicError{refusal.fault};
    }
  }

  /// Which definition a FN stands for is known only in a run.
  void vet_calls() const { vet_calls(text_, 0); }

 private:
  static constexpr int deepest_call = 32;

  /// `caller` is the function whose definition this is, if any.
  void refuse_effects(Cursor at, std::string_view caller) const {
    const Lexicon& lexicon = basic_.lexicon;
    for (; !ends_statement(*at); at = lexicon.end_of_word(at)) {
      const Spelling* word = lexicon.keyword(at);
      if (word == nullptr || !basic_.profile.vocabulary().operands.contains(word->code)) continue;
      if (is_listed(word->text, harmless_functions) || (word->token == token::Peek && caller.empty()))
        continue;
      throw BadCondition(debugger::has_effects(word->text, caller));
    }
  }

  void vet_calls(Cursor at, int depth) const {
    const Lexicon& lexicon = basic_.lexicon;
    if (depth > deepest_call) throw BasicError{Fault::OutOfMemory};
    for (; !ends_statement(*at); at = lexicon.end_of_word(at)) {
      const Cursor begin = skip_blanks(at + 1);
      const Cursor end = lexicon.token(at) == token::Fn ? lexicon.end_of_name(begin) : nullptr;
      if (end == nullptr) continue;
      const std::string spelling(begin, end);
      Name name = basic_.name(spelling);
      name.function = true;
      const Address record = basic_.variables.scalar(name).address;
      if (record == 0 || basic_.memory.word(record) == 0) throw BasicError{Fault::UndefinedFunction};
      const Cursor definition = basic_.memory.at(basic_.memory.word(record));
      refuse_effects(definition, "FN" + spelling);
      vet_calls(definition, depth + 1);
    }
  }

  Runtime& basic_;
  const Cursor text_ = basic_.memory.at(basic_.layout.workspace.direct_line);
  debugger::KeptBytes bytes_{basic_.memory};
  const std::size_t array_count_ = basic_.variables.arrays().size();
  const Address last_free_ = basic_.layout.last_free;
  const std::size_t temporaries_ = basic_.strings.temporary_count();
  const Trapping trapping_ = basic_.trapping;
  // The run may be in the middle of a function.
  std::vector<String> parameters_ = std::exchange(basic_.parameters, {});
  std::map<Address, Function> functions_ = std::exchange(basic_.functions, {});
};

BadCondition in_own_words(const Runtime& basic, BasicError error) {
  return BadCondition(std::string(basic.wording.text(basic.wording.number(error))));
}

bool declares_strings(const Runtime& basic) {
  return std::ranges::any_of(basic.program.lines(), [&](const Program::Line& line) {
    return basic.program.text(line).find("DEFSTR") != npos;
  });
}

}  // namespace

void check_condition(Runtime& basic, std::string_view condition) {
  try {
    Trial(basic).compile(condition);
  } catch (const BasicError& error) {
    // The names may have other types by the time that it is tested.
    if (error.fault != Fault::TypeMismatch || !declares_strings(basic)) throw in_own_words(basic, error);
  }
}

bool condition_holds(Runtime& basic, std::string_view condition) {
  // Such a name may be a clock.
  if (!basic.profile.reserved_names.empty()) basic.settle_time();
  try {
    Trial trial(basic);
    const std::unique_ptr<vm::Chunk> code = trial.compile(condition);
    trial.vet_calls();
    return basic.evaluate_aside(*code) != Cell{};
  } catch (const BasicError& error) {
    throw in_own_words(basic, error);
  } catch (const Halt& halt) {
    throw BadCondition(halt.message);
  }
}

}  // namespace typein::microsoft
