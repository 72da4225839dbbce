// GW-BASIC 3.23 on a PC.
#include "dialect/microsoft/gwbasic/profile.hpp"

#include "dialect/microsoft/gwbasic/pc.hpp"
#include "dialect/microsoft/long_names.hpp"
#include "dialect/microsoft/vocabulary.hpp"
#include "machine/pc/code_page.hpp"
#include "number/gw/text.hpp"

namespace typein::microsoft {
namespace {

// clang-format off
constexpr auto spellings = std::to_array<Spelling>({
    {"ABS", 0xFF86}, {"AND", 0xEE}, {"ASC", 0xFF95}, {"ATN", 0xFF8E}, {"AUTO", 0xAA}, {"BEEP", 0xC5},
    {"BLOAD", 0xC3}, {"BSAVE", 0xC2}, {"CALL", 0xB3}, {"CALLS", 0xFEA1}, {"CDBL", 0xFF9E}, {"CHAIN", 0xFE8C},
    {"CHDIR", 0xFE97}, {"CHR$", 0xFF96}, {"CINT", 0xFF9C}, {"CIRCLE", 0xFE91}, {"CLEAR", 0x92},
    {"CLOSE", 0xBB}, {"CLS", 0xC0}, {"COLOR", 0xBF}, {"COM", 0xFE90}, {"COMMON", 0xFE8B}, {"CONT", 0x99},
    {"COS", 0xFF8C}, {"CSNG", 0xFF9D}, {"CSRLIN", 0xDB}, {"CVD", 0xFD83}, {"CVI", 0xFD81}, {"CVS", 0xFD82},
    {"DATA", 0x84}, {"DATE$", 0xFE8D}, {"DEF", 0x97}, {"DEFDBL", 0xAF}, {"DEFINT", 0xAD}, {"DEFSNG", 0xAE},
    {"DEFSTR", 0xAC}, {"DELETE", 0xA9}, {"DIM", 0x86}, {"DRAW", 0xFE92}, {"EDIT", 0xA6}, {"ELSE", 0xA1},
    {"END", 0x81}, {"ENVIRON", 0xFE9B}, {"EOF", 0xFFA3}, {"EQV", 0xF1}, {"ERASE", 0xA5}, {"ERDEV", 0xFE95},
    {"ERL", 0xD4}, {"ERR", 0xD5}, {"ERROR", 0xA7}, {"EXP", 0xFF8B}, {"EXTERR", 0xFD8B}, {"FIELD", 0xFE82},
    {"FILES", 0xFE81}, {"FIX", 0xFF9F}, {"FN", 0xD1}, {"FOR", 0x82}, {"FRE", 0xFF8F}, {"GET", 0xFE89},
    {"GOSUB", 0x8D}, {"GOTO", 0x89}, {"GO TO", 0x89, token::Goto}, {"HEX$", 0xFF9A}, {"IF", 0x8B},
    {"IMP", 0xF2}, {"INKEY$", 0xDE}, {"INP", 0xFF90}, {"INPUT", 0x85}, {"INSTR", 0xD8}, {"INT", 0xFF85},
    {"IOCTL", 0xFE96}, {"KEY", 0xC9}, {"KILL", 0xFE87}, {"LCOPY", 0xFEA0}, {"LEFT$", 0xFF81}, {"LEN", 0xFF92},
    {"LET", 0x88}, {"LINE", 0xB0}, {"LIST", 0x93}, {"LLIST", 0x9E}, {"LOAD", 0xBC}, {"LOC", 0xFFA4},
    {"LOCATE", 0xCA}, {"LOCK", 0xFEA7}, {"LOF", 0xFFA5}, {"LOG", 0xFF8A}, {"LPOS", 0xFF9B}, {"LPRINT", 0x9D},
    {"LSET", 0xFE85}, {"MERGE", 0xBD}, {"MID$", 0xFF83}, {"MKD$", 0xFD86}, {"MKDIR", 0xFE98},
    {"MKI$", 0xFD84}, {"MKS$", 0xFD85}, {"MOD", 0xF3}, {"MOTOR", 0xC1}, {"NAME", 0xFE84}, {"NEW", 0x94},
    {"NEXT", 0x83}, {"NOT", 0xD3}, {"OCT$", 0xFF99}, {"OFF", 0xDD}, {"ON", 0x95}, {"OPEN", 0xBA},
    {"OPTION", 0xB8}, {"OR", 0xEF}, {"OUT", 0x9C}, {"PAINT", 0xFE8F}, {"PALETTE", 0xFE9F}, {"PCOPY", 0xFEA5},
    {"PEEK", 0xFF97}, {"PEN", 0xFFA0}, {"PLAY", 0xFE93}, {"PMAP", 0xFE9E}, {"POINT", 0xDC}, {"POKE", 0x98},
    {"POS", 0xFF91}, {"PRESET", 0xC7}, {"PRINT", 0x91}, {"PSET", 0xC6}, {"PUT", 0xFE88}, {"RANDOMIZE", 0xB9},
    {"READ", 0x87}, {"REM", 0x8F}, {"RENUM", 0xAB}, {"RESET", 0xFE8A}, {"RESTORE", 0x8C}, {"RESUME", 0xA8},
    {"RETURN", 0x8E}, {"RIGHT$", 0xFF82}, {"RMDIR", 0xFE99}, {"RND", 0xFF88}, {"RSET", 0xFE86}, {"RUN", 0x8A},
    {"SAVE", 0xBE}, {"SCREEN", 0xC8}, {"SGN", 0xFF84}, {"SHELL", 0xFE9A}, {"SIN", 0xFF89}, {"SOUND", 0xC4},
    {"SPACE$", 0xFF98}, {"SPC(", 0xD2}, {"SQR", 0xFF87}, {"STEP", 0xCF}, {"STICK", 0xFFA1}, {"STOP", 0x90},
    {"STR$", 0xFF93}, {"STRIG", 0xFFA2}, {"STRING$", 0xD6}, {"SWAP", 0xA4}, {"SYSTEM", 0xFE83},
    {"TAB(", 0xCE}, {"TAN", 0xFF8D}, {"THEN", 0xCD}, {"TIME$", 0xFE8E}, {"TIMER", 0xFE94}, {"TO", 0xCC},
    {"TROFF", 0xA3}, {"TRON", 0xA2}, {"UNLOCK", 0xFEA8}, {"USING", 0xD7}, {"USR", 0xD0}, {"VAL", 0xFF94},
    {"VARPTR", 0xDA}, {"VIEW", 0xFE9C}, {"WAIT", 0x96}, {"WEND", 0xB2}, {"WHILE", 0xB1}, {"WIDTH", 0xA0},
    {"WINDOW", 0xFE9D}, {"WRITE", 0xB7}, {"XOR", 0xF0}, {"'", 0xD9}, {"*", 0xEB}, {"+", 0xE9}, {"-", 0xEA},
    {"/", 0xEC}, {"<", 0xE8}, {"=", 0xE7}, {">", 0xE6}, {"\\", 0xF4}, {"^", 0xED}, {"?", 0x91, token::Print},
});
// clang-format on

constexpr Packing packing{.parse = gw::parse,
                          .single_text = gw::format,
                          .double_text = gw::format,
                          .returns_to_line = true,
                          .drops_stray_letters = true,
                          .keeps_blank_of_line_0 = true,
                          .mistakes_go_to = false};

constexpr Lexicon lexicon({.format = packed_lines,
                           .significant = 40,
                           .type_signs = "%!#$",
                           .highest_line_number = 65529,
                           .encode = pc::to_codes,
                           .decode = pc::to_text,
                           .packing = packing},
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
    {24, "Device Timeout"},
    {25, "Device Fault"},
    {26, "FOR Without NEXT", Fault::ForWithoutNext},
    {27, "Out of Paper"},
    {29, "WHILE without WEND", Fault::WhileWithoutWend},
    {30, "WEND without WHILE", Fault::WendWithoutWhile},
    {50, "FIELD overflow", Fault::FieldOverflow},
    {51, "Internal error"},
    {52, "Bad file number", Fault::BadFileNumber},
    {53, "File not found", Fault::FileNotFound},
    {54, "Bad file mode", Fault::BadFileMode},
    {55, "File already open", Fault::FileAlreadyOpen},
    {57, "Device I/O Error", Fault::DiskError},
    {58, "File already exists", Fault::FileExists},
    {61, "Disk full", Fault::DiskFull},
    {62, "Input past end", Fault::EndOfFile},
    {63, "Bad record number", Fault::BadRecordNumber},
    {64, "Bad file name", Fault::BadFileName},
    {66, "Direct statement in file", Fault::DirectStatementInFile},
    {67, "Too many files"},
    {68, "Device Unavailable"},
    {69, "Communication buffer overflow"},
    {70, "Permission Denied"},
    {71, "Disk not Ready"},
    {72, "Disk media error"},
    {73, "Advanced Feature"},
    {74, "Rename across disks"},
    {75, "Path/File Access Error"},
    {76, "Path not found"},
    {77, "Deadlock"},
});

constexpr Wording wording{
    .name = "GW-BASIC",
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

// The original answers a PEEK of 2Eh, 30h and 358h as IBM's BASIC did, though it keeps those words elsewhere.
// Its input line is at 339h, where they would be in the way.
constexpr Workspace places{
    .direct_line = 0x01FA,
    .input_line = 0x0700,
    .temporaries = 0x0453,
    .most_temporaries = 10,
    .empty_string = 0x0004,
    .protection = 0x05AA,
    .program = 0x0030,
    .scalars = 0x0358,
    .strings = 0x0474,
    .string_top = 0x044F,
    .running_line = 0x002E,
    .data = 0x04A4,
    .memory_top = 0x002C,
};

const Vocabulary& vocabulary() {
  static const Vocabulary words(
      gwbasic, {add_matched_loops, add_checked_input, add_if_else, add_restore_to_line, add_error_trapping,
                add_disk_strings, add_file_printing, add_user_functions, add_data_files, add_program_files,
                add_clear, add_pc_language, add_pc_files, add_pc_text, add_pc_graphics, add_pc_devices});
  return words;
}

}  // namespace

constexpr Cipher gwbasic_cipher{
    {0x9A, 0xF7, 0x19, 0x83, 0x24, 0x63, 0x43, 0x83, 0x75, 0xCD, 0x8D, 0x84, 0xA9},
    {0x7C, 0x88, 0x59, 0x74, 0xE0, 0x97, 0x26, 0x77, 0xC4, 0x1D, 0x1E}};

constexpr Profile gwbasic{
    .lexicon = lexicon,
    .arithmetic = gwbasic_arithmetic,
    .wording = wording,
    .vocabulary = vocabulary,
    .make_computer = make<Pc>,
    .layout = {.workspace = places, .program = 0x126E, .last_string = 0xFDFC, .stack_top = 0xFFFC},
    .records = {.header = long_names::header_of,
                .name_at = long_names::name_at,
                .too_large = Fault::OutOfMemory},
    .stack = {.frames = {0, 8, 8, 20}, .margin = 238, .operand = 14, .above = 2},
    .objection_to_call = objection_to_8086,
    .quiet_poll_limit = 100'000,
    .file_system = dos,
    .item_signs = {.answer_end = 0, .padding = ' '},
    .first_column = 1,
    .using_signs = {.field_edge = '\\', .whole_string = '&', .literal = '_', .exponent = '^'},
    .saved = {.cipher = &gwbasic_cipher},
    .habits = {.zero_step_ends = false,
               .wend_drops_for = true,
               .loop_scan_skips_text = true,
               .repeats_option_base = true,
               .int_makes_integer = false,
               .survives_zero_divisor = true,
               .passes_strings = true,
               .traps_stray_resume = false,
               .continues_twice = false,
               .deletes_to_end = true,
               .clear_ends_in_comma = false,
               .refuses_high_numbers = true,
               .out_of_memory_unwinds = true,
               .blames_long_line = false},
    // Fitted to the Rugg and Feldman benchmarks on a 4.77 MHz PC.
    .statement_cost = 450,
    .node_cost = 1'520,
    .next_surcharge = 1'800,
};

}  // namespace typein::microsoft
