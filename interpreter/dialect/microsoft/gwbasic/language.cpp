// The statements that GW-BASIC adds to BASIC-80's, or has in another form.
#include "dialect/microsoft/gwbasic/pc.hpp"
#include "dialect/microsoft/gwbasic/profile.hpp"
#include "dialect/microsoft/keywords/rules.hpp"
#include "number/gw/text.hpp"

namespace typein::microsoft {
namespace {

// ---- RND ----

gw::Random& generator(Runtime& basic) { return pc_of(basic).language.random; }

Single next_random(Runtime& basic, Single x) noexcept { return generator(basic).next(x); }

void seed_with_float(Runtime& basic, Double seed) { generator(basic).randomize(seed); }

/// A result of integers is a single only if it has to be.
void seed_with_whole(Runtime& basic, Single seed) {
  const Maybe<Integer> whole = exactly<Integer, std::int16_t>(seed);
  if (!whole) return seed_with_float(basic, mbf::widen(seed));
  generator(basic).randomize(static_cast<std::uint16_t>(whole->value));
}

void seed_by_type(Compiler& compiler) {
  const Type type = compiler.peek().type;
  if (type == Type::String) compiler.refuse(Fault::InvalidArgument);
  compiler.apply(type == Type::Integer || type == Type::Whole ? operation<seed_with_whole>
                                                              : operation<seed_with_float>);
}

void prompt_for_seed(Runtime& basic) {
  for (;;) {
    basic.screen.write("Random number seed (-32768 to 32767)? ");
    const std::string line = basic.editor.read_answer();
    const mbf::Parsed seed = gw::parse(line, mbf::ParseMode::Narrowest, basic);
    if (line.find_first_not_of(" \t\n", seed.length) == std::string::npos)
      return generator(basic).randomize(static_cast<std::uint16_t>(gw::to_integer(seed.value)));
  }
}

// ---- RETURN ----

void abandon_subroutine(Runtime& basic) { pop_subroutine(basic); }

void jump_to_line(Compiler& compiler) {
  compiler.jump(vm::LineNumber{static_cast<std::uint16_t>(compiler.pop().cell().as<LineReference>().number)});
}

}  // namespace

void add_pc_language(Vocabulary& words) {
  words.explain(
      {"TAB(", "TAB(column)", "In PRINT, moves to a column, counting from 1.", R"(PRINT TAB(20);"HERE")"});
  words.add_function(
      {"RND", "RND[(number)]", "A random fraction. 0 repeats the last, and a negative number seeds.",
       "PRINT INT(RND*6)+1"},
      rule((dummy_argument | implied_number<1>()) >> does<next_random>()));
  words.add_statement(
      {"RANDOMIZE", "RANDOMIZE [seed]", "Seeds RND, asking for the seed if there is none.", "RANDOMIZE 1983"},
      rule(end >> does<prompt_for_seed>() | expression >> compiles<seed_by_type>()));

  words.explain({"RETURN", "RETURN [line]",
                 "Goes back to just after the last GOSUB, or to that line instead.", "IF N=0 THEN RETURN"});
  words.add_first_form("RETURN",
                       rule(!end >> does<abandon_subroutine>() >> outline::line<Link::Jump>[line_number] >>
                            is<Flow::Leave> >> compiles<jump_to_line>()));
}

}  // namespace typein::microsoft
