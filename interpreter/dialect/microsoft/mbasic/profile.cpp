// MBASIC 5.21 on CP/M.
#include "dialect/microsoft/mbasic/profile.hpp"

#include "dialect/microsoft/keywords/file_rules.hpp"
#include "dialect/microsoft/long_names.hpp"
#include "dialect/microsoft/mbasic/cpm_computer.hpp"
#include "dialect/microsoft/mbasic/cpm_files.hpp"
#include "number/mbf/parse.hpp"

namespace typein::microsoft {
namespace {

// clang-format off
constexpr auto spellings = std::to_array<Spelling>({
    {"AND", 0xF7}, {"AUTO", 0xAB}, {"CALL", 0xB6}, {"CHAIN", 0xB9}, {"CLEAR", 0x92}, {"CLOSE", 0xC3},
    {"COMMON", 0xB8}, {"CONT", 0x9A}, {"DATA", 0x84}, {"DEF", 0x98}, {"DEFDBL", 0xB0}, {"DEFINT", 0xAE},
    {"DEFSNG", 0xAF}, {"DEFSTR", 0xAD}, {"DELETE", 0xAA}, {"DIM", 0x86}, {"EDIT", 0xA7}, {"ELSE", 0xA2},
    {"END", 0x81}, {"EQV", 0xFA}, {"ERASE", 0xA6}, {"ERL", 0xD6}, {"ERR", 0xD7}, {"ERROR", 0xA8},
    {"FIELD", 0xC0}, {"FILES", 0xC6}, {"FN", 0xD3}, {"FOR", 0x82}, {"GET", 0xC1}, {"GOSUB", 0x8D},
    {"GOTO", 0x89}, {"GO TO", 0x89, token::Goto}, {"IF", 0x8B}, {"IMP", 0xFB}, {"INKEY$", 0xDD},
    {"INPUT", 0x85}, {"INSTR", 0xDA}, {"KILL", 0xC8}, {"LET", 0x88}, {"LINE", 0xB1}, {"LIST", 0x93},
    {"LLIST", 0x9F}, {"LOAD", 0xC4}, {"LPRINT", 0x9E}, {"LSET", 0xC9}, {"MERGE", 0xC5}, {"MOD", 0xFC},
    {"NAME", 0xC7}, {"NEW", 0x94}, {"NEXT", 0x83}, {"NOT", 0xD5}, {"NULL", 0x96}, {"ON", 0x95},
    {"OPEN", 0xBF}, {"OPTION", 0xBA}, {"OR", 0xF8}, {"OUT", 0x9D}, {"POKE", 0x99}, {"PRINT", 0x91},
    {"?", 0x91, token::Print}, {"PUT", 0xC2}, {"RANDOMIZE", 0xBB}, {"READ", 0x87}, {"REM", 0x8F},
    {"RENUM", 0xAC}, {"RESET", 0xCC}, {"RESTORE", 0x8C}, {"RESUME", 0xA9}, {"RETURN", 0x8E}, {"RSET", 0xCA},
    {"RUN", 0x8A}, {"SAVE", 0xCB}, {"SPC(", 0xD4}, {"STEP", 0xD1}, {"STOP", 0x90}, {"STRING$", 0xD8},
    {"SWAP", 0xA5}, {"SYSTEM", 0xBD}, {"TAB(", 0xD0}, {"THEN", 0xCF}, {"TO", 0xCE}, {"TROFF", 0xA4},
    {"TRON", 0xA3}, {"USING", 0xD9}, {"USR", 0xD2}, {"VARPTR", 0xDC}, {"WAIT", 0x97}, {"WEND", 0xB5},
    {"WHILE", 0xB4}, {"WIDTH", 0xA1}, {"WRITE", 0xB7}, {"XOR", 0xF9}, {"+", 0xF2}, {"-", 0xF3}, {"*", 0xF4},
    {"/", 0xF5}, {"^", 0xF6}, {"\\", 0xFD}, {"'", 0xDB}, {">", 0xEF}, {"=", 0xF0}, {"<", 0xF1},
    {"ABS", 0xFF86}, {"ASC", 0xFF95}, {"ATN", 0xFF8E}, {"CDBL", 0xFF9E}, {"CHR$", 0xFF96}, {"CINT", 0xFF9C},
    {"COS", 0xFF8C}, {"CSNG", 0xFF9D}, {"CVD", 0xFFAD}, {"CVI", 0xFFAB}, {"CVS", 0xFFAC}, {"EOF", 0xFFAF},
    {"EXP", 0xFF8B}, {"FIX", 0xFF9F}, {"FRE", 0xFF8F}, {"HEX$", 0xFF9A}, {"INP", 0xFF90}, {"INT", 0xFF85},
    {"LEFT$", 0xFF81}, {"LEN", 0xFF92}, {"LOC", 0xFFB0}, {"LOF", 0xFFB1}, {"LOG", 0xFF8A}, {"LPOS", 0xFF9B},
    {"MID$", 0xFF83}, {"MKD$", 0xFFB4}, {"MKI$", 0xFFB2}, {"MKS$", 0xFFB3}, {"OCT$", 0xFF99},
    {"PEEK", 0xFF97}, {"POS", 0xFF91}, {"RIGHT$", 0xFF82}, {"RND", 0xFF88}, {"SGN", 0xFF84}, {"SIN", 0xFF89},
    {"SPACE$", 0xFF98}, {"SQR", 0xFF87}, {"STR$", 0xFF93}, {"TAN", 0xFF8D}, {"VAL", 0xFF94},
});
// clang-format on

constexpr Lexicon lexicon(
    {.format = packed_lines, .significant = 40, .type_signs = "%!#$", .highest_line_number = 65529},
    spellings);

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
    .name = "MBASIC",
    .messages = messages,
    .unknown_error = "Unprintable error",
    .in = " in ",
    .stopped = "Break",
    .ready = "Ok",
    .redo = "?Redo from start",
    .trace_brackets = "[]",
    .break_echo = "^C",
    .minds_missing_line = true,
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
    .running_line = 0x0798,
    .data = 0x0AC8,
    .column = 0x0A65,
};

constexpr Accumulator accumulator{0x0C04, 0x0A67, 0x297A, 0x29DC};

constexpr std::array absent{AddressRange{Cpm::program_start, mbasic_end - 1}};
/// The interpreter's work area, the state of RND among its code, and CP/M.
constexpr auto unkept =
    std::to_array<AddressRange>({{0x0774, 0x0C3F}, {0x3846, 0x3848}, {0x3869, 0x386C}, {Cpm::bdos, 0xFFFF}});

// ---- Its own keywords ----

CpmComputer& cpm(Runtime& basic) { return static_cast<CpmComputer&>(*basic.computer); }

void set_nulls(Runtime& basic, Byte count) { cpm(basic).output.nulls = count.value; }

Single random(Runtime& basic, Single x) { return cpm(basic).random.next(x); }
void randomize(Runtime& basic, Integer seed) {
  cpm(basic).random.randomize(static_cast<std::int16_t>(seed.value));
}

// There is no clock to take a seed from, so it asks.
void ask_for_seed(Runtime& basic) {
  for (;;) {
    basic.screen.write("Random number seed (-32768 to 32767)? ");
    const std::string line = basic.editor.read_answer();
    const mbf::Parsed seed = mbf::parse(line, mbf::ParseMode::Narrowest, basic);
    if (line.find_first_not_of(" \t\n", seed.length) == std::string::npos)
      return cpm(basic).random.randomize(mbf::to_integer(seed.value, basic));
  }
}

void show_matching(Runtime& basic, std::string_view pattern) {
  const std::vector<std::string> names = cpm_directory(basic.environment.storage, pattern);
  if (names.empty()) throw BasicError{Fault::FileNotFound};
  Output& screen = basic.screen;
  for (const std::string& name : names) {
    screen.write(name.substr(0, 8) + (name[8] == ' ' ? ' ' : '.') + name.substr(8));
    (screen.column + 13) % 256 > screen.width ? screen.new_line() : screen.spaces(2);
  }
}

void show_all(Runtime& basic) { show_matching(basic, "*.*"); }
void show_some(Runtime& basic, String pattern) { show_matching(basic, basic.strings.take(pattern)); }

void add_own_words(Vocabulary& words) {
  words.add_statement({"FILES", "FILES [pattern]", "Lists the files in the folder.", R"(FILES "*.BAS")"},
                      rule(end >> does<show_all>() | string >> does<show_some>()));
  words.add_statement({"NULL", "NULL count", "Sends that many zero bytes after each line.", "NULL 2"},
                      rule(number >> end >> does<set_nulls>()));
  words.explain(
      {"TAB(", "TAB(column)", "In PRINT, moves to a column, counting from 1.", R"(PRINT TAB(20);"HERE")"});
  words.add_function(
      {"RND", "RND[(number)]", "A random fraction. 0 repeats the last, and a negative number seeds.",
       "PRINT INT(RND*6)+1"},
      rule((dummy_argument | implied_number<1>()) >> does<random>()));
  words.add_statement(
      {"RANDOMIZE", "RANDOMIZE [seed]", "Seeds RND, asking for the seed if there is none.", "RANDOMIZE 1983"},
      rule(end >> does<ask_for_seed>() | expression >> does<randomize>()));
}

const Vocabulary& vocabulary() {
  static const Vocabulary words(
      mbasic, {add_matched_loops, add_checked_input, add_if_else, add_restore_to_line, add_error_trapping,
               add_ports, add_disk_strings, add_file_printing, add_user_functions, add_data_files,
               add_disk_commands, add_program_files, add_machine_code, add_clear, add_own_words});
  return words;
}

}  // namespace

