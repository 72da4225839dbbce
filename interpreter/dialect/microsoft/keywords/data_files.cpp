// Opening, closing, renaming and deleting files, and random records.
#include "base/text.hpp"
#include "dialect/microsoft/keywords/file_rules.hpp"

namespace typein::microsoft {
namespace {

void open_with_records(Runtime& basic, File::Mode mode, Byte number, String name, std::size_t record_length) {
  const FileSystem::Request request{number.value, mode, std::string(basic.strings.take(name)), record_length};
  Files& files = basic.files;
  files.require_free(request.number);
  if (record_length > files.system.longest_record) throw BasicError{Fault::InvalidArgument};
  files.attach(request.number, files.system.open(basic, request));
}

void open(Runtime& basic, File::Mode mode, Byte number, String name) {
  open_with_records(basic, mode, number, name, basic.files.system.longest_record);
}

/// The original looks for a length only when it opens a random file, and trips over one afterwards.
void open_with_length(Runtime& basic, File::Mode mode, Byte number, String name, Integer record_length) {
  if (mode == File::Mode::Random) return open_with_records(basic, mode, number, name, record_length.value);
  open(basic, mode, number, name);
  throw BasicError{Fault::Syntax};
}

void close(Runtime& basic, Byte number) { basic.files.close(number.value); }
void close_all(Runtime& basic) { basic.files.close_all(); }

Integer end_of_file(Runtime& basic, Byte number) {
  if (number.value == 0 && basic.files.system.keyboard_is_zero) return truth(false);
  File& file = basic.files.opened(number.value);
  if (file.mode() == File::Mode::Output) throw BasicError{Fault::BadFileMode};
  return truth(file.at_end());
}

Integer position(Runtime& basic, Byte number) {
  return {static_cast<std::int16_t>(basic.files.opened(number.value).position())};
}
Integer file_length(Runtime& basic, Byte number) { return {basic.files.opened(number.value).length()}; }

// ---- Records ----

/// The part of a record that a FIELD statement has not given out yet.
struct Unassigned {
  Address address;
  std::uint16_t length;
};

Unassigned whole_record(Runtime& basic, Byte number) {
  const File& file = basic.files.opened(number.value);
  if (file.mode() != File::Mode::Random) throw BasicError{Fault::BadFileMode};
  return {file.record().address, static_cast<std::uint16_t>(file.record().length)};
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

using Direction = File::Direction;

template <Direction direction>
void next_record(File* file) {
  file->transfer(std::nullopt, direction);
}

template <Direction direction>
void numbered_record(Runtime& basic, File* file, Single number) {
  file->transfer(basic.files.system.record_number(basic, number), direction);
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

}  // namespace

File::Mode mode_named(Runtime& basic, String name) {
  const std::string_view text = basic.strings.take(name);
  const std::size_t index = text.empty() ? npos : basic.files.system.mode_letters.find(to_upper(text[0]));
  if (index == npos) throw BasicError{Fault::BadFileMode};
  return static_cast<File::Mode>(index);
}

void add_data_files(Vocabulary& words) {
  words.add_statement(
      {"OPEN", "OPEN mode,[#]file,name[,record length]",
       R"(Opens a file: "I" to read, "O" to write or "R" for records.)", R"(OPEN "O",#1,"SCORES.DAT")"},
      rule(string >> does<mode_named>() >> ',' >> file_number >> ',' >> string >>
           (',' >> number >> does<open_with_length>() | does<open>())));
  words.add_statement({"CLOSE", "CLOSE [[#]file,...]", "Finishes with those files, or with all.", "CLOSE #1"},
                      rule(end >> does<close_all>() | (file_number >> does<close>()) % ','));
  words.add_statement({"FIELD", "FIELD [#]file,width AS name$,...",
                       "Lays strings over a random file's record.", "FIELD #1,20 AS N$,4 AS P$"},
                      rule(file_number >> does<whole_record>() >>
                           *(',' >> number >> as_word >> string_target >> does<field>())));
  words.add_statement({"GET", "GET [#]file[,record]", "Reads a record of a random file.", "GET #1,7"},
                      record_statement<Direction::Read>(outline::sets));
  words.add_statement({"PUT", "PUT [#]file[,record]", "Writes a record of a random file.", "PUT #1,7"},
                      record_statement<Direction::Write>(reads));
  words.add_statement({"KILL", "KILL file", "Deletes a file.", R"(KILL "OLD.DAT")"},
                      rule(string >> does<kill>()));
  words.add_function({"EOF", "EOF(file)", "True when a file has no more to read.", "IF EOF(1) THEN CLOSE 1"},
                     rule(argument >> does<end_of_file>()));
  words.add_function({"LOC", "LOC(file)", "The last record used, or the sectors so far.", "PRINT LOC(1)"},
                     rule(argument >> does<position>()));
  words.add_function(
      {"LOF", "LOF(file)", "The sectors in the 16K extent that was used last.", "PRINT LOF(1)"},
      rule(argument >> does<file_length>()));
}

void add_disk_commands(Vocabulary& words) {
  words.add_statement({"RESET", "RESET", "Closes all files.", "RESET"}, rule(end >> does<close_all>()));
  words.add_statement({"NAME", "NAME old AS new", "Renames a file.", R"(NAME "A.DAT" AS "B.DAT")"},
                      rule(string >> as_word >> string >> does<rename>() >> only_strings));
}

}  // namespace typein::microsoft
