#include "web/page_console.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "dialect/inspector.hpp"
#include "web/memory_folder.hpp"

namespace typein::web {
namespace {

using namespace std::chrono_literals;

/// For how long the worker may go without hearing from the page.
constexpr auto time_slice = 15ms;
// With more than this untaken, the machine waits for the page.
constexpr std::size_t most_text_waiting = 0x4000;
constexpr int most_events_waiting = 16;

}  // namespace

void PageConsole::serve(Session* session) {
  if (session == nullptr) {
    choice_.follow(basic());
    choice_.leave();
    end_line();
    send_text();
    if (take_folder_change()) page_.call<void>("noteFolderChange");
  }
  session_ = session;
}

void PageConsole::announce() {
  if (session_ != nullptr && std::exchange(announced_, &session_->dialect()) != &session_->dialect())
    tell("started", to_js(announced_->name));
}

// Text

template <class... Arguments>
void PageConsole::tell(const char* event, const Arguments&... arguments) {
  send_text();
  ++events_waiting_;
  page_.call<void>("tell", to_js(event), arguments...);
}

void PageConsole::send_text() {
  if (!unsent_text_.empty()) page_.call<void>("tell", to_js("text"), std::exchange(unsent_text_, {}));
  if (!unsent_printing_.empty())
    page_.call<void>("tell", to_js("printed"), std::exchange(unsent_printing_, {}));
}

void PageConsole::write(std::string_view text) {
  if (announced_ != nullptr) announce();  // `.dialect` writes the new machine's title.
  choice_.before_text(basic());
  last_words_.add(text);
  choice_.is_on() ? fingerprint_.clear() : show_text(text);
  hold_back();
}

void PageConsole::print(std::string_view text) {
  unsent_printing_ += printer_filter_.pass(text);
  hold_back();
}

void PageConsole::show_text(std::string_view text) {
  const std::string safe = filter_.pass(text);
  if (!safe.empty()) is_line_open_ = !safe.ends_with('\n') && !safe.ends_with("\n\r");
  unsent_text_ += safe;
}

void PageConsole::end_line() {
  // The start of the sequence that took the screen may be held there.
  filter_.reset();
  if (is_line_open_) show_text("\n");
}

void PageConsole::note(std::string_view message) {
  choice_.leave();
  end_line();
  last_words_.clear();
  tell("note", message_to_js(message));
}

std::optional<bool> PageConsole::confirm(std::string_view question) {
  answer_.reset();
  tell("confirm", message_to_js(question));
  while (!answer_ && !is_break_pending_) idle();
  return answer_.value_or(false);
}

// The machine's screen

void PageConsole::send_frame() {
  const FrameSource* screen = basic()->screen();
  if (screen == nullptr) return;
  const bool flashed = choice_.is_on() && is_flashed(Clock::now());
  const std::string fingerprint = fingerprint_of(*screen, keys_.line(), flashed);
  const bool is_new = std::exchange(fingerprint_, fingerprint) != fingerprint;
  // A screen that is left again just as it was needs no second picture among the lines.
  if (!is_new && (is_screen_shown_ || !choice_.is_on())) return;
  is_screen_shown_ = true;
  tell("frame", to_js(screen->live_frame(keys_.line(), flashed)));
}

void PageConsole::leave_screen() {
  send_frame();
  if (std::exchange(is_screen_shown_, false)) tell("leftScreen");
}

// Time

void PageConsole::attend(Clock::duration patience) {
  const Clock::time_point until = Clock::now() + patience;
  if (!is_page_behind()) {
    send_text();
    if (choice_.is_on()) send_frame();
    events_waiting_ = 0;
  }
  if (const std::vector<float> samples = speaker_.take_samples(); !samples.empty())
    page_.call<void>("play", typed_array<float>("Float32Array", samples));
  if (take_folder_change()) page_.call<void>("noteFolderChange");
  if (!is_switched_off_)
    page_.call<Value>("wait", std::chrono::duration<double, std::milli>(until - Clock::now()).count())
        .await();
  attended_at_ = Clock::now();
  take_inputs();
  if (is_switched_off_) throw Halt{Halt::Cause::Exit};
}

void PageConsole::hold_back() {
  while (events_waiting_ > most_events_waiting ||
         unsent_text_.size() + unsent_printing_.size() > most_text_waiting)
    attend(is_page_behind() ? time_slice : 0ms);
}

void PageConsole::idle() {
  metronome_.stop();
  const Clock::time_point start = Clock::now();
  attend(speaker_.chip_sounds() ? time_slice : choice_.is_on() ? 40ms : 1000ms);
  // A longer gap means that the page was suspended.
  speaker_.linger(std::min<Time>(attended_at_ - start, 100ms));
}

void PageConsole::keep_pace() {
  pacer_.hint();
  is_listening_ = true;
}

void PageConsole::advance(Time now) {
  if (session_ == nullptr) return;
  choice_.follow(basic());
  hold_back();
  if (speaker_.chip_sounds()) keep_pace();
  const bool paced = speed_
                         ? std::isfinite(*speed_)
                         : pacer_.wants_pace(now, {choice_.has_rubbed_out(*basic()), basic()->counts_idly()});
  speaker_.advance(now, paced);
  const Time before = std::exchange(now_, now);
  if (!paced || now < before) metronome_.stop();
  if (const auto due = paced ? metronome_.due(before, now, speed_.value_or(1)) : std::nullopt) {
    const std::optional<double> speed = speed_;
    // A timer is good to a millisecond.
    while (Clock::now() + 1ms < *due && !is_break_pending_ && speed_ == speed) attend(*due - Clock::now());
  }
  // At full speed a frame takes less time than reading the host's clock does.
  const bool hurried = !paced && now - before < 100ms && ++advances_ % 16 != 0;
  if (!hurried && Clock::now() >= attended_at_ + time_slice) attend();
}

// What the page sends

void PageConsole::take_inputs() {
  for (const Value& input : emscripten::vecFromJSArray<Value>(page_.call<Value>("takeInputs"))) {
    obey(input);
    keys_.fill_line(basic());
  }
}

void PageConsole::obey(const Value& input) {
  const auto kind = input["kind"].as<std::string>();
  const auto text = property<std::string>(input, "text");
  if (kind == "press" || kind == "type") is_line_told_ = false;
  if (kind == "press") return keys_.press(text);
  if (kind == "release") return keys_.release(text);
  if (kind == "type") return keys_.type(text);
  if (kind == "edit") return keys_.edit(text, input["cursor"].as<std::size_t>());
  if (kind == "enter") return keys_.enter(text);
  if (kind == "resume") return resume();
  if (kind == "speed") return set_speed(input["speed"]);
  if (kind == "answer") answer_ = input["isYes"].as<bool>();
  if (kind == "interrupt") is_break_pending_ = true;
  if (kind == "switchOff") is_switched_off_ = true;
}

void PageConsole::set_speed(const Value& speed) {
  speed_.reset();
  if (speed.isNumber() && speed.as<double>() > 0) speed_ = std::max(speed.as<double>(), 0.01);
  if (speed == to_js("max")) speed_ = std::numeric_limits<double>::infinity();
  speaker_.mute(speed_ && !std::isfinite(*speed_));
  metronome_.stop();
}

void PageConsole::resume() {
  if (!keys_.line() || basic()->asks_for_answer()) return;
  // The debugger's command says why there is nothing to continue.
  const std::string_view command = session_->inspector().continue_command();
  keys_.enter(std::string(command.empty() ? ".continue" : command));
}

// Keys

std::optional<char> PageConsole::poll_key() {
  return is_listening_ && !is_break_pending_ ? keys_.take(basic()) : std::nullopt;
}

std::optional<char> PageConsole::wait_key() {
  while (!is_break_pending_) {
    if (const std::optional<char> key = keys_.take(basic())) return key;
    if (!keys_.has_keys()) idle();
  }
  return std::nullopt;
}

bool PageConsole::take_break() {
  if (!std::exchange(is_break_pending_, false)) return false;
  speaker_.hush();
  keys_.drop_typed_ahead();
  return true;
}

std::optional<std::string> PageConsole::edit_line(std::string_view text) {
  choice_.before_line(basic());
  filter_.reset();
  last_words_.clear();
  is_listening_ = is_line_told_ = false;
  pacer_.rest();
  metronome_.stop();
  keys_.open_line(text);
  keys_.fill_line(basic());
  while (!keys_.is_line_entered() && !is_break_pending_) {
    // Keys that were on their way have joined the line, so the page must start from there.
    if (!std::exchange(is_line_told_, true)) {
      tell("wantsLine", object({{"text", Value(keys_.line().value_or(Typing{}).text)},
                                {"isAnswer", Value(basic()->asks_for_answer())}}));
    }
    idle();
  }
  const std::string typed = keys_.line().value_or(Typing{}).text;
  std::optional<std::string> line = keys_.close_line();
  tell("tookLine");
  if (!choice_.is_on()) show_text(line ? typed + '\n' : typed);
  return line;
}

}  // namespace typein::web
