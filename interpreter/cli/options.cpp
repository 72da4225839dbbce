#include "cli/options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include <limits>
#include <map>

#include "cli/shipped_programs.hpp"
#include "cli/usage.hpp"
#include "platform/state_folder.hpp"

namespace typein {
namespace {

double parse_speed(const std::string& text) {
  if (text == "original") return 1;
  if (text == "max") return std::numeric_limits<double>::infinity();
  char* end = nullptr;
  const double factor = std::strtod(text.c_str(), &end);
  if (*end == '\0' && factor >= 0.01 && factor <= 1e6) return factor;
  throw CLI::ValidationError("--speed", "give original, max or a factor from 0.01 to 1000000");
}

}  // namespace

std::variant<Options, int> parse_options(int count, char** arguments) {
  Options options;
  Setup& setup = options.setup;
  std::vector<std::string> dialect_names;
  for (const Dialect& dialect : dialects()) dialect_names.emplace_back(dialect.name);

  CLI::App app("Runs a BASIC listing of the 1980s as it was printed, machine code and all.", "typein");
  app.set_version_flag("--version", "typein " TYPEIN_VERSION);
  app.add_option("FILE", setup.program,
                 "A listing, a saved program, a tape or an archive; without one, the REPL")
      ->type_name("");
  app.add_option("--dialect", setup.dialect,
                 "Default: from the file; " + dialect_names.front() + " in the REPL")
      ->type_name("NAME")
      ->check(CLI::IsMember(dialect_names));
  app.add_option("--encoding", setup.encoding, "Of a text file that is not Unicode")->type_name("NAME");
  add_program_option(app, setup);
  add_merge_option(app, setup);
  app.add_option("--load", setup.code,
                 "Put code in memory first (.lst .hex .bin .tap .asm, or an article); repeatable")
      ->type_name("FILE[@ADDRESS]")
      ->allow_extra_args(false);
  app.add_option("--rom", setup.roms, "Your own image of the machine's ROM; repeatable where it has several")
      ->type_name("FILE")
      ->allow_extra_args(false);
  app.add_option("--terminal", setup.terminal, "The one that the program draws on; default: from its codes")
      ->type_name(fmt::to_string(fmt::join(terminal_names(), "|")))
      ->check(CLI::IsMember(terminal_names()).description(""));
  app.add_option("--screenshot", options.screenshot, "Write the last screen, as .txt, .scr or .png")
      ->type_name("FILE");
  app.add_option("--seed", setup.seed, "What a bare RANDOMIZE takes from the clock, from 0 to 65535")
      ->type_name("N");
  app.add_option_function<std::string>(
         "--speed", [&](const std::string& text) { options.console.speed = parse_speed(text); },
         "Default: the original's where a person would notice, else max")
      ->type_name("original|max|FACTOR");
  const std::map<std::string, Graphics> graphics{
      {"cells", Graphics::Cells}, {"sixel", Graphics::Sixel}, {"kitty", Graphics::Kitty}};
  app.add_option_function<std::string>(
         "--graphics", [&](const std::string& name) { options.console.graphics = graphics.at(name); },
         "How to draw pixels; default: the best that the terminal offers")
      ->type_name("cells|sixel|kitty")
      ->check(CLI::IsMember(graphics).description(""));
  app.add_option("--dir", setup.folder,
                 "Let the program change any file in this folder; default: only its own, in the current one")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""));
  app.add_option("--printer", options.console.printer, "Takes LPRINT, LLIST and COPY")->type_name("FILE");
  app.add_option("--wav", options.console.wav, "Record the sound")->type_name("FILE");
  app.add_option("--timeout", options.console.timeout, "Stop the run after this long")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 1e9).description(""));
  app.add_option("--record", options.record, "Write a transcript that `typein test` replays")
      ->type_name("FILE");
  app.add_flag("-i", setup.stay, "Stay in the REPL afterwards");
  app.add_option("--break", options.breakpoints,
                 "Stop there, in the debugger, as in --break '100 IF I=5'; repeatable")
      ->type_name("LINE|@ADDRESS")
      ->allow_extra_args(false)
      ->excludes("--record");
  app.add_flag("--watch", options.watch, "Run again whenever the program, an overlay or its code is saved")
      ->needs("FILE");
  app.footer([] {
    return "Other commands, each with its own --help:\n"
           "  typein list FILE            Print the program as the machine lists it\n"
           "  typein check FILE           Look for typing mistakes without running it\n"
           "  typein renumber FILE        Print the program with new line numbers\n"
           "  typein identify FILE...     Say which dialect and format each file is in, and why\n"
           "  typein extract FILE         Take the listings out of an article\n"
           "  typein convert IN... OUT    Change between text, tapes and saved programs\n"
           "  typein test PATH...         Replay transcripts and compare what is printed\n"
           "  typein lsp                  Serve an editor, by the Language Server Protocol\n\n"
           "Shipped programs, whose names serve as FILE in any folder:\n" +
           describe_shipped_programs() +
           "\nExit status: 0 ended, 1 BASIC error, 2 bad usage or file, 3 input ran out, 4 time-out, 130 "
           "interrupted.";
  });

  if (const std::optional<int> status = parse_arguments(app, count, arguments)) return *status;
  setup.program = find_program(setup.program);
  setup.rules = {app.count("--dir") > 0,
                 state_folder(),
                 {{"--record", options.record},
                  {"--printer", options.console.printer},
                  {"--wav", options.console.wav},
                  {"--screenshot", options.screenshot}}};
  std::erase_if(setup.rules.outputs, [](const OutputName& output) { return output.path.empty(); });
  return options;
}

}  // namespace typein
