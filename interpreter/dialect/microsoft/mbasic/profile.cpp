// MBASIC 5.21 on CP/M.
#include "dialect/microsoft/keywords/machine_code.hpp"
#include "dialect/microsoft/mbasic/cpm_computer.hpp"
#include "number/mbf/parse.hpp"

namespace typein::microsoft {
namespace {

namespace words_of_mbasic {
using namespace token;
constexpr bool function = true;

// clang-format off
constexpr auto spellings = std::to_array<Spelling>({
    {"AND", And}, {"AUTO", Auto}, {"CALL", Call}, {"CHAIN", Chain}, {"CLEAR", Clear}, {"CLOSE", Close},
    {"COMMON", Common}, {"CONT", Cont}, {"DATA", Data}, {"DEF", Def}, {"DEFDBL", Defdbl}, {"DEFINT", Defint},
    {"DEFSNG", Defsng}, {"DEFSTR", Defstr}, {"DELETE", Delete}, {"DIM", Dim}, {"EDIT", Edit}, {"ELSE", Else},
    {"END", End}, {"EQV", Eqv}, {"ERASE", Erase}, {"ERL", Erl}, {"ERR", Err}, {"ERROR", Error},
    {"FIELD", Field}, {"FILES", token::Files}, {"FN", Fn}, {"FOR", For}, {"GET", Get}, {"GOSUB", Gosub},
    {"GOTO", Goto}, {"GO TO", Goto}, {"IF", If}, {"IMP", Imp}, {"INKEY$", Inkey}, {"INPUT", Input},
    {"INSTR", Instr}, {"KILL", Kill}, {"LET", Let}, {"LINE", token::Line}, {"LIST", List}, {"LLIST", Llist},
    {"LOAD", Load}, {"LPRINT", Lprint}, {"LSET", Lset}, {"MERGE", Merge}, {"MOD", Mod}, {"NAME", token::Name},
    {"NEW", New}, {"NEXT", Next}, {"NOT", Not}, {"NULL", Null}, {"ON", On}, {"OPEN", Open},
    {"OPTION", Option}, {"OR", Or}, {"OUT", Out}, {"POKE", Poke}, {"PRINT", Print}, {"?", Print},
    {"PUT", Put}, {"RANDOMIZE", Randomize}, {"READ", Read}, {"REM", Rem}, {"RENUM", Renum}, {"RESET", Reset},
    {"RESTORE", Restore}, {"RESUME", Resume}, {"RETURN", Return}, {"RSET", Rset}, {"RUN", Run},
    {"SAVE", Save}, {"SPC(", Spc}, {"STEP", Step}, {"STOP", Stop}, {"STRING$", token::String}, {"SWAP", Swap},
    {"SYSTEM", System}, {"TAB(", Tab}, {"THEN", token::Then}, {"TO", To}, {"TROFF", Troff}, {"TRON", Tron},
    {"USING", Using}, {"USR", Usr}, {"VARPTR", Varptr}, {"WAIT", Wait}, {"WEND", Wend}, {"WHILE", While},
    {"WIDTH", Width}, {"WRITE", Write}, {"XOR", Xor},

    {"+", Plus}, {"-", Minus}, {"*", Times}, {"/", Divide}, {"^", Power}, {"\\", Backslash},
    {"'", Apostrophe}, {">", token::Greater}, {"=", token::Equal}, {"<", token::Less},

    {"ABS", Abs, function}, {"ASC", Asc, function}, {"ATN", Atn, function}, {"CDBL", Cdbl, function},
    {"CHR$", Chr, function}, {"CINT", Cint, function}, {"COS", Cos, function}, {"CSNG", Csng, function},
    {"CVD", Cvd, function}, {"CVI", Cvi, function}, {"CVS", Cvs, function}, {"EOF", Eof, function},
    {"EXP", Exp, function}, {"FIX", Fix, function}, {"FRE", Fre, function}, {"HEX$", Hex, function},
    {"INP", Inp, function}, {"INT", Int, function}, {"LEFT$", Left, function}, {"LEN", Len, function},
    {"LOC", Loc, function}, {"LOF", Lof, function}, {"LOG", Log, function}, {"LPOS", Lpos, function},
    {"MID$", Mid, function}, {"MKD$", Mkd, function}, {"MKI$", Mki, function}, {"MKS$", Mks, function},
    {"OCT$", Oct, function}, {"PEEK", Peek, function}, {"POS", Pos, function}, {"RIGHT$", Right, function},
    {"RND", Rnd, function}, {"SGN", Sgn, function}, {"SIN", Sin, function}, {"SPACE$", Space, function},
    {"SQR", Sqr, function}, {"STR$", Str, function}, {"TAN", Tan, function}, {"VAL", Val, function},
});
// clang-format on
}  // namespace words_of_mbasic

constexpr auto messages = std::to_array<Message>({
    {1, "NEXT without FOR", Fault::NextWithoutFor},
    {2, "Syntax error", Fault::Syntax},
    {3, "RETURN without GOSUB", Fault::ReturnWithoutGosub},
    {4, "Out of DATA", Fault::OutOfData},
    {5, "Illegal function call", Fault::InvalidArgument},
    {6, "Overflow", Fault::Overflow},
    {7, "Out of memory", Fault::OutOfMemory},
    {8, "Undefined line number", Fault::UndefinedLine},
    {9, "Subscript out of range", Fault::SubscriptOutOfRange},
    {10, "Duplicate Definition", Fault::DuplicateDefinition},
    {11, "Division by zero", Fault::DivisionByZero},
    {12, "Illegal direct", Fault::IllegalDirect},
    {13, "Type mismatch", Fault::TypeMismatch},
    {14, "Out of string space", Fault::OutOfStringSpace},
    {15, "String too long", Fault::StringTooLong},
    {16, "String formula too complex", Fault::StringTooComplex},
    {17, "Can't continue", Fault::CannotContinue},
    {18, "Undefined user function", Fault::UndefinedFunction},
    {19, "No RESUME", Fault::NoResume},
    {20, "RESUME without error", Fault::ResumeWithoutError},
    {22, "Missing operand", Fault::MissingOperand},
    {23, "Line buffer overflow", Fault::LineTooLong},
    {26, "FOR Without NEXT", Fault::ForWithoutNext},
    {29, "WHILE without WEND", Fault::WhileWithoutWend},
    {30, "WEND without WHILE", Fault::WendWithoutWhile},
    {50, "FIELD overflow", Fault::FieldOverflow},
    {51, "Internal error"},
    {52, "Bad file number", Fault::BadFileNumber},
    {53, "File not found", Fault::FileNotFound},
    {54, "Bad file mode", Fault::BadFileMode},
    {55, "File already open", Fault::FileAlreadyOpen},
    {57, "Disk I/O error", Fault::DiskError},
    {58, "File already exists", Fault::FileExists},
    {61, "Disk full", Fault::DiskFull},
    {62, "Input past end", Fault::EndOfFile},
    {63, "Bad record number", Fault::BadRecordNumber},
    {64, "Bad file name", Fault::BadFileName},
    {66, "Direct statement in file", Fault::DirectStatementInFile},
    {67, "Too many files"},
});

constexpr Wording wording{
    .messages = messages,
    .unknown_error = "Unprintable error",
    .before_error = "",
    .after_error = "",
    .in = " in ",
    .stopped = "Break",
    .ready = "Ok",
    .redo = "?Redo from start",
    .trace_brackets = "[]",
    .survives_overflow = true,
};

constexpr Workspace places{
    .direct_line = 0x0823,
    .input_line = 0x0962,
    .temporaries = 0x0A7A,
    .most_temporaries = 10,
    .empty_string = 0x0C44,
    .protection = 0x0BEC,
    .program = 0x079A,
    .scalars = 0x0AC2,
    .strings = 0x0A9B,
    .string_top = 0x0A76,
};

/// The interpreter's code, on either side of its workspace.
constexpr auto absent = std::to_array<AddressRange>({{0x0107, 0x06FF}, {0x0D00, mbasic_end - 1}});

// A record opens with the type, two characters and a count of more, which follow with bit 7 set. A function
// has that bit set in its first character too.
std::string header_of(const Name& name) {
  const std::string rest = name.letters.substr(std::min<std::size_t>(2, name.letters.size()));
  std::string header{static_cast<char>(size_of(name.type)),
                     static_cast<char>(name.letters[0] | (name.function ? 0x80 : 0)), name.letters[1],
                     static_cast<char>(rest.size())};
  for (const char c : rest) header += static_cast<char>(c | 0x80);
  return header;
}

Name name_at(const std::uint8_t* header) {
  Name name{{static_cast<char>(header[1] & 0x7F)}, type_of_size(header[0]), header[1] >= 0x80};
  if (header[2] != 0 || header[3] != 0) name.letters += static_cast<char>(header[2]);
  for (int i = 0; i < header[3]; ++i) name.letters += static_cast<char>(header[4 + i] & 0x7F);
  return name;
}

// ---- RND ----

Single random(Runtime& basic, Single x) { return basic.random.next(x); }
void randomize(Runtime& basic, Integer seed) {
  basic.random.randomize(static_cast<std::int16_t>(seed.value));
}

// There is no clock to take a seed from, so it asks.
void ask_for_seed(Runtime& basic) {
  for (;;) {
    basic.screen.write("Random number seed (-32768 to 32767)? ");
    const std::optional<std::string> line = basic.editor.read_line();
    if (!line) throw BasicError{Fault::Break};
    const mbf::Parsed seed = mbf::parse(*line, mbf::ParseMode::Narrowest, basic);
    if (line->find_first_not_of(" \t\n", seed.length) == std::string::npos) {
      return basic.random.randomize(mbf::to_integer(seed.value, basic));
    }
  }
}

void add_random(Vocabulary& words) {
  words.functions.add(token::Rnd, rule((argument | implied_number<1>()) >> does<random>()));
  words.statements.add(token::Randomize, rule(end >> does<ask_for_seed>() | expression >> does<randomize>()));
}

const Vocabulary& vocabulary() {
  static const Vocabulary words(mbasic, {add_random, add_matched_loops, add_checked_input, add_user_functions,
                                         add_data_files, add_program_files, add_machine_code});
  return words;
}

}  // namespace

constexpr Lexicon mbasic_lexicon(
    {.crunched = false, .significant = 40, .type_signs = "%!#$", .highest_line_number = 65529},
    words_of_mbasic::spellings);

constexpr Profile mbasic{
    .lexicon = mbasic_lexicon,
    .arithmetic = mbasic_arithmetic,
    .wording = wording,
    .vocabulary = vocabulary,
    .make_computer = make<CpmComputer>,
    .layout = {.workspace = places, .program = 0x61CA, .last_string = 0xEA04, .stack_top = 0xEC04},
    .records = {header_of, name_at},
    .stack = {.frames = {0, 5, 7, 19}, .margin = 74, .operand = 14},
    .system_start = Cpm::bdos,
    .interpreter_end = mbasic_end,
    .absent = absent,
    .accumulator = &mbasic_accumulator,
    .quiet_poll_limit = 100'000,
    .extended = true,
    .then_may_follow_comma = true,
    .first_column = 1,
    .using_signs = {.field_edge = '\\', .whole_string = '&', .literal = '_', .exponent = '^'},
    .surplus_loaded = 1,
    .statement_cost = 450,
    .node_cost = 1'550,
};

}  // namespace typein::microsoft
