// The keyboard of a person. What is typed waits its turn, so that the program misses none of it, and stays
// down for a moment or for as long as the console says.
#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "base/utf8.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/keyboard.hpp"

namespace typein::spectrum {
namespace {

struct Stroke {
  std::uint8_t typed;  ///< For LAST K.
  std::uint8_t held;   ///< For INKEY$ and the ports.

  bool operator==(const Stroke&) const = default;
};

struct SpecialKey {
  std::string_view bytes;
  Stroke stroke;
};

constexpr Stroke plain(std::uint8_t key) { return {key, key}; }

// Line editors read LAST K and games read the held keys, so Up can recall a command and still steer.
constexpr Stroke up{code::caps_lock, code::up};

constexpr std::array<SpecialKey, 14> special_keys{{
    {"\n", plain(code::enter)},
    {"\r", plain(code::enter)},
    {"\x7F", plain(code::erase)},
    {"\b", plain(code::erase)},
    {"\x1B[3~", plain(code::erase)},
    {"\x15", plain(code::edit)},
    {"\x1B[A", up},
    {"\x1BOA", up},
    {"\x1B[B", plain(code::down)},
    {"\x1BOB", plain(code::down)},
    {"\x1B[C", plain(code::right)},
    {"\x1BOC", plain(code::right)},
    {"\x1B[D", plain(code::left)},
    {"\x1BOD", plain(code::left)},
}};

/// How many bytes the first key of `bytes` takes, which is more than there are if some have yet to come.
std::size_t key_length(std::string_view bytes) {
  if (!bytes.starts_with("\x1B[") && !bytes.starts_with("\x1BO")) return character_length(bytes.front());
  const auto last = std::find_if(bytes.begin() + 2, bytes.end(), [](char byte) { return byte >= '@'; });
  return last - bytes.begin() + 1;
}

std::optional<Stroke> stroke_for(std::string_view bytes) {
  const auto* special = std::ranges::find(special_keys, bytes, &SpecialKey::bytes);
  if (special != special_keys.end()) return special->stroke;
  std::size_t length = 0;
  const std::uint8_t character = take_character(bytes, length);
  if (length != bytes.size() || character < ' ' || character >= code::first_udg) return std::nullopt;
  return plain(character);
}

class LiveKeyboard final : public Keyboard {
 public:
  using Keyboard::Keyboard;

  void poll(Look look) override {
    console_.keep_pace();
    // A tight loop polls thousands of times a frame, and asking the host each time would keep it busy.
    const bool scans = look == Look::HeldKeys && host_keys_ != nullptr && is_long_since(scanned_at_);
    if (scans || is_long_since(read_at_)) {
      clock_.report(console_);
      if (scans) {
        scanned_at_ = clock_.now();
        console_.keyboard().note_scan();
      }
      frame();
    }
    if (look == Look::HeldKeys) return look_at_held_keys();
    if (!down_ || seen_) return;
    // The program may have wiped LAST K since the key went down. A first look at FLAGS may be to do just
    // that.
    deliver(down_->typed);
    if (look == Look::LastKey || std::exchange(flags_read_, true)) see();
  }

  void frame() override {
    mirror_.before_key(true);
    read_console();
    if (seen_ && is_time_to_lift()) lift();
    if (!down_ && !waiting_.empty()) press_next();
  }

  void demand_key() override {
    if (down_ && !seen_) deliver(down_->typed);
  }

  std::string take_typed_ahead() override {
    if (down_ && !seen_) waiting_.push_front(*down_);
    lift();
    std::string codes;
    for (; !waiting_.empty() && !codes.ends_with(code::enter); waiting_.pop_front()) {
      const std::uint8_t key = waiting_.front().typed;
      if (key == code::erase && !codes.empty()) codes.pop_back();
      if (key >= ' ' || key == code::enter) codes += key;
    }
    std::string text;
    for (const char key : codes) text += key == code::enter ? "\n" : key == '^' ? "^" : appearance(key);
    return text;
  }

 private:
  /// How long a key stays down after the program first sees it, or after it repeats.
  static constexpr TStates hold_time = 6 * Clock::frame_length;
  /// The same when another key is waiting.
  static constexpr TStates hurried_hold_time = 2 * Clock::frame_length;
  /// Auto-repeat is faster than this, and fingers are slower.
  static constexpr TStates repeat_time = 4 * Clock::frame_length;
  static constexpr std::size_t most_waiting = 4096;

  bool is_long_since(TStates time) const { return clock_.now() >= time + Clock::frame_length / 2; }
  bool is_pressed(Stroke stroke) const { return std::ranges::count(pressed_, stroke) != 0; }

