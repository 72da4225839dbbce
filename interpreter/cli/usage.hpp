#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>

#include "base/visible.hpp"
#include "cli/shipped_programs.hpp"
#include "import/loader.hpp"

namespace typein {

inline void add_program_option(CLI::App& app, Setup& setup) {
  app.add_option("--program", setup.program_number,
                 "Which of those on a tape or a disk, or in an archive; default: 1")
      ->type_name("N")
      ->check(CLI::Range(1, 65535).description(""));
}

inline void add_merge_option(CLI::App& app, Setup& setup) {
  app.add_option("--merge", setup.overlays, "Overlay numbered lines, such as errata; repeatable")
      ->type_name("FILE")
      ->transform(find_errata)
      ->allow_extra_args(false);
}

/// Gives an exit status if it has printed help, or what is wrong with the arguments.
inline std::optional<int> parse_arguments(CLI::App& app, int count, char** arguments) {
  app.failure_message([](const CLI::App* failed, const CLI::Error& error) {
    return visible(CLI::FailureMessage::simple(failed, error), "\n");
  });
  try {
    app.parse(count, arguments);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_usage_status;
  }
}

}  // namespace typein
