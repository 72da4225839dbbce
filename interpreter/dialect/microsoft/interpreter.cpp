// The prompt, and what happens between a run's end or error and the next prompt.
#include "dialect/microsoft/interpreter.hpp"

#include "base/text.hpp"
#include "dialect/inspector.hpp"
#include "dialect/microsoft/compiler.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "formats/screenshot.hpp"
#include "machine/video_terminal/video_terminal.hpp"

namespace typein::microsoft {
namespace {

using Kind = Outcome::Kind;

bool has_high_number(std::string_view line) {
  std::size_t end = 0;
  take_line_number(line, end);
  return end < line.size() && is_digit(line[end]);
}

class MicrosoftInterpreter final : public Interpreter {
 public:
  MicrosoftInterpreter(const Profile& profile, const Environment& environment)
      : basic_(profile, environment) {}

  Outcome load_saved(const std::string& name, std::string_view bytes) override {
    return change_program(std::nullopt, [&] { basic_.computer->load({name, std::string(bytes)}); });
  }

  Outcome add_lines(std::span<const SourceLine> lines) override {
    for (const SourceLine& line : lines) {
      Outcome outcome = change_program(line, [&] { enter_file_line(basic_, line.text); });
      if (outcome.kind != Kind::Ended) return outcome;
      basic_.sources[basic_.current_line] = line;
    }
    return {};
  }

  bool parses(std::string_view line) override {
    const std::optional<TokenisedLine> tokenised = try_tokenise(line, basic_.lexicon);
    return tokenised && microsoft::parses(tokenised->tokens, basic_.profile);
  }

  void fit_rom(const std::string& name, std::string_view bytes) override {
    basic_.computer->fit_rom(name, bytes);
  }

  void choose_terminal(std::string_view name) override { terminal()->choose(name); }

  void place(Address address, std::string_view bytes) override {
    basic_.variables.flush();
    for (const char byte : bytes) basic_.memory.write(address++, byte);
    basic_.absorb_writes();
  }

  Outcome run() override {
    basic_.clear();
    return execute(basic_.program.start());
  }

  std::string read_command() override {
    leave_terminal_screen();
    basic_.computer->on_prompt();
    for (;;) {
      PromptRequest& prompt = basic_.prompt;
      number_end_ = std::string_view::npos;
      if (std::exchange(prompt.says_ok, false)) {
        if (basic_.wording.always_starts_line && std::exchange(needs_gap_, false)) basic_.screen.new_line();
        basic_.screen.write_line(basic_.wording.ready);
      }
      std::optional<std::string> line;
      if (prompt.edit_line) {
        line = read_edited(*std::exchange(prompt.edit_line, std::nullopt));
      } else {
        line = prompt.numbering ? read_numbered(*prompt.numbering) : read_plain();
      }
      if (line) return *line;
    }
  }

  Outcome enter(std::string_view line) override {
    const std::size_t number_end = std::exchange(number_end_, std::string_view::npos);
    if (line_number_of(line)) {
      return change_program(std::nullopt, [&] {
        if (typed_length(trim_back(line), basic_.profile) > longest_line + number_width)
          throw BasicError{Fault::LineTooLong};
        if (basic_.profile.habits.refuses_high_numbers && has_high_number(line.substr(0, number_end)))
          throw BasicError{Fault::Syntax};
        enter_line(basic_, line, number_end);
        basic_.edited = true;
      });
    }
    if (trim_front(line, " \t\n").empty()) return {};
    try {
      const TokenisedLine command = tokenise(line, basic_, basic_.lexicon);
      basic_.typed_command = command.tokens + std::string(3, '\0');
      basic_.memory.set_text(basic_.layout.workspace.direct_line, basic_.typed_command);
    } catch (const BasicError& error) {
      return report(error, direct_mode);
    }
    basic_.invalidate();
    return execute(basic_.program.position_at(basic_.layout.workspace.direct_line - 1, direct_mode));
  }

  std::vector<NumberedLine> listing() override {
    std::vector<NumberedLine> lines;
    for (const Program::Line& line : basic_.program.lines()) lines.push_back({line.number, source_of(line)});
    return lines;
  }

