#include "machine/pc/bios_keyboard.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "machine/pc/code_page.hpp"
#include "machine/pc/time_of_day.hpp"

namespace typein::pc {
namespace {

/// For how long a tap stays down.
constexpr TStates key_hold_time = MachineClock::t_states_per_second * 120 / 1000;
constexpr std::size_t longest_key_sequence = 8;
/// Added to the scan code of a key that comes up.
constexpr std::uint8_t key_released = 0x80;

}  // namespace

BiosKeyboard::BiosKeyboard(Keyboard& host, Teletype& teletype, const MachineClock& clock)
    : host_(host), teletype_(teletype), clock_(clock) {
  area_[head] = area_[tail] = buffer_start;
}

// From the console

bool BiosKeyboard::has_typed() {
  while (typed_.empty() && teletype_.peek_key()) decode(teletype_.read_key());
  return !typed_.empty();
}

bool BiosKeyboard::expects_typed() {
  if (has_typed()) return true;
  // Only one poll in each tick counts towards the end of a script, so that a wait with a time limit ends
  // first.
  if (host_.live() || clock_.now < next_counted_poll_) return false;
  next_counted_poll_ = clock_.now + t_states_per_tick;
  return teletype_.key_waiting() && has_typed();
}

void BiosKeyboard::decode(char byte) {
  if (byte == '\x1B') return decode_escape();
  std::string text(1, byte == '\x7F' ? '\b' : byte);
  while (text.size() < character_length(byte) && continues_character(teletype_.peek_key().value_or(0)))
    text += teletype_.read_key();
  for (const char code : to_codes(text)) typed_.push_back(keystroke_of(code));
}

void BiosKeyboard::decode_escape() {
  const char second = teletype_.peek_key().value_or(0);
  if (second != '[' && second != 'O') {
    // All of a script's keys come at once, so there an ESC before a letter is a key of its own.
    const std::optional<Keystroke> with_alt = host_.live() ? keystroke_with_alt(second) : std::nullopt;
    if (with_alt) teletype_.read_key();
    return typed_.push_back(with_alt.value_or(keystroke_of('\x1B')));
  }
  teletype_.read_key();
  std::string sequence;
  while (sequence.size() < longest_key_sequence && teletype_.peek_key().value_or(0) > ' ') {
    const char last = sequence.append(1, teletype_.read_key()).back();
    if (!is_digit(last) && last != ';' && last != '[') break;
  }
  if (const std::optional<Keystroke> key = keystroke_of_sequence(sequence)) return typed_.push_back(*key);
  // A terminal has keys that the PC lacks.
  if (host_.live()) return;
  for (const char code : std::string{'\x1B', second} + sequence) typed_.push_back(keystroke_of(code));
}

// The buffer

bool BiosKeyboard::press() {
  last_ = typed_.front();
  typed_.pop_front();
  up_at_ = clock_.now + key_hold_time;
  if (intercept(last_)) return false;
  const std::uint8_t place = area_[tail];
  if (after(place) == area_[head]) return true;
  area_[place] = has_caps_lock() ? to_upper(last_.code.character) : last_.code.character;
  area_[place + 1] = last_.code.scan;
  area_[tail] = after(place);
  return true;
}

void BiosKeyboard::press_typed() {
  while (has_typed()) {
    if (press()) continue;
    // Auto-repeat outruns a slow game, which would go on moving long after the key was let go.
    while (knows_held_keys() && has_typed() && typed_.front().key == last_.key) typed_.pop_front();
    return;
  }
}

std::optional<KeyCode> BiosKeyboard::take_buffered() {
  read_until_ = clock_.now + MachineClock::t_states_per_second / 2;
  if (is_empty()) return std::nullopt;
  is_on_loan_ = false;
  const std::uint8_t place = std::exchange(area_[head], after(area_[head]));
  return KeyCode{static_cast<char>(area_[place]), area_[place + 1]};
}

std::optional<KeyCode> BiosKeyboard::poll() {
  if (is_empty() && expects_typed()) press();
  return take_buffered();
}

KeyCode BiosKeyboard::wait() {
  for (;;) {
    if (const std::optional<KeyCode> key = take_buffered()) return *key;
    while (typed_.empty()) decode(teletype_.read_key());
    press();
  }
}

void BiosKeyboard::listen(const std::function<bool(const Keystroke&)>& wanted) {
  if (host_.live()) return press_typed();
  if (has_typed() && wanted(typed_.front())) press();
}

// Keys that are down

void BiosKeyboard::scan() {
  constexpr std::size_t most_changes = 8;
  host_.note_scan();
  press_typed();
  const std::vector<Keystroke> before = std::exchange(held_, {});
  const auto was_held = [&](std::uint8_t key) {
    return std::ranges::count(before, key, &Keystroke::key) != 0;
  };
  for (const std::string& name : *host_.held_keys()) {
    if (const std::optional<Keystroke> key = keystroke_of_held(name)) held_.push_back(*key);
  }
  // A key that is seen held is no tap, and auto-repeat sends its code again.
  if (is_tapped() && (is_held(last_.key) || was_held(last_.key))) {
    up_at_ = 0;
    if (was_held(last_.key) && changes_.empty()) last_change_ = last_.key;
  }
  for (const Keystroke& key : before) {
    if (!is_held(key.key)) changes_.push_back(key.key | key_released);
  }
  for (const Keystroke& key : held_) {
    if (!was_held(key.key)) changes_.push_back(key.key);
  }
  while (changes_.size() > most_changes) changes_.pop_front();
}

bool BiosKeyboard::is_held(std::uint8_t key) const {
  return std::ranges::count(held_, key, &Keystroke::key) != 0;
}

std::uint8_t BiosKeyboard::shifts_down() const {
  std::uint8_t own = 0;                                   // Of the shift keys themselves, which type nothing.
  std::uint8_t implied = is_tapped() ? last_.shifts : 0;  // By what the other keys type.
  for (const Keystroke& key : held_) (key.code.scan == 0 ? own : implied) |= key.shifts;
  return own != 0 ? own : implied;
}

// Memory and the port

std::uint8_t BiosKeyboard::peek(std::uint8_t offset) {
  if (offset == shift_flags) {
    if (knows_held_keys()) scan();
    return area_[offset] | shifts_down();
  }
  if ((offset == head || offset == tail) && host_.live()) {
    press_typed();
  } else if (offset == head && is_empty() && expects_typed()) {
    is_on_loan_ = press();
  }
  return area_[offset];
}

void BiosKeyboard::poke(std::uint8_t offset, std::uint8_t value) {
  area_[offset] = offset == shift_flags ? value & ~shifts_down() : value;
  // Emptying the buffer is meant for stray keys, and a script has none.
  if (is_empty() && std::exchange(is_on_loan_, false)) typed_.push_front(last_);
}

std::uint8_t BiosKeyboard::read_port() {
  if (knows_held_keys()) {
    scan();
  } else if (host_.live()) {
    press_typed();
  } else if (clock_.now >= up_at_ + key_hold_time || up_at_ == 0) {
    if (expects_typed()) press();
  }
  // Each change is read at least once, so that a program can keep count of several keys.
  if (!changes_.empty()) {
    last_change_ = changes_.front();
    changes_.pop_front();
  } else if (is_tapped()) {
    last_change_.reset();
  }
  return last_change_.value_or(is_tapped() || last_.key == 0 ? last_.key : last_.key | key_released);
}

}  // namespace typein::pc
