// The functions of numbers and of strings that both dialects have, and RANDOMIZE.
#include "number/zx/functions.hpp"

#include "base/decimal.hpp"
#include "dialect/zx/keywords/rules.hpp"

namespace typein::zx {
namespace {

Number stack_pi() { return pi; }

Number next_random(Runtime& basic) {
  const Random next = rnd(basic.memory.word(basic.areas.map.seed));
  basic.memory.set_word(basic.areas.map.seed, next.seed);
  return next.value;
}

Number length(String string) noexcept { return Number::whole(string.size()); }
Number first_code(String string) noexcept {
  return Number::whole(string.size() == 0 ? 0 : static_cast<std::uint8_t>(*string.data()));
}

}  // namespace

void randomize(Runtime& basic, Word seed) {
  if (seed.value == 0) {
    basic.settle_time();
    seed.value =
        basic.environment.seed.value_or(basic.memory.word(basic.areas.map.frames) + basic.environment.uptime);
  }
  basic.memory.set_word(basic.areas.map.seed, seed.value);
}

String character(Runtime& basic, Byte code) {
  const String string = basic.allocate(1);
  *string.data() = static_cast<char>(code.value);
  return string;
}

// VAL "100", which saves memory, is the number that it stands for.
void note_val(outline::Builder& builder, const Node& node) {
  const std::string_view text = trim(node.text().substr(1));
  if (!text.starts_with('"')) return;
  if (const auto value = decimal_in(text.substr(1, text.size() - 2))) builder.add_constant(node, *value);
}

check::Value operand_of(const outline::Builder& builder, const Node& function) {
  return builder.value_of({nullptr, function.begin + 1, function.end});
}

void note_peek(outline::Builder& builder, const Node& node) {
  builder.statement().peeked.push_back(operand_of(builder, node));
}

void add_functions(Vocabulary& words) {
  words.add_function(Token::Sin, costs<by_model<&Model::sin, Number>, &Costs::series>,
                     {"SIN radians", "The sine.", "PRINT SIN (PI/6)"});
  words.add_function(Token::Cos, costs<by_model<&Model::cos, Number>, &Costs::series>,
                     {"COS radians", "The cosine.", "PRINT COS PI"});
  words.add_function(Token::Tan, costs<by_model<&Model::tan, Number>, &Costs::tangent>,
                     {"TAN radians", "The tangent.", "PRINT TAN (PI/4)"});
  words.add_function(Token::Asn, costs<asn, &Costs::arcsine>,
                     {"ASN number", "The arcsine, in radians.", "PRINT ASN 0.5"});
  words.add_function(Token::Acs, costs<acs, &Costs::arcsine>,
                     {"ACS number", "The arccosine, in radians.", "PRINT ACS 0.5"});
  words.add_function(Token::Atn, costs<atn, &Costs::logarithm>,
                     {"ATN number", "The arctangent, in radians.", "PRINT 4*ATN 1"});
  words.add_function(Token::Ln, costs<ln, &Costs::logarithm>,
                     {"LN number", "The natural logarithm.", "PRINT LN 100/LN 10"});
  words.add_function(Token::Exp, costs<by_model<&Model::exp, Number>, &Costs::series>,
                     {"EXP number", "e to that power.", "PRINT EXP 1"});
  words.add_function(Token::Sqr, costs<sqr, &Costs::root>, {"SQR number", "The square root.", "PRINT SQR 2"});
  words.add_function(Token::Int, costs<by_model<&Model::floor, Number>, &Costs::floor, quick_floor>,
                     {"INT number", "Rounds down.", "PRINT INT -2.5"});
  words.add_function(Token::Sgn, costs<sign, &Costs::simple>,
                     {"SGN number", "-1, 0 or 1, by the number's sign.", "PRINT SGN -7"});
  words.add_function(Token::Abs, costs<abs, &Costs::simple, quick_abs>,
                     {"ABS number", "The number without its sign.", "PRINT ABS -4"});
  words.add_function(Token::Len, costs<length, &Costs::simple>,
                     {"LEN string", "The number of characters.", R"(PRINT LEN "four")"});
  words.add_function(Token::Code, costs<first_code, &Costs::simple>,
                     {"CODE string", "The first character's code.", R"(PRINT CODE "A")"});
  words.add_function(Token::Chr, costs<character, &Costs::floor>,
                     {"CHR$ code", "The character with that code.", "PRINT CHR$ 65"});
  words.add_operand(Token::Pi, rule(does<stack_pi>()), {"PI", "3.1415927.", "PRINT 2*PI"});
  words.add_operand(Token::Rnd, rule(Then{costs<next_random, &Costs::random>}),
                    {"RND", "A random number from 0 up to, but not including, 1.", "PRINT INT (RND*6)+1"});
}

}  // namespace typein::zx
