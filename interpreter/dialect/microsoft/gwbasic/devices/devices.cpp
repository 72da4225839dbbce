// The keywords for what this PC lacks: an 8086, DOS's commands and drivers, and a light pen.
#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "dialect/microsoft/gwbasic/devices/groups.hpp"
#include "dialect/microsoft/gwbasic/pc.hpp"
#include "dialect/microsoft/gwbasic/profile.hpp"
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

// ---- Machine code ----

void call_8086() {
  throw Halt{Halt::Cause::Unsupported, "the program calls 8086 machine code, which typein does not run"};
}

Single call_8086_function(Runtime& basic, int routine, Any /*argument*/) {
  if (basic.user_routines.at(routine)) call_8086();
  throw BasicError{Fault::InvalidArgument};
}

Cursor scan_routine_digit(Cursor at, Cursor /*end*/) {
  return *at >= token::Zero && *at < token::Zero + 10 ? at + 1 : nullptr;
}
void push_routine_digit(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(int{*node.begin - token::Zero}));
}

void add_8086_calls(Vocabulary& words) {
  // For DEF USR, which only notes an address.
  add_machine_code(words);
  words.remove("USR");
  words.remove("CALL");
  words.add_function({"USR", "USR[digit](argument)",
                      "Would run the 8086 code that DEF USR names, and stops the run.", "DEF USR=0"},
                     rule((Lexeme{scan_routine_digit, vm::compiles<push_routine_digit>} | implied<0>()) >>
                          dummy_argument >> does<call_8086_function>()));
  const syntax::Rule call =
      rule(outline::routine[reads[scalar_target]] >> compiles<convert_to<Type::Real>>() >>
           ('(' >> target % ',' >> ')' | end) >> does<call_8086>());
  words.add_statement({"CALL", "CALL variable[(argument,...)]", "Would run 8086 code, and stops the run.",
                       "IF R THEN CALL R(A%)"},
                      call);
  words.add_statement(
      {"CALLS", "CALLS variable[(argument,...)]", "The same as CALL.", "IF R THEN CALLS R(A%)"}, call);
}

// ---- DOS ----

void refuse_command() { throw BasicError{Fault::InvalidArgument}; }

/// No file is a device that takes control strings.
String refuse_control(Runtime& basic, Byte file) {
  throw BasicError{basic.files.find(file.value) == nullptr ? Fault::BadFileNumber : Fault::InvalidArgument};
}

void refuse_control_string(Runtime& basic, Byte file, String /*text*/) { refuse_control(basic, file); }

String no_device_name(Runtime& basic) { return basic.strings.empty(); }

void set_environment(Runtime& basic, String string) {
  constexpr std::size_t room = 160;
  const std::string setting(basic.strings.take(string));
  const std::size_t sign = setting.find('=');
  if (sign == 0 || sign == npos) throw BasicError{Fault::InvalidArgument};
  std::vector<std::string> settings = pc_of(basic).dos_environment;
  std::erase_if(settings,
                [&](const std::string& old) { return old.starts_with(setting.substr(0, sign + 1)); });
  if (const std::string value = setting.substr(sign + 1); !value.empty() && value != ";")
    settings.push_back(setting);
  if (std::accumulate(settings.begin(), settings.end(), std::string()).size() + settings.size() > room)
    throw BasicError{Fault::OutOfMemory};
  pc_of(basic).dos_environment = std::move(settings);
}

String setting_named(Runtime& basic, String string) {
  const std::string start = std::string(basic.strings.take(string)) + '=';
  if (start.size() == 1) throw BasicError{Fault::InvalidArgument};
  for (const std::string& setting : pc_of(basic).dos_environment) {
    if (setting.starts_with(start)) return basic.strings.make(setting.substr(start.size()));
  }
  return basic.strings.empty();
}

String setting_numbered(Runtime& basic, Byte place) {
  const std::vector<std::string>& settings = pc_of(basic).dos_environment;
  if (place.value == 0) throw BasicError{Fault::InvalidArgument};
  return place.value <= settings.size() ? basic.strings.make(settings[place.value - 1])
                                        : basic.strings.empty();
}

void environment_setting(Compiler& compiler) {
  compiler.apply(compiler.peek().type == Type::String ? operation<setting_named>
                                                      : operation<setting_numbered>);
}

template <int highest>
Integer always_zero(Byte which) {
  if (which.value > highest) throw BasicError{Fault::InvalidArgument};
  return {0};
}

void add_dos(Vocabulary& words) {
  words.add_statement(
      {"SHELL", "SHELL [command$]", "Would run a command of DOS's, and gives Illegal function call.",
       R"(IF X THEN SHELL "DIR")"},
      rule((end | string) >> does<refuse_command>()));
  words.add_statement(
      {"ENVIRON", R"(ENVIRON "name=text"  or  ENVIRON$(name$ or number))",
       "Sets or gives a setting of DOS's. There are none at first.", R"(ENVIRON "A=1":PRINT ENVIRON$("A"))"},
      rule(string >> does<set_environment>()));
  words.add_function({"ENVIRON", {}, {}, {}}, rule('$' >> argument >> compiles<environment_setting>()));
  words.add_statement({"IOCTL", "IOCTL [#]file,text$  or  IOCTL$([#]file)",
                       "Would talk to a device's driver, and gives an error.", R"(IF X THEN IOCTL #1,"A")"},
                      rule(file_number >> ',' >> string >> does<refuse_control_string>()));
  words.add_function({"IOCTL", {}, {}, {}},
                     rule(lit('$') >> '(' >> file_number >> ')' >> does<refuse_control>()));
  words.add_function({"ERDEV", "ERDEV  or  ERDEV$",
                      "The code of a device's last error, or its name. There never is one.", "PRINT ERDEV"},
                     rule('$' >> does<no_device_name>() | implied_number<0>()));
  words.add_function(
      {"EXTERR", "EXTERR(0 to 3)", "More about DOS's last error. It is always 0.", "PRINT EXTERR(0)"},
      rule(argument >> does<always_zero<3>>()));
}

// ---- Hardware ----

Integer pen_state(Byte which) {
  constexpr int first_in_cells = 6;  // Rows and columns count from 1.
  constexpr int last = 9;
  return which.value >= first_in_cells && which.value <= last ? Integer{1} : always_zero<last>(which);
}

void ignore_byte(Byte /*value*/) {}

void add_unattached(Vocabulary& words) {
  words.add_function({"PEN", "PEN(0 to 9)  or  PEN ON, OFF or STOP",
                      "What the light pen does. None is attached.", "PRINT PEN(0)"},
                     rule(argument >> does<pen_state>()));
  const syntax::Rule ignored = rule(end | number >> does<ignore_byte>());
  words.add_statement(
      {"MOTOR", "MOTOR [state]", "Would switch a cassette's motor, and does nothing.", "MOTOR 0"}, ignored);
  words.add_statement({"LCOPY", "LCOPY [number]", "Does nothing, as in the original.", "LCOPY"}, ignored);
}

}  // namespace

std::optional<std::string> objection_to_8086(Address /*address*/) {
  return "it calls 8086 code, which typein does not run";
}

void add_pc_devices(Vocabulary& words) {
  // The events come first, since KEY( and PLAY ON are to be tried before an expression.
  for (const Vocabulary::Group add : {add_pc_events, add_pc_keys, add_pc_time, add_pc_sound, add_pc_memory,
                                      add_pc_ports, add_8086_calls, add_dos, add_unattached}) {
    add(words);
  }
}

}  // namespace typein::microsoft
