// ON KEY, ON TIMER and their kin, and the statements that switch each trap.
#include "dialect/microsoft/gwbasic/devices/groups.hpp"
#include "dialect/microsoft/gwbasic/pc.hpp"
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

using Source = PcEvents::Source;
using Switch = PcEvents::Switch;

/// For a number that may be as low as `lowest`.
template <int lowest>
Source key_source(Byte number) {
  if (number.value < lowest || number.value > Source::Timer) throw BasicError{Fault::InvalidArgument};
  return number.value == 0 ? Source::Unattached : static_cast<Source>(Source::FirstKey + number.value - 1);
}

template <int lowest, int highest, int step = 1>
Source unattached_source(Byte number) {
  if (number.value < lowest || number.value > highest || number.value % step != 0)
    throw BasicError{Fault::InvalidArgument};
  return Source::Unattached;
}

/// Only the first joystick's first button is attached.
template <int highest, int step>
Source button_source(Byte number) {
  return number.value == 0 ? Source::Button : unattached_source<0, highest, step>(number);
}

Source timer_source(Runtime& basic, Single seconds) {
  constexpr double seconds_per_day = 86'400;
  if (seconds.value < 1 || seconds.value > seconds_per_day) throw BasicError{Fault::InvalidArgument};
  pc_of(basic).events.set_period(static_cast<TStates>(seconds.value * MachineClock::t_states_per_second));
  return Source::Timer;
}

Source play_source(Runtime& basic, Byte notes) {
  if (notes.value == 0 || notes.value > PcMusic::queue_size) throw BasicError{Fault::InvalidArgument};
  pc_of(basic).events.set_notes_wanted(notes.value);
  return Source::Play;
}

void set_event_handler(Runtime& basic, Source source, LineReference line) {
  pc_of(basic).events.set_handler(source,
                                  line.number == 0 ? Transfer() : basic.program.line(line.number).start());
}

void turn_trap(Runtime& basic, Source source, Switch to) { pc_of(basic).events.turn(source, to); }

void refuse_syntax(Compiler& compiler) { compiler.refuse(Fault::Syntax); }

void forget_line_zero(Outliner& outliner) {
  std::erase_if(outliner.statement().references,
                [](const check::Reference& to) { return to.line.constant == 0; });
}

constexpr auto trap_switch = (word("ON") >> implied<Switch::On>() | word("OFF") >> implied<Switch::Off>() |
                              word("STOP") >> implied<Switch::Stop>()) >>
                             does<turn_trap>() >> disturbs;

template <Source source>
bool parse_switch(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(&(word("ON") | word("OFF") | word("STOP")) >> implied<source>() >> trap_switch, parser,
                       at);
}

}  // namespace

void add_pc_events(Vocabulary& words) {
  words.add_first_form("ON", rule((word("KEY") >> argument >> does<key_source<1>>() |
                                   word("TIMER") >> argument >> does<timer_source>() |
                                   word("PLAY") >> argument >> does<play_source>() |
                                   word("STRIG") >> argument >> does<button_source<6, 2>>() |
                                   word("COM") >> argument >> does<unattached_source<1, 2>>() |
                                   word("PEN") >> implied<Source::Unattached>()) >>
                                      word("GOSUB") >> outline::line<Link::Handler>[line_number] >>
                                      notes<forget_line_zero> >> does<set_event_handler>() |
                                  // Otherwise these two would pass for the functions.
                                  (word("TIMER") | word("PEN")) >> compiles<refuse_syntax>()));
  words.explain({"ON", "ON number GOTO or GOSUB line,...  or  ON ERROR GOTO line  or  ON event GOSUB line",
                 "Picks a line by counting from 1, or names a handler. An event is KEY(n), TIMER(seconds), "
                 "PLAY(notes) or STRIG(0).",
                 "ON K GOTO 100,200,300"});
  words.add_word(
      {"OFF", "KEY OFF  or  event OFF", "Hides the function keys' texts, or turns a trap off.", "KEY OFF"});

  words.add_form("KEY", rule(argument >> does<key_source<0>>() >> trap_switch));
  words.add_form("TIMER", parse_switch<Source::Timer>);
  words.add_form("PLAY", parse_switch<Source::Play>);
  words.add_form("PEN", parse_switch<Source::Unattached>);
  words.add_form("STRIG",
                 rule(word("ON") | word("OFF") | argument >> does<button_source<7, 1>>() >> trap_switch));
  words.add_statement({"COM", "COM(port) ON, OFF or STOP",
                       "Switches the trap of a serial port. There is none.", "COM(1) OFF"},
                      rule(argument >> does<unattached_source<0, 2>>() >> trap_switch));
}

}  // namespace typein::microsoft
