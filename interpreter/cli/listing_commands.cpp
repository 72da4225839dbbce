#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <iostream>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "cli/lsp/transport.hpp"
#include "cli/shipped_programs.hpp"
#include "cli/subcommands.hpp"
#include "cli/usage.hpp"
#include "host/files.hpp"
#include "host/quiet_console.hpp"
#include "tools/check/check_file.hpp"
#include "tools/convert.hpp"
#include "tools/identify.hpp"
#include "tools/list.hpp"
#include "tools/page/page.hpp"
#include "tools/renumber/listing.hpp"

namespace typein {
namespace {

class NotesOnly final : public QuietConsole {
 public:
  void note(std::string_view message) override { std::cerr << visible(message, "\n") << '\n'; }
};

struct Request {
  Setup setup;
  std::vector<std::string> files;
  std::string only;
  Conversion conversion;
  Numbering numbering;
};

/// A file or a pipe gets the very bytes, so that they load back.
void show_listing(const std::string& text) {
  static const bool to_terminal = isatty(STDOUT_FILENO) != 0;
  std::cout << (to_terminal ? visible(text, "\t\n\r") : text);
}

int list(Request& request, Console& console) {
  show_listing(list_program(request.setup, console, Layout::Terminal));
  return 0;
}

int extract(Request& request, Console& console) {
  Extract found = extract_listings(request.setup, console);
  if (request.only == "code") found.program.clear();
  if (request.only == "program") found.assembler.clear();
  if (found.program.empty() && found.assembler.empty()) {
    throw FileError(request.setup.program + ": found no " +
                    (request.only.empty() ? "listing" : request.only) + " in it");
  }
  for (const SourceLine& line : found.program) show_listing(line.text + '\n');
  if (!found.program.empty() && !found.assembler.empty()) std::cout << '\n';
  for (const SourceLine& row : found.assembler) show_listing(row.text + '\n');
  return 0;
}

/// Goes on after a file that cannot be used. `work` gives a status, and this gives the highest.
int for_each_file(Request& request, Console& console,
                  int (*work)(const std::string&, const Setup&, Console&)) {
  int status = 0;
  for (const std::string& file : request.files) {
    try {
      request.setup.program = find_program(file);
      status = std::max(status, work(file, request.setup, console));
    } catch (const FileError& error) {
      console.note(to_text({error.what()}));
      status = bad_usage_status;
    }
  }
  return status;
}

int check(Request& request, Console& console) {
  return for_each_file(request, console, [](const std::string& /*file*/, const Setup& setup, Console& told) {
    const std::vector<Diagnostic> findings = check_file(setup, told);
    for (const Diagnostic& finding : findings) std::cout << to_finding(finding) << '\n';
    return findings.empty() ? 0 : 1;
  });
}

int identify(Request& request, Console& console) {
  return for_each_file(request, console, [](const std::string& file, const Setup& setup, Console& told) {
    const auto [dialect, format, reason] = identify_file(setup, told);
    const std::string name(dialect != nullptr ? dialect->name : "none");
    std::cout << visible(file + ": " + name + ", " + format + "; " + reason) << '\n';
    return dialect != nullptr ? 0 : bad_usage_status;
  });
}

int convert(Request& request, Console& console) {
  Conversion& conversion = request.conversion;
  std::transform(request.files.begin(), request.files.end() - 1, std::back_inserter(conversion.inputs),
                 find_program);
  conversion.output = request.files.back();
  if (is_named_as_page(conversion.output)) conversion.player = read_file(find_player());
  replace_file(conversion.output, typein::convert(conversion, request.setup, console));
  return 0;
}

int renumber(Request& request, Console& console) {
  try {
    show_listing(renumber_file(request.setup, request.numbering, console));
    return 0;
  } catch (const CannotRenumber& refusal) {
    for (const Diagnostic& obstacle : refusal.obstacles) console.note(to_text(obstacle));
    return 1;
  }
}

int serve_editor(Request& request, Console& /*console*/) { return lsp::serve(request.setup.dialect); }

using Command = int (*)(Request&, Console&);

/// Without this, 010 would be taken for octal.
CLI::Validator in_decimal(unsigned lowest) {
  const auto convert = [lowest](std::string& text) {
    const std::optional<unsigned> number = number_in<unsigned>(text);
    if (!number || number < lowest || number > Numbering::largest)
      return fmt::format("{} is not a number from {} to {}", text, lowest, Numbering::largest);
    text = std::to_string(*number);
    return std::string();
  };
  return {convert, ""};
}

/// Adds the command's own options.
Command describe(std::string_view name, CLI::App& app, Request& request) {
  const auto add_files = [&](const char* what) {
    return app.add_option("FILE", request.files, what)->type_name("")->required();
  };
  if (name == "check") {
    app.description(
        "Looks for typing errors in programs and assembler listings. Exits with 1 if it finds any.");
    add_files("A program, an assembler listing or an article");
    return check;
  }
  if (name == "identify") {
    app.description("Prints the dialect and the format of each file, and the reason. Runs nothing.");
    add_files("A listing, an article, a saved program, a tape or an archive");
    return identify;
  }
  if (name == "convert") {
    app.description("Writes programs and code in another format.");
    add_files(
        "The inputs, and last the output: .bas or .txt (text), .tap, .tzx, .p, .p81, .prg, .p00, .t64, "
        ".d64, .cas, .hex, .bin or .html (a page that plays)")
        ->expected(2, -1);
    app.add_flag("--tokenised", request.conversion.tokenised, "Write a .bas in the machine's own format");
    app.add_flag("--force", request.conversion.force, "Replace an existing listing, disk or web page");
    app.add_option("--start", request.conversion.start_line, "Where a program on tape starts itself")
        ->type_name("LINE")
        ->check(CLI::Range(0, 9999).description(""));
    return convert;
  }
  if (name == "lsp") {
    app.description("Serves an editor with the Language Server Protocol, on standard input and output.");
    app.add_flag("--stdio")->description("Changes nothing; some editors add it");
    return serve_editor;
  }
  app.add_option("FILE", request.setup.program)->type_name("")->required();
  if (name == "renumber") {
    app.description("Prints a program with new line numbers. Exits with 1 if that would break it.");
    app.add_option("--start", request.numbering.start, "The first line's number; default: 10")
        ->type_name("N")
        ->transform(in_decimal(0));
    app.add_option("--step", request.numbering.step, "From one line to the next; default: 10")
        ->type_name("N")
        ->transform(in_decimal(1));
    return renumber;
  }
  if (name == "extract") {
    app.description("Prints the listings in an article or a forum post, without the prose.");
    app.add_option("--only", request.only, "For an article that has both")
        ->type_name("")
        ->check(CLI::IsMember({"program", "code"}));
    return extract;
  }
  app.description("Prints any program as text that loads back to the same bytes.");
  return list;
}

}  // namespace

bool is_listing_command(std::string_view name) {
  constexpr std::array<std::string_view, 7> names{"list",     "check",    "extract", "convert",
                                                  "identify", "renumber", "lsp"};
  return std::ranges::count(names, name) != 0;
}

int run_listing_command(int count, char** arguments) {
  Request request;
  CLI::App app("", std::string("typein ") + arguments[0]);
  const Command command = describe(arguments[0], app, request);
  app.add_option("--dialect", request.setup.dialect, "Default: from the file")->type_name("NAME");
  if (command != serve_editor) {
    app.add_option("--encoding", request.setup.encoding, "Of a text file that is not Unicode")
        ->type_name("NAME");
    add_program_option(app, request.setup);
    if (command != identify) add_merge_option(app, request.setup);
  }
  if (const std::optional<int> status = parse_arguments(app, count, arguments)) return *status;
  request.setup.program = find_program(request.setup.program);
  NotesOnly console;
  const int status = command(request, console);
  if (!std::cout.flush() && errno != EPIPE) throw FileError("cannot write to standard output");
  return status;
}

}  // namespace typein
