// Opening files, random records, and the disk's directory.
#include "base/text.hpp"
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

File::Mode mode_named(Runtime& basic, String name) {
  const std::string letter = upper_case(basic.strings.take(name).substr(0, 1));
  if (letter == "I") return File::Mode::Input;
  if (letter == "O") return File::Mode::Output;
  if (letter == "R") return File::Mode::Random;
  throw BasicError{Fault::BadFileMode};
}

void open(Runtime& basic, File::Mode mode, Byte number, String name) {
  basic.files.open(number.value, mode, basic.strings.take(name), sector_size, basic.actor());
}

/// The original looks for a length only when it opens a random file, and trips over one afterwards.
void open_with_length(Runtime& basic, File::Mode mode, Byte number, String name, Integer record_length) {
  const bool random = mode == File::Mode::Random;
  basic.files.open(number.value, mode, basic.strings.take(name), random ? record_length.value : sector_size,
                   basic.actor());
  if (!random) throw BasicError{Fault::Syntax};
}

void close(Runtime& basic, Byte number) { basic.files.close(number.value); }
void close_all(Runtime& basic) { basic.files.close_all(); }

File& open_file(Runtime& basic, Byte number) {
  File* file = basic.files.find(number.value);
  if (file == nullptr) throw BasicError{Fault::BadFileNumber};
  return *file;
}

Integer end_of_file(Runtime& basic, Byte number) {
  File& file = open_file(basic, number);
  if (file.mode() == File::Mode::Output) throw BasicError{Fault::BadFileMode};
  return truth(file.at_end());
}

Integer position(Runtime& basic, Byte number) {
  return {static_cast<std::int16_t>(open_file(basic, number).position())};
}
Integer file_length(Runtime& basic, Byte number) { return {open_file(basic, number).sectors_in_extent()}; }

// ---- Records ----

/// The part of a record that a FIELD statement has not given out yet.
struct Unassigned {
  Address address;
  std::uint16_t length;
};

Unassigned whole_record(Runtime& basic, Byte number) {
  const File& file = open_file(basic, number);
  if (file.mode() != File::Mode::Random) throw BasicError{Fault::BadFileMode};
  return {file.record(), static_cast<std::uint16_t>(file.record_length())};
}

Unassigned field(Unassigned rest, Byte length, String variable) {
  if (length.value > rest.length) throw BasicError{Fault::FieldOverflow};
  variable.describe(length.value, rest.address);
  return {static_cast<Address>(rest.address + length.value),
          static_cast<std::uint16_t>(rest.length - length.value)};
}

File* random_file(Runtime& basic, Byte number) {
  File* file = basic.files.find(number.value);
  if (file == nullptr || file->mode() != File::Mode::Random) throw BasicError{Fault::BadFileMode};
  return file;
}

enum class Direction : std::uint8_t { Read, Write };

template <Direction direction>
void next_record(File* file) {
  file->transfer(std::nullopt, direction == Direction::Write);
}

template <Direction direction>
void numbered_record(File* file, Integer number) {
  if (number.value < 0) throw BasicError{Fault::InvalidArgument};
  file->transfer(number.value, direction == Direction::Write);
}

template <Direction direction>
syntax::Rule record_statement(syntax::Annotation use) {
  return rule(use[file_number] >> does<random_file>() >>
              (',' >> use[number] >> end >> does<numbered_record<direction>>() |
               end >> does<next_record<direction>>()));
}

// ---- The directory ----

void kill(Runtime& basic, String name) {
  basic.environment.storage.remove(basic.files.changeable(basic.strings.take(name)), basic.actor());
}

void rename(Runtime& basic, String from, String to) {
  const std::string new_name(basic.strings.take(to));
  const Storage::Path old_path = basic.files.changeable(basic.strings.take(from));
  basic.environment.storage.rename(old_path, basic.files.place(new_name), basic.actor());
}

void show_matching(Runtime& basic, std::string_view pattern) {
  const std::vector<std::string> names = basic.files.matching(pattern);
  if (names.empty()) throw BasicError{Fault::FileNotFound};
  Output& screen = basic.screen;
  for (const std::string& name : names) {
    screen.write(name.substr(0, 8) + (name[8] == ' ' ? ' ' : '.') + name.substr(8));
    (screen.column + 13) % 256 > screen.width ? screen.new_line() : screen.spaces(2);
  }
}

void show_all(Runtime& basic) { show_matching(basic, "*.*"); }
void show_some(Runtime& basic, String pattern) { show_matching(basic, basic.strings.take(pattern)); }

}  // namespace

void add_data_files(Vocabulary& words) {
  const auto as = lit('A') >> 'S';
  words.add_statement(
      {"OPEN", "OPEN mode,[#]file,name[,record length]",
       R"(Opens a file: "I" to read, "O" to write or "R" for records.)", R"(OPEN "O",#1,"SCORES.DAT")"},
      rule(string >> does<mode_named>() >> ',' >> file_number >> ',' >> string >>
           (',' >> number >> does<open_with_length>() | does<open>())));
  words.add_statement({"CLOSE", "CLOSE [[#]file,...]", "Finishes with those files, or with all.", "CLOSE #1"},
                      rule(end >> does<close_all>() | (file_number >> does<close>()) % ','));
  words.add_statement({"RESET", "RESET", "Closes all files.", "RESET"}, rule(end >> does<close_all>()));
  words.add_statement(
      {"FIELD", "FIELD [#]file,width AS name$,...", "Lays strings over a random file's record.",
       "FIELD #1,20 AS N$,4 AS P$"},
      rule(file_number >> does<whole_record>() >> *(',' >> number >> as >> string_target >> does<field>())));
  words.add_statement({"GET", "GET [#]file[,record]", "Reads a record of a random file.", "GET #1,7"},
                      record_statement<Direction::Read>(outline::sets));
  words.add_statement({"PUT", "PUT [#]file[,record]", "Writes a record of a random file.", "PUT #1,7"},
                      record_statement<Direction::Write>(reads));
  words.add_statement({"KILL", "KILL file", "Deletes a file.", R"(KILL "OLD.DAT")"},
                      rule(string >> does<kill>()));
  words.add_statement({"NAME", "NAME old AS new", "Renames a file.", R"(NAME "A.DAT" AS "B.DAT")"},
                      rule(string >> as >> string >> does<rename>() >> only_strings));
  words.add_statement({"FILES", "FILES [pattern]", "Lists the files in the folder.", R"(FILES "*.BAS")"},
                      rule(end >> does<show_all>() | string >> does<show_some>()));
  words.add_function({"EOF", "EOF(file)", "True when a file has no more to read.", "IF EOF(1) THEN CLOSE 1"},
                     rule(argument >> does<end_of_file>()));
  words.add_function({"LOC", "LOC(file)", "The last record used, or the sectors so far.", "PRINT LOC(1)"},
                     rule(argument >> does<position>()));
  words.add_function(
      {"LOF", "LOF(file)", "The sectors in the 16K extent that was used last.", "PRINT LOF(1)"},
      rule(argument >> does<file_length>()));
}

}  // namespace typein::microsoft
