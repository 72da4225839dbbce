// For a person. What is typed waits its turn, so that the program misses none of it, and stays
// down for a moment or for as long as the console says.
#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "base/utf8.hpp"
#include "machine/zx/typist.hpp"

namespace typein::zx {
namespace {

struct Stroke {
  std::uint8_t typed;  ///< For LAST K.
  std::uint8_t held;   ///< For INKEY$ and the ports.

  bool operator==(const Stroke&) const = default;
};

struct SpecialKey {
  std::string_view bytes;
  std::uint8_t Alphabet::*code;
};

constexpr std::array<SpecialKey, 14> special_keys{{
    {"\n", &Alphabet::enter},
    {"\r", &Alphabet::enter},
    {"\x7F", &Alphabet::erase},
    {"\b", &Alphabet::erase},
    {"\x1B[3~", &Alphabet::erase},
    {"\x15", &Alphabet::edit},
    {"\x1B[A", &Alphabet::up},
    {"\x1BOA", &Alphabet::up},
    {"\x1B[B", &Alphabet::down},
    {"\x1BOB", &Alphabet::down},
    {"\x1B[C", &Alphabet::right},
    {"\x1BOC", &Alphabet::right},
    {"\x1B[D", &Alphabet::left},
    {"\x1BOD", &Alphabet::left},
}};

/// How many bytes the first key of `bytes` takes, which is more than there are if some have yet to come.
std::size_t key_length(std::string_view bytes) {
  if (!bytes.starts_with("\x1B[") && !bytes.starts_with("\x1BO")) return character_length(bytes.front());
  const auto last = std::find_if(bytes.begin() + 2, bytes.end(), [](char byte) { return byte >= '@'; });
  return last - bytes.begin() + 1;
}

std::optional<Stroke> stroke_for(std::string_view bytes, const Alphabet& alphabet) {
  if (const auto* special = std::ranges::find(special_keys, bytes, &SpecialKey::bytes);
      special != special_keys.end()) {
    // Line editors read LAST K and games read the held keys, so Up can recall a command and still steer.
    const std::uint8_t key = alphabet.*special->code;
    return Stroke{special->code == &Alphabet::up ? alphabet.recall : key, key};
  }
  std::size_t length = 0;
  const std::uint8_t character = alphabet.take_character(bytes, length);
  if (length != bytes.size() || !alphabet.is_typable(character)) return std::nullopt;
  return Stroke{character, character};
}

class LiveTypist final : public Typist {
 public:
  using Typist::Typist;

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
    deliver_(down_->typed);
    if (look == Look::LastKey || std::exchange(flags_read_, true)) see();
  }

  void frame() override {
    mirror_.before_key(true);
    read_console();
    if (seen_ && is_time_to_lift()) lift();
    if (!down_ && !waiting_.empty()) press_next();
  }

  void demand_key() override {
    if (down_ && !seen_) deliver_(down_->typed);
  }

  std::optional<std::string> edit_line(const std::string& text) override {
    std::string line = text + take_typed_ahead();
    if (!line.ends_with('\n')) return console_.keyboard().edit_line(line);
    console_.write(line);
    line.pop_back();
    return line;
  }

 private:
  static constexpr std::size_t most_waiting = 4096;

  /// Takes back what the program has not seen, as text, up to and including a '\n'.
  std::string take_typed_ahead() {
    if (down_ && !seen_) waiting_.push_front(*down_);
    lift();
    std::string text;
    for (; !waiting_.empty() && !text.ends_with('\n'); waiting_.pop_front()) {
      const std::uint8_t key = waiting_.front().typed;
      if (key == alphabet_.enter) text += '\n';
      if (key == alphabet_.erase && !text.empty()) drop_last_character(text);
      if (alphabet_.is_typable(key))
        text += alphabet_.appearance(key) == "↑" ? "^" : alphabet_.appearance(key);
    }
    return text;
  }

  bool is_long_since(TStates time) const { return clock_.now() >= time + clock_.frame_length() / 2; }
  bool is_pressed(Stroke stroke) const { return std::ranges::count(pressed_, stroke) != 0; }

  bool is_time_to_lift() const {
    if (seen_pressed_ && !is_pressed(down_.value_or(Stroke{}))) return true;
    if (!waiting_.empty()) return clock_.now() >= seen_at_ + hurried_hold_time_;
    return !seen_pressed_ && clock_.now() >= seen_at_ + hold_time_;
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
      if (const auto stroke = stroke_for(std::string_view(bytes_).substr(0, length), alphabet_))
        arrive(*stroke);
      bytes_.erase(0, length);
    }
  }

  void follow_host_keys() {
    pressed_.clear();
    held_.shift = held_.control = false;
    for (const std::string& key : *host_keys_) {
      if (const std::optional<Stroke> stroke = stroke_for(key, alphabet_)) pressed_.push_back(*stroke);
      if (key == modifier_key::shift || key == modifier_key::right_shift) held_.shift = true;
      if (key == modifier_key::control) held_.control = true;
    }
    std::erase_if(repeating_, [&](Stroke stroke) { return !is_pressed(stroke); });
  }

  bool is_repeat(Stroke stroke) const {
    if (is_pressed(stroke)) return std::ranges::count(repeating_, stroke) != 0;
    // Keys that come together were pasted, so a double letter among them is two strokes.
    return stroke == latest_ && clock_.now() > latest_at_ && clock_.now() < latest_at_ + repeat_time_;
  }

  void arrive(Stroke stroke) {
    const bool repeat = is_repeat(stroke);
    if (!repeat && is_pressed(stroke)) repeating_.push_back(stroke);
    latest_ = stroke;
    latest_at_ = clock_.now();
    if (!repeat || (!down_ && waiting_.empty())) return waiting_.push_back(stroke);
    if (!waiting_.empty() || !seen_) return;
    deliver_(stroke.typed);
    seen_at_ = clock_.now();
  }

  void press_next() {
    down_ = waiting_.front();
    waiting_.pop_front();
    deliver_(down_->typed);
  }

  void lift() {
    const bool stays_down = seen_pressed_ && down_ && is_pressed(*down_);
    release_due_ = release_due_ || (held_.latest != alphabet_.no_key && !stays_down);
    down_.reset();
    held_.latest = alphabet_.no_key;
    seen_ = seen_pressed_ = flags_read_ = false;
  }

  void see() {
    if (!std::exchange(seen_, true)) seen_at_ = clock_.now();
  }

  void look_at_held_keys() {
    held_.others.clear();
    for (const Stroke stroke : pressed_) {
      const bool has_had_turn = stroke != down_ && std::ranges::count(waiting_, stroke) == 0;
      if (has_had_turn) held_.others.push_back(stroke.held);
    }
    if (std::exchange(release_due_, false) || !down_) return;
    held_.latest = down_->held;
    seen_pressed_ = seen_pressed_ || is_pressed(*down_);
    see();
  }

  void key_taken() override {
    release_due_ = false;
    if (down_) see();
  }

  /// How long a key stays down after the program first sees it, or after it repeats.
  const TStates hold_time_ = 6 * clock_.frame_length();
  /// The same when another key is waiting.
  const TStates hurried_hold_time_ = 2 * clock_.frame_length();
  /// Auto-repeat is faster than this, and fingers are slower.
  const TStates repeat_time_ = 4 * clock_.frame_length();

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

std::unique_ptr<Typist> make_live_typist(Typist::Wiring wiring) {
  return std::make_unique<LiveTypist>(std::move(wiring));
}

}  // namespace typein::zx
