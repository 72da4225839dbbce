// The keywords that Level II has of its own.
#include "dialect/microsoft/keywords/rules.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "dialect/microsoft/trs80/model_one.hpp"
#include "dialect/microsoft/trs80/profile.hpp"
#include "number/trs80/functions.hpp"

namespace typein::microsoft {
namespace {

Trs80Screen& picture(Runtime& basic) { return model_one(basic).video.picture; }

void cls(Runtime& basic) { model_one(basic).cls(); }
void set(Runtime& basic, Byte x, Byte y) { picture(basic).set(x.value, y.value); }
void reset(Runtime& basic, Byte x, Byte y) { picture(basic).reset(x.value, y.value); }
Integer point(Runtime& basic, Byte x, Byte y) { return truth(picture(basic).point(x.value, y.value)); }

void print_at(Runtime& basic, Integer position) {
  picture(basic).move_to(position.value);
  basic.screen.column = picture(basic).column();
}

void no_cassette() {
  throw Halt{Halt::Cause::Unsupported, "data on cassette, with PRINT #-1 and INPUT #-1, is not served"};
}

Single random(Runtime& basic, Integer limit) {
  if (limit.value < 0) throw BasicError{Fault::InvalidArgument};
  Memory& memory = basic.memory;
  const std::uint32_t seed =
      trs80::next_seed(memory.word(trs80::seed_address) | memory[trs80::seed_address + 2] << 16);
  memory.set_word(trs80::seed_address, seed);
  memory[trs80::seed_address + 2] = seed >> 16;
  return trs80::random(seed, static_cast<std::int16_t>(limit.value));
}

/// The original takes the Z80's refresh register for the middle byte of its seed.
void randomize(Runtime& basic) { basic.memory[trs80::seed_address + 1] = basic.chance() % 128; }

void clear_strings(Runtime& basic, Integer size) {
  constexpr int least_room = 41;
  Layout& layout = basic.layout;
  if (size.value < 0) throw BasicError{Fault::InvalidArgument};
  if (layout.last_string - size.value <= layout.scalars + least_room) throw BasicError{Fault::OutOfMemory};
  layout.stack_top = layout.last_string - size.value;
  layout.string_floor = layout.stack_top + 1;
  basic.clear();
}

Address routine_address(Runtime& basic) { return basic.memory.word(ModelOne::usr_vector); }

/// The expansion interface has two recorders, #-1 and #-2. Here they are the same one.
void select_recorder(Integer number) {
  if (number.value != -1 && number.value != -2) throw BasicError{Fault::InvalidArgument};
}

void save(Runtime& basic, String name) {
  model_one(basic).recorder.record(std::string(basic.strings.take(name)));
}

Transfer load_called(Runtime& basic, std::string_view name) {
  const Recorder::Recording recording = model_one(basic).recorder.play(name);
  load_program(basic, recording.file);
  basic.clear();
  basic.environment.storage.program_loaded(recording.path, basic.actor());
  return std::nullopt;
}

Transfer load_next(Runtime& basic) { return load_called(basic, ""); }
Transfer load_named(Runtime& basic, String name) {
  return load_called(basic, std::string(basic.strings.take(name)));
}

Transfer verify_called(Runtime& basic, std::string_view name) {
  if (!model_one(basic).recorder.verify(name)) basic.screen.write("BAD\r");
  return std::nullopt;
}

Transfer verify_next(Runtime& basic) { return verify_called(basic, ""); }
Transfer verify_named(Runtime& basic, String name) {
  return verify_called(basic, std::string(basic.strings.take(name)));
}

/// Matches nothing, before the # of a cassette.
Cursor scan_cassette_number(const Profile& profile, Cursor at) {
  return *at == '#' && profile.lexicon.token(skip_blanks(at + 1)) == token::Minus ? at : nullptr;
}

template <class Start>
void refuse_cassette_data(Vocabulary& words, Start start) {
  words.add_first_form("PRINT", rule(start >> outline::shows >> does<no_cassette>() >> unparsed<>));
  words.add_first_form("INPUT", rule(start >> does<no_cassette>() >> unparsed<Use::Set>));
}

void needs_disk() { throw BasicError{Fault::Numbered, needs_disk_error}; }

/// Shared words that give other results here.
void add_differences(Vocabulary& words) {
  words.explain({"CINT", "CINT(number)", "Rounds down to an integer.", "PRINT CINT(2.6)"});
  words.explain({"ERR", "ERR", "The last error, as twice one less than its number.", "PRINT ERR/2+1"});
  words.explain({"FRE", "FRE(number)  or  FRE(string)", "The free bytes; with a string, those for strings.",
                 R"(PRINT FRE(""))"});
  words.explain(
      {"PEEK", "PEEK(address)", "Reads a byte of memory. Above 32767, subtract 65536.", "PRINT PEEK(15360)"});
  words.explain({"POKE", "POKE address,byte", "Writes a byte of memory. Above 32767, subtract 65536.",
                 "POKE 15360,191"});
  words.explain({"USING", "PRINT USING format;items",
                 "Lays items out: # is a digit, and ! and %  % take strings.",
                 R"(PRINT USING "$$##.##";3.5)"});
  words.explain({"VARPTR", "VARPTR(variable)", "The address of a value.", "A%=7:PRINT PEEK(VARPTR(A%))"});
}

/// These fail as they run, but are no part of the language, so a listing with them does not parse.
void reserve_disk_words(Vocabulary& words) {
  const auto refusal = does<needs_disk>() >> eps(false);
  const auto entry = [](std::string_view keyword) {
    return Help{keyword, keyword, "A word of Disk BASIC. Level II reserves it, and answers ?L3 ERROR.", {}};
  };
  for (const Spelling& keyword : words.lexicon.spellings) {
    if (keyword.token == token::Reserved) words.add_statement(entry(keyword.text), rule(refusal));
    if (keyword.token == token::Fn)
      words.add_function(entry(keyword.text), rule(function_follows >> refusal));
  }
  words.explain(entry("&"));
  words.operands.add('&', rule(refusal));
}

}  // namespace

void add_model_one_words(Vocabulary& words) {
  const auto coordinates = '(' >> number >> ',' >> number >> ')';
  words.add_statement({"CLS", "CLS", "Clears the screen.", R"(CLS:PRINT "TOP LEFT")"}, rule(does<cls>()));
  words.add_statement(
      {"SET", "SET(x,y)", "Lights a graphics block, of 128 across and 48 down.", "SET(64,24)"},
      rule(coordinates >> does<set>()));
  words.add_statement({"RESET", "RESET(x,y)", "Puts out a graphics block.", "RESET(64,24)"},
                      rule(coordinates >> does<reset>()));
  words.add_function({"POINT", "POINT(x,y)", "-1 if that graphics block is lit, or else 0.",
                      R"(IF POINT(64,24) THEN PRINT "HIT")"},
                     rule(coordinates >> does<point>()));
  words.add_statement(
      {"PRINT", "PRINT [@position,][USING format;][items]",
       "Shows items: ; joins them and , moves to the next zone of 16.", R"(PRINT @64,"SCORE";S)"},
      rule(outline::shows >> '@' >> number >> does<print_at>() >> ',' >> Phrase{parse_print_items}));

  words.add_function(
      {"RND", "RND(number)", "A random whole number from 1 to that; for 0, a fraction.", "PRINT RND(6)"},
      rule(dummy_argument >> does<random>()));
  words.add_statement({"RANDOM", "RANDOM", "Gives RND a new seed.", "RANDOM:PRINT RND(6)"},
                      rule(does<randomize>()));
  words.add_statement(
      {"CLEAR", "CLEAR [bytes]", "Forgets all variables, and sets the room for strings (at first 50).",
       "CLEAR 1000"},
      rule(outline::restores >> (end >> does<clear_all>() | number >> does<clear_strings>()) >> disturbs));
  const auto recorder = -('#' >> number >> does<select_recorder>() >> ',');
  words.add_statement({"CSAVE", "CSAVE [#-1,]name", "Saves the program on cassette.", R"(CSAVE "A")"},
                      rule(outline::utility >> recorder >> string >> does<save>() >> only_strings));
  words.add_statement(
      {"CLOAD", "CLOAD [#-1,][?][name]", "Loads a program from cassette, or with ? compares it.",
       R"(CLOAD "A")"},
      rule(is<Flow::End> >> recorder >>
           (word("PRINT") >> (end >> does<verify_next>() | string >> does<verify_named>() >> only_strings) |
            end >> does<load_next>() | string >> does<load_named>() >> only_strings)));
  add_differences(words);
}

void add_words_without_disk(Vocabulary& words) {
  words.add_function(
      {"USR", "USR(argument)", "Runs the Z80 code whose address is at 16526, and gives its result.",
       "POKE 16526,0:POKE 16527,125:POKE 32000,201:PRINT USR(7)"},
      rule(does<routine_address>() >> dummy_argument >> compiles<compile_usr>()));
  refuse_cassette_data(words, lit('#'));
  reserve_disk_words(words);
}

void add_cassette_beside_disk(Vocabulary& words) {
  refuse_cassette_data(words, Term{scan_cassette_number} >> '#');
}

}  // namespace typein::microsoft
