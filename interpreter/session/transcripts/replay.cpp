#include "session/transcripts/replay.hpp"

#include <algorithm>

#include "dialect/inspector.hpp"
#include "session/session.hpp"

namespace typein::transcripts {
namespace {

using namespace std::chrono_literals;
using Kind = Step::Kind;
using StepIterator = std::vector<Step>::const_iterator;

/// How long a live program may listen after the last step, before its input is said to have run out.
constexpr Ticks patience = 30s;
/// Between the keys of a line that a live program polls for. Anything faster would be taken for auto-repeat.
constexpr auto key_interval = 100ms;

Setup on_stage(Setup setup, const Stage& stage) {
  setup.folder = stage.folder;
  setup.watching = Watching::Always;
  setup.rules = {.has_consent = true, .outputs = stage.outputs};
  return setup;
}

/// Switches on a transcript's machine, and plays the steps to it.
class Player final : public Console, public Keyboard {
 public:
  Player(const Transcript& transcript, const Stage& stage) : transcript_(transcript), stage_(stage) {
    dialogue.capacity = std::max(dialogue.capacity, transcript.lines.size());
  }

  Dialogue dialogue;
  Session& session() { return session_; }

  Keyboard& keyboard() override { return *this; }
  bool live() const override { return transcript_.live; }
  const HeldKeys* held_keys() const override { return live() && transcript_.holds_keys ? &held_ : nullptr; }
  void write(std::string_view text) override { dialogue.add_output(text); }
  void print(std::string_view text) override { dialogue.add_printing(text); }
  void note(std::string_view message) override {
    while (!message.empty()) result_.notes.add(take_line(message));
  }
  void keep_pace() override { pace_.listen(); }

  void advance(Time now) override {
    pace_.advance(now);
    check_limits();
    if (is_due(Kind::Timeout)) time_out();
  }

  bool take_break() override {
    if (is_due(Kind::Break)) press_break();
    return std::exchange(break_due_, false);
  }

  bool pausing() override {
    if (live() || !typing_.empty() || input_ended_) return false;
    if (still_waiting()) return true;
    if (comes(Kind::Break) && !upcoming()->time) press_break();
    return break_due_ || comes(Kind::Break);
  }

  std::optional<char> poll_key() override {
    if (!live()) return wait_key();
    if (typing_.empty()) {
      while (!still_waiting() && comes_change()) change_held_keys();
      if (still_waiting() || !offers_keys()) return std::nullopt;
      typing_slowly_ = comes(Kind::Line);
      typing_ = keys_of(take());
    } else if (typing_slowly_ && pace_.since_step() < key_interval) {
      return std::nullopt;
    }
    return next_byte();
  }

  std::optional<char> wait_key() override {
    check_limits();
    if (!typing_.empty()) return next_byte();
    if (input_ended_ || break_due_) return std::nullopt;
    skip_waits();
    if (upcoming() == nullptr) return std::nullopt;
    if (comes(Kind::Timeout)) time_out();
    const Step& step = take();
    break_due_ = step.kind == Kind::Break;
    input_ended_ = step.kind == Kind::EndOfInput;
    typing_ = keys_of(step);
    return typing_.empty() ? std::nullopt : next_byte();
  }

  std::optional<std::string> edit_line(std::string_view text) override {
    if (typing_.empty()) skip_waits();
    // A line of a transcript is all that was entered, but single keys edit what is there.
    std::string line(typing_.empty() && comes(Kind::Line) ? std::string_view() : text);
    for (std::optional<char> key; (key = wait_key()) != '\n';) {
      if (!key) return std::nullopt;
      if (key != '\x7F') {
        line += *key;
      } else if (!line.empty()) {
        line.pop_back();
      }
    }
    write(line + '\n');
    return line;
  }

  Replay finish(Outcome::Kind ending) && {
    if (dialogue.too_long()) give_up();
    skip_waits();
    if (const Step* left = upcoming()) fail(left->line, "the run ended before this step");
    while (upcoming() != nullptr) take();
    take_screens();
    if (dialogue.too_long()) give_up();
    result_.shown = dialogue.lay_out(live(), ending);
    return std::move(result_);
  }

 private:
  /// The next step other than a look at the screen, which is put off until that step is taken.
  const Step* upcoming() const { return upcoming_ == transcript_.steps.end() ? nullptr : &*upcoming_; }

  StepIterator find_upcoming() const {
    return std::find_if(next_, transcript_.steps.end(),
                        [](const Step& step) { return step.kind != Kind::Screen; });
  }

  bool comes(Kind kind) const { return upcoming() != nullptr && upcoming()->kind == kind; }

  bool comes_change() const { return comes(Kind::KeyDown) || comes(Kind::KeyUp); }

  void change_held_keys() {
    const Step& step = take();
    std::erase(held_, step.bytes);
    if (step.kind == Kind::KeyDown) held_.push_back(step.bytes);
  }

  bool is_due(Kind kind) const {
    return comes(kind) && typing_.empty() && pace_.now() >= wait_ends_ &&
           pace_.since_step() >= upcoming()->time.value_or(Ticks::max());
  }