/// The keys are the first bytes of the coefficients of BASIC-80's SIN and ATN.
constexpr Cipher mbasic_cipher{{0xFB, 0xD7, 0x1E, 0x86, 0x65, 0x26, 0x99, 0x87, 0x58, 0x34, 0x23, 0x87, 0xE1},
                               {0x4A, 0xD7, 0x3B, 0x78, 0x02, 0x6E, 0x84, 0x7B, 0xFE, 0xC1, 0x2F}};

constexpr Profile mbasic{
    .lexicon = lexicon,
    .arithmetic = mbasic_arithmetic,
    .wording = wording,
    .vocabulary = vocabulary,
    .make_computer = make<CpmComputer>,
    .layout = {.workspace = places,
               .program = 0x61CA,
               .last_string = 0xEA04,
               .stack_top = 0xEC04,
               .devices = Cpm::bdos},
    .records = long_name_records,
    .stack = {.frames = {0, 5, 7, 19}, .margin = 74, .operand = 14},
    .system_start = Cpm::bdos,
    .interpreter_start = Cpm::program_start,
    .interpreter_end = mbasic_end,
    .absent = absent,
    .unkept = unkept,
    .accumulator = &accumulator,
    .quiet_poll_limit = 100'000,
    .file_system = cpm_files,
    .item_signs = {.answer_end = 0, .padding = ' '},
    .first_column = 1,
    .using_signs = {.field_edge = '\\', .whole_string = '&', .literal = '_', .exponent = '^'},
    .saved = {.cipher = &mbasic_cipher, .block_size = sector_size, .surplus = 1},
    .habits = {.out_of_memory_unwinds = true},
    .statement_cost = 450,
    .node_cost = 1'550,
};

}  // namespace typein::microsoft