  std::string saved_program(std::string_view /*name*/, std::optional<unsigned> /*start_line*/) override {
    const bool is_protected = basic_.is_protected();
    basic_.set_protected(false);
    std::string bytes = basic_.computer->save();
    basic_.set_protected(is_protected);
    return bytes;
  }

  Outcome restore_program(std::string_view bytes) override {
    Outcome outcome = load_saved("", bytes);
    basic_.edited = true;
    return outcome;
  }

  void set_line_numbers(std::span<const unsigned> numbers) override {
    for (std::size_t at = 0; const Program::Line& line : basic_.program.lines())
      basic_.memory.set_word(line.address + 2, numbers[at++]);
    basic_.program.reindex();
    basic_.sources.clear();
    basic_.edited = true;
    basic_.clear();
    basic_.invalidate();
  }

  bool has_live_keyboard() const override { return basic_.environment.console.keyboard().live(); }
  bool has_unsaved_edits() const override { return basic_.edited; }
  std::unique_ptr<debugger::Inspector> inspector() override { return inspect(basic_); }

  void switch_off() override {
    if (const std::optional<BasicError> error = close_files()) {
      throw FileError("cannot close a data file: " +
                      std::string(basic_.wording.text(basic_.wording.number(*error))));
    }
    basic_.printer.finish_line();
    basic_.teletype.flush();
  }

  void salvage_files() const noexcept override {
    basic_.files.salvage();
    basic_.computer->salvage_files();
  }

  const FrameSource* screen() const override {
    if (terminal() != nullptr) return &terminal()->screen();
    return basic_.computer->picture();
  }
  std::string_view codes_of_key(std::string_view key) const override {
    return terminal() != nullptr ? terminal()->sent_for(key) : key;
  }
  std::string text_of_key(std::string_view key) const override { return basic_.editor.text_of_key(key); }
  // The prompt is owed from the start of a command to its end.
  bool asks_for_answer() const override { return basic_.prompt.says_ok; }

  bool counts_idly() override {
    constexpr int line_header_size = 5;
    const StackFrame& loop = basic_.stack.top();
    if (loop.kind != StackFrame::Kind::For || loop.code != basic_.current) return false;
    for (unsigned at = loop.resume.address; at < Memory::size;) {
      const std::uint8_t byte = basic_.memory[at];
      if (byte != 0 && byte != ' ' && byte != ':') return basic_.lexicon.tokens[byte] == token::Next;
      at += byte == 0 ? line_header_size : 1;
    }
    return false;
  }

  std::string screenshot(std::string_view extension) const override {
    if (terminal() != nullptr && !terminal()->has_drawn() && basic_.environment.watching != Watching::Always)
      throw FileError("the program has only printed lines");
    const Frame frame = screen()->frame();
    if (const auto file = write_screenshot(frame, extension)) return *file;
    throw FileError(std::string("this dialect's screenshot must be a .txt") +
                    (frame.pixels ? " or .png" : "") + " file");
  }

 private:
  /// AUTO and EDIT put a number before a line that may be as long as any.
  static constexpr std::size_t number_width = 6;

  VideoTerminal* terminal() const { return basic_.computer->terminal(); }

  void leave_terminal_screen() {
    if (terminal() == nullptr) return;
    const bool was_used = terminal()->screen().used_as_screen();
    terminal()->forget_use();
    basic_.screen.answer_stays_on_line = false;
    // The console takes its last picture when it is next written to, and the prompt is not to be in that.
    if (was_used) basic_.environment.console.write({});
  }

  /// Gives the first failure. A file that fails is closed all the same, and the rest still get their turn.
  std::optional<BasicError> close_files() {
    try {
      basic_.close_files();
      return std::nullopt;
    } catch (const BasicError& error) {
      close_files();
      return error;
    }
  }

  std::optional<std::string> read_plain() {
    // A pipe gets no first prompt.
    if (std::exchange(has_prompted_, true) || basic_.environment.console.keyboard().live())
      basic_.screen.write(basic_.wording.prompt);
    std::optional<std::string> line = basic_.editor.read_line();
    if (line && types_capitals(*line)) return upper_case(*line);
    return line;
  }

