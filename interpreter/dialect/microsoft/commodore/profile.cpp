// Commodore BASIC V2.
#include "dialect/microsoft/commodore/profile.hpp"
#include "base/bytes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "dialect/microsoft/commodore/commodore_64.hpp"
#include "dialect/microsoft/commodore/routines.hpp"
#include "dialect/microsoft/keywords/reading.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "machine/c64/petscii.hpp"
#include "number/cbm/functions.hpp"

namespace typein::microsoft {
namespace {

// clang-format off
constexpr auto spellings = in_order(std::to_array<Spelling>({
    {"END"}, {"FOR"}, {"NEXT"}, {"DATA"}, {"INPUT#"}, {"INPUT"}, {"DIM"}, {"READ"}, {"LET"}, {"GOTO"},
    {"RUN"}, {"IF"}, {"RESTORE"}, {"GOSUB"}, {"RETURN"}, {"REM"}, {"STOP"}, {"ON"}, {"WAIT"}, {"LOAD"},
    {"SAVE"}, {"VERIFY"}, {"DEF"}, {"POKE"}, {"PRINT#"}, {"PRINT"}, {"CONT"}, {"LIST"}, {"CLR"}, {"CMD"},
    {"SYS"}, {"OPEN"}, {"CLOSE"}, {"GET"}, {"NEW"}, {"TAB("}, {"TO"}, {"FN"}, {"SPC("}, {"THEN"}, {"NOT"},
    {"STEP"}, {"+"}, {"-"}, {"*"}, {"/"}, {"^"}, {"AND"}, {"OR"}, {">"}, {"="}, {"<"}, {"SGN"}, {"INT"},
    {"ABS"}, {"USR"}, {"FRE"}, {"POS"}, {"SQR"}, {"RND"}, {"LOG"}, {"EXP"}, {"COS"}, {"SIN"}, {"TAN"},
    {"ATN"}, {"PEEK"}, {"LEN"}, {"STR$"}, {"VAL"}, {"ASC"}, {"CHR$"}, {"LEFT$"}, {"RIGHT$"}, {"MID$"}, {"GO"},
}));
// clang-format on

constexpr Lexicon lexicon({.format = crunched_lines,
                           .significant = 2,
                           .type_signs = "%$",
                           .highest_line_number = 63999,
                           .keeps_indentation = false,
                           .link_bits = 0xFF00,
                           .encode = petscii::from_text,
                           .decode = petscii::to_text},
                          spellings);

constexpr auto messages = std::to_array<Message>({
    {1, "TOO MANY FILES"},
    {2, "FILE OPEN", Fault::FileAlreadyOpen},
    {3, "FILE NOT OPEN"},
    {4, "FILE NOT FOUND", Fault::FileNotFound},
    {5, "DEVICE NOT PRESENT", Fault::DiskError},
    {6, "NOT INPUT FILE"},
    {7, "NOT OUTPUT FILE"},
    {8, "MISSING FILE NAME", Fault::BadFileName},
    {9, "ILLEGAL DEVICE NUMBER"},
    {10, "NEXT WITHOUT FOR", Fault::NextWithoutFor},
    {11, "SYNTAX", Fault::Syntax},
    {12, "RETURN WITHOUT GOSUB", Fault::ReturnWithoutGosub},
    {13, "OUT OF DATA", Fault::OutOfData},
    {14, "ILLEGAL QUANTITY", Fault::InvalidArgument},
    {15, "OVERFLOW", Fault::Overflow},
    {16, "OUT OF MEMORY", Fault::OutOfMemory},
    {17, "UNDEF'D STATEMENT", Fault::UndefinedLine},
    {18, "BAD SUBSCRIPT", Fault::SubscriptOutOfRange},
    {19, "REDIM'D ARRAY", Fault::DuplicateDefinition},
    {20, "DIVISION BY ZERO", Fault::DivisionByZero},
    {21, "ILLEGAL DIRECT", Fault::IllegalDirect},
    {22, "TYPE MISMATCH", Fault::TypeMismatch},
    {23, "STRING TOO LONG", Fault::StringTooLong},
    {24, "FILE DATA", Fault::BadFileData},
    {25, "FORMULA TOO COMPLEX", Fault::StringTooComplex},
    {26, "CAN'T CONTINUE", Fault::CannotContinue},
    {27, "UNDEF'D FUNCTION", Fault::UndefinedFunction},
    {28, "VERIFY"},
    // It has no words of its own for these.
    {5, "", Fault::DiskFull},
    {11, "", Fault::MissingOperand},
    {11, "", Fault::DirectStatementInFile},
    {16, "", Fault::OutOfStringSpace},
    {23, "", Fault::LineTooLong},
});

constexpr Wording wording{
    .messages = messages,
    .unknown_error = "LOAD",
    .before_error = "?",
    .after_error = "  ERROR",
    .in = " IN ",
    .stopped = "BREAK",
    .ready = "READY.",
    .redo = "?REDO FROM START",
    .always_starts_line = true,
    .edits_syntax_errors = false,
};

// A direct command shares the input buffer on the original, which is too short. Here it lies where no POKE
// reaches: among the addresses that only repeat the video chip's registers.
constexpr Workspace places{
    .direct_line = 0xD100,
    .input_line = 0x0200,
    .temporaries = 0x19,
    .most_temporaries = 3,
    .empty_string = 0xBF13,
    .program = 43,
    .scalars = 45,
    .strings = 51,
    .string_top = 55,
    .string_bias = 1,
    .peeked_line = kernal::current_line,
};

// A record opens with two characters. Bit 7 is set in the second for a string, in the first for a function,
// and in both for an integer.
std::string header_of(const Name& name) {
  const bool integer = name.type == Type::Integer;
  return {static_cast<char>(name.letters[0] | (integer || name.function ? 0x80 : 0)),
          static_cast<char>(name.letters[1] | (integer || name.type == Type::String ? 0x80 : 0))};
}

Name name_at(const std::uint8_t* header) {
  const bool first = header[0] >= 0x80;
  const bool second = header[1] >= 0x80;
  Name name{{static_cast<char>(header[0] & 0x7F)},
            !second ? Type::Real
            : first ? Type::Integer
                    : Type::String,
            first && !second};
  if ((header[1] & 0x7F) != 0) name.letters += static_cast<char>(header[1] & 0x7F);
  return name;
}

Commodore64& c64(Runtime& basic) { return Commodore64::of(basic); }

// ---- TI, TI$ and ST ----

template <std::uint8_t first, std::uint8_t second, Type type>
Cursor scan_reserved(const Profile& profile, Cursor at) {
  const Cursor end = *at == first ? profile.lexicon.end_of_name(at) : nullptr;
  if (end == nullptr || *skip_blanks(end) == '(') return nullptr;
  return DefaultTypes().name(Node{nullptr, at, end}.text(), 2) == Name{{first, second}, type} ? end : nullptr;
}

constexpr std::array<std::string_view, 3> reserved_names{"TI!", "TI$", "ST!"};
constexpr auto time = notes<note::name<false>>[Term{scan_reserved<'T', 'I', Type::Real>}];
constexpr auto time_text = notes<note::name<false>>[Term{scan_reserved<'T', 'I', Type::String>}];
constexpr auto status = notes<note::name<false>>[Term{scan_reserved<'S', 'T', Type::Real>}];

Single read_time(Runtime& basic) {
  basic.environment.console.keep_pace();
  return Single::from_int(static_cast<int>(c64(basic).jiffies()));
}

String read_time_text(Runtime& basic) {
  const int seconds = static_cast<int>(read_time(basic).value) / 60;
  return basic.strings.make(fmt::format("{:02}{:02}{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
}

void set_time(Runtime& basic, String digits) {
  const std::string_view text = basic.strings.take(digits);
  if (text.size() != 6 || !std::ranges::all_of(text, is_digit)) throw BasicError{Fault::InvalidArgument};
  unsigned seconds = 0;
  for (std::size_t at = 0; at < text.size(); at += 2)
    seconds = 60 * seconds + 10 * (text[at] - '0') + (text[at + 1] - '0');
  c64(basic).set_jiffies(60 * seconds);
}

Integer read_status(Runtime& basic) { return {static_cast<std::int8_t>(c64(basic).status())}; }

// ---- Numbers ----

constexpr std::uint8_t pi_code = 0xFF;
void push_pi(Compiler& compiler) { compiler.push(compiler.constant(cbm::pi)); }

Single random(Runtime& basic, Single x) {
  std::uint8_t* seed = basic.memory.at(cbm::seed_address);
  const std::uint16_t timer = x.value == 0 ? basic.chance() : 0;
  const Single next = cbm::random(cbm::load(seed), x, timer, timer == 0 ? 0 : c64(basic).jiffies());
  cbm::store(next, seed);
  return next;
}

// ---- DEF FN. The parameter is the variable of that name, which a call borrows. ----

void require_real(const Compiler& compiler, Type type) {
  if (type != Type::Real) compiler.refuse(type == Type::String ? Fault::TypeMismatch : Fault::Syntax);
}

void create(Runtime& basic, Scalar& function) {
  if (function.address == 0) basic.variables.create(function);
}

void name_function(Compiler& compiler) {
  require_real(compiler, compiler.name(compiler.peek().text).type);
  Scalar& function = function_named(compiler, compiler.pop());
  compiler.emit(operation<create>, {Compiler::reference(function)});
  compiler.push(Compiler::reference(function));
}

void define(Runtime& basic, Scalar& function, Scalar& parameter, Address body) {
  if (basic.in_direct_mode()) throw BasicError{Fault::IllegalDirect};
  basic.memory.set_word(function.address, body);
  basic.memory.set_word(function.address + 2, parameter.address);
}

void def(Compiler& compiler, const Node& node) {
  const Operand parameter = compiler.pop();
  require_real(compiler, parameter.type);
  compiler.emit(operation<define>, {compiler.pop(), Operand{parameter.subject},
                                    compiler.constant(compiler.address_of(node.end))});
}

Single call(Runtime& basic, Scalar& function, Single argument) {
  constexpr int call_size = 14;
  const std::span<Scalar* const> scalars = basic.variables.scalars();
  const auto parameter =
      std::ranges::lower_bound(scalars, basic.memory.word(function.address + 2), {}, &Scalar::address);
  const Address body = basic.memory.word(function.address);
  if (body == 0 || parameter == scalars.end() || (*parameter)->type != Type::Real)
    throw BasicError{Fault::UndefinedFunction};

  static const syntax::Rule formula = rule(expression >> end);
  Cell& slot = (*parameter)->value;
  const ControlStack::Claim room(basic.stack, call_size);
  c64(basic).caller = c64(basic).statement();
  const Cell outer = std::exchange(slot, Cell::of(argument));
  const Cell result = basic.evaluate(*compiled_function(basic, body, Type::Real, formula).body);
  slot = outer;
  return result.as<Single>();
}

void fn(Compiler& compiler) {
  const Operand argument = compiler.as_stored(compiler.pop(), Type::Real);
  compiler.push(compiler.emit(operation<call>, {compiler.pop(), argument}));
}

// ---- Channels ----

void open(Runtime& basic, Byte number, Byte device, Byte secondary, String name) {
  c64(basic).open(number.value, device.value, secondary.value, basic.strings.take(name));
}

String no_name(Runtime& basic) { return basic.strings.empty(); }
void close(Runtime& basic, Byte number) { c64(basic).close(number.value); }
void select_output(Runtime& basic, Byte number) { c64(basic).select_output(number.value); }
void select_input(Runtime& basic, Byte number) { c64(basic).select_input(number.value); }

Cell get(Runtime& basic, Type type) {
  if (basic.in_direct_mode()) throw BasicError{Fault::IllegalDirect};
  const std::optional<char> key = c64(basic).get();
  if (type == Type::String) return Cell::of(key ? basic.strings.make(std::string(1, *key)) : no_name(basic));
  fill_input_buffer(basic, std::string(1, key.value_or('\0')));
  const Cell value = answer(basic, type);
  const std::uint8_t after = basic.memory[basic.reading.address];
  if (after != ',' && !ends_statement(after)) basic.blame(direct_mode, {Fault::Syntax});
  return value;
}

// ---- Programs ----

FoundFile read_program(Runtime& basic, String name, Byte device) {
  return c64(basic).read_program(device.value, std::string(basic.strings.take(name)));
}

void save(Runtime& basic, String name, Byte device, Byte /*secondary*/) {
  const std::string text(basic.strings.take(name));
  const auto path = c64(basic).write_program(device.value, text, c64(basic).save());
  if (!path) return;
  basic.environment.storage.program_saved(*path, basic.actor());
  basic.edited = false;
}

void verify(Runtime& basic, String name, Byte device, Byte /*secondary*/) {
  if (read_program(basic, name, device).bytes.substr(2) != c64(basic).save().substr(2))
    fail(KernalError::Verify);
}

// In a program, LOAD keeps the variables and starts from the top.
Transfer load_file(Runtime& basic, String name, Byte device, Byte secondary) {
  const FoundFile file = read_program(basic, name, device);
  const bool chains = !basic.in_direct_mode();
  const Variables::Saved kept =
      basic.variables.save([&](const Name& /*name*/, bool /*array*/) { return chains; });
  Address address = word_in(file.bytes, 0);
  const bool is_basic = prg::is_basic(file.bytes);
  // A real tape says that code is to stay at its address, where a .t64 has no way to.
  const bool stays =
      secondary.value != 0 || (!is_basic && device.value == Drives::tape && c64(basic).has_tape());
  if (!stays || address == basic.layout.program) {
    file.refuse_if_foreign();
    if (!is_basic) {
      basic.environment.console.note(
          visible(file.name + " is no BASIC program; LOAD takes code and data with ,8,1"));
      throw BasicError{Fault::FileNotFound};
    }
    c64(basic).load(file);
    basic.environment.storage.program_loaded(file.origin, basic.actor());
  } else {
    for (const char byte : file.bytes.substr(2)) c64(basic).poke(address++, byte);
    basic.program.reindex();
  }
  basic.clear({.files = true, .strings = chains});
  basic.variables.restore(kept);
  return chains ? Transfer(basic.program.start()) : std::nullopt;
}

// ---- Memory ----

Single usr(Word argument) {
  throw Halt{Halt::Cause::Unsupported,
             fmt::format("USR of {} needs a 6502, and typein has none", argument.value)};
}

vm::Detour wait(Runtime& basic, Word address, Byte mask, Byte inverted) {
  if (c64(basic).watch(address.value, mask.value, inverted.value)) return {};
  return {basic.current->statement};
}

void add_own_words(Vocabulary& words) {
  words.explain({"PRINT", "PRINT [items]", "Shows items: ; joins them and , moves to the next zone of 10.",
                 R"(PRINT "SCORE";S,"LIVES";L)"});
  words.explain(
      {"FRE", "FRE(anything)", "The free bytes, less 65536 if there are over 32767.", "PRINT FRE(0)"});
  words.explain({"TI", "TI", "The sixtieths of a second since the clock was set.", "PRINT TI/60"});
  words.explain({"TI$", R"(TI$[="hhmmss"])", "The clock, which may be set.", R"(TI$="000000")"});
  words.explain({"ST", "ST", "The status of the last input or output; 64 is the end of a file.",
                 "IF ST=64 THEN CLOSE 1"});
  const syntax::Rule reserved =
      rule(time >> does<read_time>() | time_text >> does<read_time_text>() | status >> does<read_status>());
  words.value = [reserved, other = words.value](syntax::Parser& parser, Cursor& at) {
    return reserved(parser, at) || other(parser, at);
  };
  const syntax::Rule sets_time = rule(outline::sets[time_text] >> equals >> expression >> does<set_time>() |
                                      (time | status) >> equals >> eps(false));
  words.assignment = [sets_time, other = words.assignment](syntax::Parser& parser, Cursor& at) {
    return sets_time(parser, at) || other(parser, at);
  };

  words.explain({"~", "~", "Pi, for which the machine had a key.", "PRINT 2*~"});
  words.operands.add(pi_code, rule(compiles<push_pi>()));
  words.add_function(
      {"RND", "RND(number)", "A random fraction. A negative number seeds.", "PRINT INT(RND(1)*6)+1"},
      rule(dummy_argument >> does<random>()));
  const auto function = function_follows >> name >> compiles<name_function>();
  words.add_statement(
      {"DEF", "DEF FNname(parameter)=expression", "Defines a function of one number.", "DEF FNS(X)=X*X"},
      rule(word("FN") >> is<Flow::Passive> >> outline::sets[function] >> '(' >>
           outline::parameter[scalar_target] >> ')' >> equals >> compiles<def>() >> unparsed<>));
  words.add_function(
      {"FN", "FNname(argument)", "Calls a function that DEF has defined.", "DEF FNS(X)=X*X:PRINT FNS(9)"},
      rule(function >> argument >> compiles<fn>()));

  const auto device = (',' >> number | implied_number<1>()) >> (',' >> number | implied_number<0>());
  const auto to_channel =
      outline::shows >> number >> does<select_output>() >> (',' | end) >> Phrase{parse_print_items};
  const auto from_channel = number >> does<select_input>() >> ',';
  const auto from_keyboard = implied_number<0>() >> does<select_input>();
  const auto keys = (target >> compiles<assign_next<get>>()) % ',';
  words.add_statement({"OPEN", "OPEN file[,device[,channel[,name]]]", "Opens a file on a device.",
                       R"(OPEN 1,8,2,"SCORES,S,W")"},
                      rule(number >> device >> (',' >> string | does<no_name>()) >> does<open>()));
  words.add_statement({"CLOSE", "CLOSE file", "Finishes with a file.", "CLOSE 1"},
                      rule(number >> does<close>() >> unparsed<>));
  words.add_statement({"CMD", "CMD file[,items]", "Sends what is printed to an open file.", "OPEN 4,4:CMD 4"},
                      rule(to_channel));
  words.add_statement({"PRINT#", "PRINT#file[,items]", "Writes items to an open file.", "PRINT#1,N$"},
                      rule(to_channel >> does<select_screen>()));
  words.add_statement({"INPUT#", "INPUT#file,variable,...", "Reads items from an open file.", "INPUT#1,N$,A"},
                      rule(outline::sets[from_channel] >> Phrase{parse_answers} >> from_keyboard));
  words.add_statement(
      {"GET", "GET [#file,]variable,...", "Takes a key without waiting, or a byte of a file.", "GET K$"},
      rule('#' >> from_channel >> keys >> from_keyboard | keys));

  const auto file = (end >> does<no_name>() | string) >> device;
  words.add_statement({"SAVE", "SAVE [name[,device]]", "Saves the program.", R"(SAVE "GAME",8)"},
                      rule(outline::utility >> file >> does<save>() >> only_strings));
  words.add_statement(
      {"VERIFY", "VERIFY [name[,device]]", "Compares a saved program with this one.", R"(VERIFY "GAME",8)"},
      rule(file >> does<verify>()));
  words.add_statement({"LOAD", "LOAD [name[,device[,1]]]",
                       "Loads a program; with 1, at the address it came from.", R"(LOAD "GAME",8)"},
                      rule(is<Flow::End> >> file >> does<load_file>() >> only_strings));

  words.add_statement({"CLR", "CLR", "Forgets all variables.", "A=5:CLR:PRINT A"},
                      rule(outline::restores >> end >> does<clear_all>() >> disturbs));
  words.add_function(
      {"USR", "USR(argument)", "Calls 6502 code, for which typein has no processor.", "X=USR(7)"},
      rule(dummy_argument >> does<usr>()));
  words.add_statement({"WAIT", "WAIT address,mask[,inverted]",
                       "Waits until a byte of memory has one of those bits set.", "WAIT 198,1"},
                      rule(number >> ',' >> number >> (',' >> number | implied_number<0>()) >> does<wait>()));
}

const Vocabulary& vocabulary() {
  static const Vocabulary words(
      commodore, {add_free_loops, add_plain_input, add_if_then, add_restore, add_sys, add_own_words});
  return words;
}

}  // namespace

constexpr Profile commodore{
    .lexicon = lexicon,
    .arithmetic = commodore_arithmetic,
    .wording = wording,
    .vocabulary = vocabulary,
    .make_computer = make<Commodore64>,
    .layout = {.workspace = places,
               .program = 0x0801,
               .last_string = 0x9FFF,
               .stack_top = 0x01FF,
               .own_stack_size = 176,
               .devices = C64Banks::devices,
               .rom = C64Banks::basic_rom},
    .records = {.header = header_of,
                .name_at = name_at,
                .numbers = NumberFormat::FiveBytes,
                .scalar_size = 5,
                .lengths_count_all = true,
                .extents_reversed = true,
                .too_large = Fault::OutOfMemory},
    .stack = {.frames = {0, 7, 0, 18}, .margin = 0, .operand = 11},
    .objection_to_call = objection_to_sys,
    .reserved_names = reserved_names,
    // An escape in braces stands for one character.
    .longest_file_line = 2'000,
    .statement_cost = 1'500,
    .node_cost = 2'200,
};

}  // namespace typein::microsoft