  bool is_time_to_lift() const {
    if (seen_pressed_ && !is_pressed(down_.value_or(Stroke{}))) return true;
    if (!waiting_.empty()) return clock_.now() >= seen_at_ + hurried_hold_time;
    return !seen_pressed_ && clock_.now() >= seen_at_ + hold_time;
  }

  void read_console() {
    read_at_ = clock_.now();
    while (waiting_.size() + bytes_.size() < most_waiting) {
      const std::optional<char> byte = console_.keyboard().poll_key();
      if (host_keys_ != nullptr) follow_host_keys();
      if (!byte) break;
      bytes_ += *byte;
      if (bytes_ != "\x1B") take_whole_keys();
    }
    take_whole_keys();
    if (bytes_.size() >= most_waiting) bytes_.clear();
  }

  void take_whole_keys() {
    while (!bytes_.empty() && key_length(bytes_) <= bytes_.size()) {
      const std::size_t length = key_length(bytes_);
      if (const auto stroke = stroke_for(std::string_view(bytes_).substr(0, length))) arrive(*stroke);
      bytes_.erase(0, length);
    }
  }

  void follow_host_keys() {
    pressed_.clear();
    shifts_held_.clear();
    for (const std::string& key : *host_keys_) {
      if (const std::optional<Stroke> stroke = stroke_for(key)) pressed_.push_back(*stroke);
      if (key == modifier_key::shift || key == modifier_key::right_shift)
        shifts_held_.push_back({Chord::caps_shift});
      if (key == modifier_key::control) shifts_held_.push_back({Chord::symbol_shift});
    }
    std::erase_if(repeating_, [&](Stroke stroke) { return !is_pressed(stroke); });
  }

  bool is_repeat(Stroke stroke) const {
    if (is_pressed(stroke)) return std::ranges::count(repeating_, stroke) != 0;
    // Keys that come together were pasted, so a double letter among them is two strokes.
    return stroke == latest_ && clock_.now() > latest_at_ && clock_.now() < latest_at_ + repeat_time;
  }

  void arrive(Stroke stroke) {
    const bool repeat = is_repeat(stroke);
    if (!repeat && is_pressed(stroke)) repeating_.push_back(stroke);
    latest_ = stroke;
    latest_at_ = clock_.now();
    if (!repeat || (!down_ && waiting_.empty())) return waiting_.push_back(stroke);
    if (!waiting_.empty() || !seen_) return;
    deliver(stroke.typed);
    seen_at_ = clock_.now();
  }

  void press_next() {
    down_ = waiting_.front();
    waiting_.pop_front();
    deliver(down_->typed);
  }

  void lift() {
    const bool stays_down = seen_pressed_ && down_ && is_pressed(*down_);
    release_due_ = release_due_ || (held_ != 0 && !stays_down);
    down_.reset();
    held_ = 0;
    seen_ = seen_pressed_ = flags_read_ = false;
  }

  void see() {
    if (!std::exchange(seen_, true)) seen_at_ = clock_.now();
  }

  void look_at_held_keys() {
    also_held_.clear();
    for (const Stroke stroke : pressed_) {
      const bool has_had_turn = stroke != down_ && std::ranges::count(waiting_, stroke) == 0;
      if (has_had_turn) also_held_.push_back(stroke.held);
    }
    if (std::exchange(release_due_, false) || !down_) return;
    held_ = down_->held;
    seen_pressed_ = seen_pressed_ || is_pressed(*down_);
    see();
  }

  void key_taken() override {
    release_due_ = false;
    if (down_) see();
  }

  const HeldKeys* const host_keys_ = console_.keyboard().held_keys();
  std::vector<Stroke> pressed_;    ///< What those keys type.
  std::vector<Stroke> repeating_;  ///< Those of them that have typed it since they went down.
  TStates scanned_at_ = 0;

  TStates read_at_ = 0;
  std::string bytes_;  ///< The start of a key whose other bytes have yet to come.
  Stroke latest_{};
  TStates latest_at_ = 0;
  std::deque<Stroke> waiting_;

  std::optional<Stroke> down_;
  bool seen_ = false;
  bool seen_pressed_ = false;  ///< It was seen while the console said so, and comes up when that does.
  TStates seen_at_ = 0;
  bool flags_read_ = false;
  bool release_due_ = false;  ///< The program saw a key held, and has not yet seen it come up.
};

}  // namespace

std::unique_ptr<Keyboard> make_live_keyboard(Machine& machine) {
  return std::make_unique<LiveKeyboard>(machine);
}

}  // namespace typein::spectrum