  void place(const Step& step) {
    if (!step.leads) return;
    std::string text(transcript_.lines[step.line]);
    if (step.kind != Kind::Line) return dialogue.add_step(std::move(text));
    dialogue.add_step(std::move(text), step.bytes.substr(0, step.bytes.size() - 1));
  }

  void take_screens() {
    for (; next_ != transcript_.steps.end() && next_->kind == Kind::Screen; ++next_) {
      place(*next_);
      if (!dialogue.too_long()) dialogue.add_screen(session_.basic().screenshot(".txt"));
    }
  }

  const Step& take() {
    take_screens();
    place(*next_);
    pace_.take_step();
    input_ended_ = false;
    const Step& step = *next_++;
    upcoming_ = find_upcoming();
    return step;
  }

  /// A recording has what the program got. Only a transcript that names a terminal means that one's keys.
  std::string_view keys_of(const Step& step) {
    return transcript_.setup.terminal.empty() ? step.bytes : session_.basic().codes_of_key(step.bytes);
  }

  std::optional<char> next_byte() {
    const char byte = typing_.front();
    typing_.remove_prefix(1);
    pace_.take_step();
    return byte;
  }

  /// A wait starts at the first poll that meets it.
  bool still_waiting() {
    while (pace_.now() >= wait_ends_ && comes(Kind::Wait))
      wait_ends_ = pace_.now() + take().time.value_or(0s);
    if (pace_.now() >= wait_ends_) return false;
    pace_.take_step();
    return true;
  }

  /// No time passes for a machine that can do nothing until it has input.
  void skip_waits() {
    while (comes(Kind::Wait) || comes_change()) {
      if (comes_change()) {
        change_held_keys();
      } else {
        take();
      }
    }
    wait_ends_ = {};
  }

  /// Whether a live poll is to be given the next step.
  bool offers_keys() {
    const Step* step = upcoming();
    if (step == nullptr || step->kind == Kind::EndOfInput) {
      if (pace_.listened() >= patience) throw Halt{Halt::Cause::InputEnded, "input ran out"};
      return false;
    }
    if (step->kind == Kind::Break && !step->time && pace_.wants_keys()) press_break();
    return step->kind == Kind::Keys || (step->kind == Kind::Line && pace_.wants_keys());
  }

  void press_break() {
    take();
    break_due_ = true;
  }

  [[noreturn]] void time_out() {
    take();
    throw Halt{Halt::Cause::TimedOut, "the time limit has passed"};
  }

  void check_limits() {
    if (!dialogue.too_long() && !stage_.out_of_time()) return;
    give_up();
    throw Halt{Halt::Cause::TimedOut};
  }

  void give_up() {
    result_.complete = false;
    fail(next_ == transcript_.steps.begin() ? 0 : std::prev(next_)->line,
         dialogue.too_long() ? std::string(dialogue.excess())
                             : "the program was still running at the time limit");
  }

  void fail(std::size_t line, const std::string& message) {
    if (result_.failure.empty()) result_.failure = transcript_.place_of(line) + message;
  }

  const Transcript& transcript_;
  const Stage& stage_;
  StepIterator next_ = transcript_.steps.begin();
  StepIterator upcoming_ = find_upcoming();
  std::string_view typing_;  ///< What is left of the step that was last taken.
  bool typing_slowly_ = false;
  HeldKeys held_;
  Pace pace_;
  Ticks wait_ends_{};
  bool break_due_ = false;
  bool input_ended_ = false;
  Replay result_;
  Session session_{on_stage(transcript_.setup, stage_), *this};  ///< Last, since it uses all the rest.
};

}  // namespace

Replay replay(const Transcript& transcript, const Stage& stage, bool with_coverage) {
  Player player(transcript, stage);
  std::optional<CoverageMeter> meter;
  if (with_coverage) meter.emplace(player.session());
  const Outcome outcome = player.session().play();
  Replay result = std::move(player).finish(outcome.kind);
  if (meter) result.coverage = std::move(*meter).finish();
  return result;
}

std::optional<NumberedLine> line_that_printed(std::size_t offset, const Transcript& transcript,
                                              const Stage& stage) {
  bool passed = false;
  const Stage until_passed{stage.folder, [&] { return passed || stage.out_of_time(); }};
  Player player(transcript, until_passed);
  std::optional<unsigned> running;
  std::optional<NumberedLine> printer;
  const auto blame = [&] {
    if (std::exchange(passed, true)) return;
    for (NumberedLine& line : player.session().basic().listing()) {
      if (line.number == running) printer = std::move(line);
    }
  };

  debugger::Inspector& inspector = player.session().inspector();
  const auto before_statement = [&](vm::Position position) {
    // Text that was kept back would be put down to a later line.
    inspector.send_output();
    if (player.dialogue.output.size() > offset) blame();
    running = position.line;
  };
  inspector.vm().observe(std::ref(before_statement));
  player.session().play();
  if (!stage.out_of_time()) blame();
  return printer;
}

}  // namespace typein::transcripts