  /// The machines with screens of their own type capitals. A dot command or a path is meant for the host.
  bool types_capitals(std::string_view line) const {
    const std::string code = bare_code(line);
    const bool names_file = !line_number_of(line) && (code.find("LOAD") != std::string::npos ||
                                                      code.find("SAVE") != std::string::npos);
    return basic_.environment.console.keyboard().live() && terminal() == nullptr &&
           !basic_.screen.has_lower_case && !names_file && !trim_front(line).starts_with('.');
  }

  std::optional<std::string> read_edited(std::uint16_t number) {
    const Program::Line* line = basic_.program.find(number);
    if (line == nullptr) return std::nullopt;
    if (basic_.is_protected()) {
      report({Fault::InvalidArgument}, number);
      return std::nullopt;
    }
    const std::string label = std::to_string(number) + ' ';
    const std::optional<std::string> text =
        basic_.editor.edit(label, detokenise(basic_.program.listed_tokens(*line), basic_.lexicon));
    if (text) return with_number(number, *text);
    basic_.screen.finish_line();
    basic_.prompt.says_ok = true;
    return std::nullopt;
  }

  std::optional<std::string> read_numbered(PromptRequest::Numbering numbering) {
    basic_.screen.write(std::to_string(numbering.next) +
                        (basic_.program.find(numbering.next) != nullptr ? '*' : ' '));
    const std::optional<std::string> text = basic_.editor.read_line();
    basic_.prompt.numbering->next += numbering.step;
    if (!text || basic_.prompt.numbering->next >= highest_line_number) basic_.prompt.numbering.reset();
    basic_.prompt.says_ok = !text;
    return text && !text->empty() ? std::optional(with_number(numbering.next, *text)) : std::nullopt;
  }

  std::string with_number(unsigned number, const std::string& text) {
    const std::string digits = std::to_string(number);
    number_end_ = digits.size();
    return digits + ' ' + text;
  }

  template <class Change>
  Outcome change_program(const std::optional<SourceLine>& source, Change change) {
    try {
      change();
      basic_.clear();
      return {};
    } catch (const BasicError& error) {
      Outcome outcome = report(error, take_blame(direct_mode).line);
      outcome.diagnostic->line = source;
      if (source && error.fault == Fault::DirectStatementInFile) {
        outcome.diagnostic->message += ": this line has no number, and does not continue the one above";
      }
      return outcome;
    }
  }

  Outcome execute(Position start) {
    basic_.prompt.says_ok = true;
    for (bool trapped = false;; trapped = true) {
      try {
        // Otherwise the clock would stand still in a loop that leads through the handler.
        if (trapped) basic_.settle_time();
        basic_.run(start);
        needs_gap_ = basic_.screen.column == 0;
        finish_output();
        return {};
      } catch (const Halt& halt) {
        basic_.reset_channels();
        Outcome outcome{Outcome::kind_of(halt.cause)};
        outcome.missing_code = halt.missing_code;
        if (outcome.kind == Kind::Failed || basic_.environment.console.keyboard().live()) finish_output();
        if (!halt.message.empty())
          outcome.diagnostic = locate(halt.message, {basic_.current->statement.line, basic_.current->mark});
        return outcome;
      } catch (const BasicError& error) {
        if (error.fault == Fault::Stop || error.fault == Fault::Break || error.fault == Fault::BreakRepeat)
          return report_break(error.fault);
        if (!trap(error)) return report(error, basic_.trapping.line, basic_.trapping.mark);
        start = *basic_.trapping.handler;
      }
    }
  }

  Blame take_blame(std::uint16_t usual_line) {
    return std::exchange(basic_.trapping.blame, std::nullopt)
        .value_or(Blame{usual_line, basic_.current->mark});
  }

  /// Notes an error for ERR, ERL, RESUME and CONT. Gives whether the program's handler takes it.
  bool trap(BasicError error) {
    Trapping& trapping = basic_.trapping;
    trapping.number = basic_.wording.number(error);
    trapping.statement = basic_.whole_statement();
    const Blame blame = take_blame(trapping.statement.line);
    trapping.line = blame.line;
    trapping.mark = blame.mark;
    if (trapping.line != direct_mode) {
      basic_.current_line = trapping.line;
      basic_.continuation = trapping.statement;
    }
    // After RESUME, the rest of the line passes for the one that was blamed.
    if (trapping.statement.line != direct_mode) trapping.statement.line = trapping.line;
    if (error.fault == Fault::OutOfMemory && basic_.profile.habits.out_of_memory_unwinds)
      basic_.stack.clear();
    basic_.reset_channels();
    trapping.in_handler = trapping.handler && !trapping.in_handler;
    if (trapping.in_handler) basic_.refused_row.reset();
    return trapping.in_handler;
  }

