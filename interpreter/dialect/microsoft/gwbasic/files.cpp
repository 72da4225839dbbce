// GW-BASIC's statements on files, where they differ from MBASIC's.
#include <algorithm>

#include "base/text.hpp"
#include "dialect/microsoft/gwbasic/file_devices.hpp"
#include "dialect/microsoft/gwbasic/file_system.hpp"
#include "dialect/microsoft/gwbasic/pc.hpp"
#include "dialect/microsoft/gwbasic/profile.hpp"
#include "dialect/microsoft/gwbasic/screen_rules.hpp"
#include "dialect/microsoft/keywords/file_rules.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "dialect/microsoft/short_names.hpp"

namespace typein::microsoft {
namespace {

// ---- OPEN ----

/// What the words of the longer form say.
struct OpenClauses {
  File::Mode mode = File::Mode::Random;
  Sharing sharing = {};
};

void open_on_pc(Runtime& basic, OpenClauses clauses, Byte number, String name, Integer record_length) {
  const FileSystem::Request request{number.value, clauses.mode, std::string(basic.strings.take(name)),
                                    static_cast<std::size_t>(record_length.value)};
  const bool is_too_long = clauses.mode == File::Mode::Random && request.record_length > dos.longest_record;
  if (record_length.value < 1 || is_too_long) throw BasicError{Fault::InvalidArgument};
  if (request.name.empty()) throw BasicError{Fault::BadFileNumber};
  basic.files.require_free(request.number);
  basic.files.attach(request.number, open_dos_file(basic, request, clauses.sharing));
}

void open_by_letter(Runtime& basic, File::Mode mode, Byte number, String name, Integer record_length) {
  open_on_pc(basic, {mode}, number, name, record_length);
}

void open_by_clauses(Runtime& basic, String name, const OpenClauses& clauses, Byte number,
                     Integer record_length) {
  using enum File::Mode;
  const Sharing::Rights access = clauses.sharing.access;
  if (access != Sharing::None) {
    // To append, it must read the file for its end.
    if (clauses.mode == Append && access == Sharing::Write) throw BasicError{access_error};
    const Sharing::Rights due = clauses.mode == Input    ? Sharing::Read
                                : clauses.mode == Output ? Sharing::Write
                                                         : Sharing::Both;
    if (clauses.mode != Random && access != due) throw BasicError{Fault::Syntax};
  }
  open_on_pc(basic, clauses, number, name, record_length);
}

void begin_clauses(Compiler& compiler) { compiler.push(Compiler::reference(compiler.keep(OpenClauses{}))); }
OpenClauses& open_clauses(Compiler& compiler) { return *static_cast<OpenClauses*>(compiler.peek().input); }

template <File::Mode mode>
void set_open_mode(Compiler& compiler) {
  open_clauses(compiler).mode = mode;
}
void state_sharing(Compiler& compiler) { open_clauses(compiler).sharing.is_stated = true; }

template <Sharing::Rights Sharing::*which, Sharing::Rights rights>
void set_rights(Compiler& compiler) {
  open_clauses(compiler).sharing.*which = rights;
}

template <Sharing::Rights Sharing::*which>
constexpr auto rights_named() {
  return word("READ") >> (word("WRITE") >> compiles<set_rights<which, Sharing::Both>>() |
                          compiles<set_rights<which, Sharing::Read>>()) |
         word("WRITE") >> compiles<set_rights<which, Sharing::Write>>();
}

/// A word that is no keyword, and so is stored as its letters.
struct Letters : syntax::Piece<Letters> {
  constexpr explicit Letters(std::string_view spelling) : text(spelling) {}
  bool match(syntax::Parser& parser, Cursor& at) const {
    parser.peek(at);
    const bool is_there = std::string_view(reinterpret_cast<const char*>(at)).starts_with(text);
    return is_there && (at += text.size()) <= parser.end();
  }
  std::string_view text;
};

void add_opening(Vocabulary& words) {
  using enum File::Mode;
  const auto usual_length = implied_number<sector_size>();
  const auto by_letter = &lit(',') >> does<mode_named>() >> ',' >> file_number >> ',' >> string >>
                         (',' >> number | usual_length) >> does<open_by_letter>();
  const auto mode = word("INPUT") >> compiles<set_open_mode<Input>>() |
                    Letters("OUTPUT") >> compiles<set_open_mode<Output>>() |
                    Letters("APPEND") >> compiles<set_open_mode<Append>>() | Letters("RANDOM");
  const auto sharing =
      (Letters("SHARED") | word("LOCK") >> rights_named<&Sharing::denied>()) >> compiles<state_sharing>();
  const auto by_clauses = compiles<begin_clauses>() >> -(word("FOR") >> mode) >>
                          -(Letters("ACCESS") >> rights_named<&Sharing::access>()) >> -sharing >>
                          Letters("AS") >> file_number >> (word("LEN") >> equals >> number | usual_length) >>
                          does<open_by_clauses>();
  words.remove("OPEN");
  words.add_statement({"OPEN",
                       "OPEN name [FOR mode] [ACCESS rights] [SHARED or LOCK rights] AS [#]file [LEN=length] "
                       " or  OPEN letter,[#]file,name[,length]",
                       "Opens a file or a device for INPUT, OUTPUT, APPEND or RANDOM.",
                       R"(OPEN "SCORES.DAT" FOR OUTPUT AS #1)"},
                      rule(string >> (by_letter | by_clauses)));
}

// ---- Open files ----

Double bytes_in_file(Runtime& basic, Byte number) {
  return Double::from_int(basic.files.opened(number.value).length());
}

template <void (DosFile::*change)(DosFile::Records)>
struct Locking {
  static void apply(Runtime& basic, Byte number, DosFile::Records records) {
    if (auto* file = dynamic_cast<DosFile*>(&basic.files.opened(number.value))) (file->*change)(records);
  }
  static void whole(Runtime& basic, Byte number) { apply(basic, number, {}); }
  static void range(Runtime& basic, Byte number, Single first, Single last) {
    apply(basic, number, {dos.record_number(basic, first), dos.record_number(basic, last)});
  }

