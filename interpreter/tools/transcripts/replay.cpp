#include "tools/transcripts/replay.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/text.hpp"
#include "dialect/sinclair/runtime.hpp"
#include "machine/timed_script.hpp"
#include "tools/sitting.hpp"

namespace typein::transcripts {
namespace {

using namespace std::chrono_literals;
using Kind = Step::Kind;

/// How long a live program may listen after the last step, before its input is said to have run out.
constexpr Ticks patience = 30s;
/// Between the keys of a line that a live program polls for. Anything faster would be taken for auto-repeat.
constexpr auto key_interval = 100ms;

/// Plays a transcript's steps to a machine.
class Player final : public TimedScript {
 public:
  Player(const Transcript& transcript, const Stage& stage)
      : transcript_(transcript), stage_(stage), next_(transcript.steps.begin()) {}

  Dialogue dialogue;
  std::function<std::string()> screenshot;

  bool live() const override { return transcript_.live; }
  void write(std::string_view text) override { dialogue.add_output(text); }
  void print(std::string_view text) override { dialogue.add_printing(text); }
  void note(std::string_view message) override { result_.notes.emplace_back(message); }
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
    if (!typing_.empty() || input_ended_) return false;
    if (still_waiting()) return true;
    if (comes(Kind::Break) && !upcoming()->time) press_break();
    return break_due_ || comes(Kind::Break);
  }

  std::optional<char> poll_key() override {
    if (!live()) return wait_key();
    if (typing_.empty()) {
      if (still_waiting() || !offers_keys()) return std::nullopt;
      typing_slowly_ = comes(Kind::Line);
      typing_ = take().bytes;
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
    typing_ = step.bytes;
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
    if (const Step* left = upcoming()) fail(left->entry, "the run ended before this step");
    while (upcoming() != nullptr) take();
    take_screens();
    result_.lines = dialogue.lay_out(live(), ending);
    return std::move(result_);
  }

 private:
  /// The next step other than a look at the screen, which is put off until that step is taken.
  const Step* upcoming() const {
    const auto end = transcript_.steps.end();
    const auto step = std::find_if(next_, end, [](const Step& each) { return each.kind != Kind::Screen; });
    return step == end ? nullptr : &*step;
  }

  bool comes(Kind kind) const { return upcoming() != nullptr && upcoming()->kind == kind; }

  bool is_due(Kind kind) const {
    return comes(kind) && typing_.empty() && pace_.now() >= wait_ends_ &&
           pace_.since_step() >= upcoming()->time.value_or(Ticks::max());
  }

  void place(const Step& step) {
    if (!step.leads) return;
    const std::string& text = transcript_.entries[step.entry].text;
    if (step.kind != Kind::Line) return dialogue.add_step(text);
    dialogue.add_step(text, step.bytes.substr(0, step.bytes.size() - 1));
  }

  void take_screens() {
    for (; next_ != transcript_.steps.end() && next_->kind == Kind::Screen; ++next_) {
      place(*next_);
      try {
        dialogue.add_screen(screenshot());
      } catch (const FileError&) {
        fail(next_->entry, "this machine has no screen to check");
      }
    }
  }

  const Step& take() {
    take_screens();
    place(*next_);
    pace_.take_step();
    input_ended_ = false;
    return *next_++;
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
    while (comes(Kind::Wait)) take();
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
    fail(next_ == transcript_.steps.begin() ? 0 : std::prev(next_)->entry,
         dialogue.too_long() ? "the program printed more than 2 MiB"
                             : "the program was still running at the time limit");
  }

  void fail(std::size_t entry, const std::string& message) {
    if (result_.failure.empty())
      result_.failure = transcript_.name + ':' + std::to_string(entry + 1) + ": " + message;
  }

  const Transcript& transcript_;
  const Stage& stage_;
  std::vector<Step>::const_iterator next_;
  std::string_view typing_;  ///< What is left of the step that was last taken.
  bool typing_slowly_ = false;
  Pace pace_;
  Ticks wait_ends_{};
  bool break_due_ = false;
  bool input_ended_ = false;
  Replay result_;
};

/// Whether a line is only a remark, data or a function, which do their work without being reached.
bool is_inert(std::string_view line) {
  std::string code;
  bool quoted = false;
  for (const char c : trim_front(line, " \t0123456789:")) {
    quoted ^= c == '"';
    if (!quoted && c != ' ') code += to_upper(c);
  }
  for (std::string_view rest = code; !rest.empty() && !rest.starts_with("REM") && !rest.starts_with('\'');) {
    if (!rest.starts_with("DATA") && !rest.starts_with("DEFFN")) return false;
    rest = trim_front(rest.substr(std::min(rest.find(':'), rest.size())), ":");
  }
  return true;
}

/// Fills in a Trace.
class Tracer {
 public:
  Tracer(Sitting& sitting, const Dialogue& dialogue, Trace& trace)
      : sitting_(sitting), dialogue_(dialogue), trace_(trace) {
    sitting.basic().processor().observe([this](vm::Position position) { arrive(position); });
  }

  void finish() {
    blame();
    cover(std::nullopt);
  }

 private:
  void arrive(vm::Position position) {
    if (trace_.offset) {
      // The Spectrum keeps text back, which would put it down to a later line.
      if (auto* runtime = dynamic_cast<sinclair::Runtime*>(&sitting_.basic().processor())) {
        runtime->machine.transcript.flush();
      }
      if (dialogue_.output.size() > *trace_.offset) blame();
    }
    running_ = position.line;
    if (!reached_.contains(position.line) && seen_.insert(position.key()).second) cover(position.line);
  }

  void blame() {
    if (!std::exchange(trace_.offset, std::nullopt)) return;
    for (NumberedLine& line : sitting_.basic().listing()) {
      if (line.number == running_) trace_.printer = std::move(line);
    }
  }

  /// Asks for the listing afresh, since CHAIN or an edit may have given the number to another line.
  void cover(std::optional<unsigned> number) {
    for (const NumberedLine& line : sitting_.basic().listing()) {
      const bool reached = line.number == number;
      if (line.source.file.empty() || (!reached && listed_)) continue;
      if (reached) reached_.insert(line.number);
      if (is_inert(line.source.text)) continue;
      trace_.coverage[line.source.file][line.source.row] = {line.source.text, reached};
    }
    listed_ = true;
  }

  Sitting& sitting_;
  const Dialogue& dialogue_;
  Trace& trace_;
  std::optional<unsigned> running_;
  bool listed_ = false;
  std::unordered_set<unsigned> reached_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

Replay replay(const Transcript& transcript, const Stage& stage, Trace* trace) {
  Setup setup = transcript.setup;
  setup.folder = stage.folder;
  setup.rules = {.has_consent = true};
  Player player(transcript, stage);
  Sitting sitting(setup, player);
  player.screenshot = [&] { return sitting.basic().screenshot(".txt"); };
  std::optional<Tracer> tracer;
  if (trace != nullptr) tracer.emplace(sitting, player.dialogue, *trace);
  const Outcome outcome = sitting.play();
  if (tracer) tracer->finish();
  return std::move(player).finish(outcome.kind);
}

}  // namespace typein::transcripts