  void finish_output() {
    basic_.reset_channels();
    basic_.printer.finish_line();
    basic_.screen.finish_line();
  }

  void print_message(std::string_view message, std::uint16_t line) {
    if (basic_.wording.always_starts_line) basic_.screen.new_line();
    finish_output();
    needs_gap_ = false;
    basic_.screen.write(message);
    if (line != direct_mode) basic_.screen.write(std::string(basic_.wording.in) + std::to_string(line));
    basic_.screen.finish_line();
    basic_.prompt.says_ok = true;
  }

  Outcome report_break(Fault fault) {
    if (fault != Fault::Stop && !basic_.in_direct_mode()) basic_.continuation = basic_.current->statement;
    if (fault == Fault::BreakRepeat) {
      finish_output();
    } else {
      print_message(basic_.wording.stopped, basic_.current->statement.line);
    }
    return {fault == Fault::Stop ? Kind::Ended : Kind::Interrupted};
  }

  Outcome report(BasicError error, std::uint16_t line, Address mark = 0) {
    const std::uint8_t number = basic_.wording.number(error);
    const Wording& wording = basic_.wording;
    const std::string message =
        std::string(wording.before_error).append(wording.text(number)).append(wording.after_error);
    basic_.computer->on_error();
    print_message(message, line);
    basic_.trapping.number = number;
    basic_.trapping.line = line;
    if (wording.edits_syntax_errors && number == wording.number({Fault::Syntax})) {
      basic_.trapping.number = 0;
      if (line != direct_mode) basic_.prompt.edit_line = line;
    }
    std::optional<SourceLine> row = std::exchange(basic_.refused_row, std::nullopt);
    return {Kind::Failed, row ? Diagnostic{message, std::move(row)} : locate(message, {line, mark})};
  }

  /// The line may have been changed or replaced since it came from its file.
  SourceLine source_of(const Program::Line& line) const {
    SourceLine listed{"", line.number, basic_.program.text(line)};
    const auto known = basic_.sources.find(line.number);
    if (known == basic_.sources.end()) return listed;
    const Cursor tokens = basic_.program.tokens(line);
    const std::optional<TokenisedLine> read = try_tokenise(known->second.text, basic_.lexicon);
    const bool same =
        known->second.text == listed.text ||
        (read && read->tokens == Node{nullptr, tokens, basic_.lexicon.end_of_line(tokens)}.text());
    return same ? known->second : listed;
  }

  Diagnostic locate(std::string message, Blame blame) const {
    const Program::Line* line = basic_.program.find(blame.line);
    if (line == nullptr || basic_.is_protected()) return {std::move(message)};
    Diagnostic diagnostic{std::move(message), source_of(*line)};
    const std::optional<TokenisedLine> read = try_tokenise(diagnostic.line->text, basic_.lexicon);
    const Cursor tokens = basic_.program.tokens(*line);
    const std::ptrdiff_t offset = basic_.memory.at(blame.mark) - tokens;
    if (read && offset >= 0 && offset <= basic_.lexicon.end_of_line(tokens) - tokens) {
      diagnostic.column =
          offset < std::ssize(read->columns) ? read->columns[offset] : diagnostic.line->text.size();
    }
    return diagnostic;
  }

  Runtime basic_;
  bool has_prompted_ = false;
  bool needs_gap_ = false;                           ///< The run ended at the left edge.
  std::size_t number_end_ = std::string_view::npos;  ///< In the line that AUTO or EDIT has just given.
};

}  // namespace

std::unique_ptr<Interpreter> switch_on(const Profile& profile, const Environment& environment) {
  return std::make_unique<MicrosoftInterpreter>(profile, environment);
}

}  // namespace typein::microsoft