  static syntax::Rule statement() {
    const auto records = word("TO") >> implied_number<1>() >> number |
                         number >> (word("TO") >> number | compiles<push_copy>());
    return rule(file_number >> (',' >> records >> does<range>() | end >> does<whole>()));
  }
};

void set_file_width(Runtime& basic, Byte number, Byte width) {
  // Nothing fits beside another item in a width of 0, just as in one of 1.
  basic.files.opened(number.value, Fault::BadFileMode).width = std::max<int>(width.value, 1);
}

void set_device_width(Runtime& basic, String name, Byte width) {
  const std::optional<DosDevice> device = device_named(basic.strings.take(name));
  if (!device) throw BasicError{Fault::BadFileName};
  if (device == DosDevice::Keyboard) throw BasicError{Fault::InvalidArgument};
  if (device == DosDevice::Screen) pc_of(basic).video.set_width(width.value);
  if (device == DosDevice::Printer) basic.printer.width = width.value;
}

/// Printers 0 and 1 are both LPT1, and there is no other. A line that is just full counts as ended.
Integer pc_printer_column(Runtime& basic, Byte number) {
  const Output& printer = basic.printer;
  if (number.value > 3) throw BasicError{Fault::InvalidArgument};
  return {number.value <= 1 && printer.column != printer.width ? printer.column + 1 : 1};
}

// ---- LIST to a file ----

/// Matches nothing, before a range of lines that a comma follows.
Cursor scan_before_destination(const Profile& profile, Cursor at) {
  Cursor next = at;
  while (!ends_statement(*next) && *next != ',') next += profile.lexicon.length(next);
  return *next == ',' ? at : nullptr;
}

Transfer list_to_file(Runtime& basic, LineReference first, LineReference last, String destination) {
  const std::string name(basic.strings.take(destination));
  basic.refuse_if_protected();
  const auto lines = basic.program.lines(first.resolve(basic), last.resolve(basic));
  if (const std::optional<DosDevice> device = device_named(name)) {
    const std::unique_ptr<File> file = open_device(basic, *device, File::Mode::Output);
    file->select();
    for (const Program::Line& line : lines)
      file->write_line(basic.lexicon.rules.encode(basic.program.text(line)));
  } else {
    const Storage::Path path = basic.files.place(name, ".BAS", basic.actor());
    basic.files.require_closed(path);
    basic.environment.storage.replace(path, text_of_lines(basic, lines) + end_of_text, basic.actor());
  }
  return std::nullopt;
}

void add_listing_to_file(Vocabulary& words) {
  const auto to_last = implied_line<highest_line_number>();
  const auto last = word("-") >> (line_or_dot | to_last);
  const auto range = line_or_dot >> (last | compiles<push_copy>()) | implied_line<0>() >> (last | to_last);
  words.add_first_form("LIST",
                       rule(Term{scan_before_destination} >> range >> ',' >> string >> does<list_to_file>()));
  words.explain({"LIST", "LIST [first][-[last]][,file]",
                 "Shows the program, or writes it to a file or a device.", "LIST 100-200"});
}

}  // namespace

void add_pc_files(Vocabulary& words) {
  add_disk_commands(words);
  add_opening(words);
  add_listing_to_file(words);
  add_pc_directory(words);
  words.remove("LOF");
  words.add_function({"LOF", "LOF(file)", "The length of a file in bytes.", "PRINT LOF(1)"},
                     rule(argument >> does<bytes_in_file>()));
  words.remove("LPOS");
  words.add_function({"LPOS", "LPOS(printer)", "The printer's column.", "IF LPOS(1)>60 THEN LPRINT"},
                     rule(argument >> does<pc_printer_column>()));
  words.explain(
      {"LOC", "LOC(file)", "The last record used, or the blocks of 128 bytes so far.", "PRINT LOC(1)"});
  words.add_statement({"LOCK", "LOCK [#]file[,[first][ TO last]]",
                       "Keeps records, or a whole file, from its other users.", "LOCK #1,2 TO 5"},
                      Locking<&DosFile::lock>::statement());
  words.add_statement(
      {"UNLOCK", "UNLOCK [#]file[,[first][ TO last]]", "Gives up just what a LOCK took.", "UNLOCK #1,2 TO 5"},
      Locking<&DosFile::unlock>::statement());
  words.add_first_form("WIDTH", rule('#' >> number >> ',' >> number >> does<set_file_width>() |
                                     screen_rules::before_string >> string >> ',' >> number >> end >>
                                         does<set_device_width>()));
}

}  // namespace typein::microsoft
