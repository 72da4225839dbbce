#include "tools/identify.hpp"

#include "dialect/foreign.hpp"
#include "host/files.hpp"
#include "host/quiet_console.hpp"
#include "import/machine_code.hpp"

namespace typein {

Identity identify_file(const Setup& setup) {
  const std::string& name = setup.program;
  const std::string bytes = read_file(name);
  if (const std::optional<std::string> what = foreign_format(bytes))
    return {nullptr, *what, "typein cannot read it"};
  if (holds_only_code(name, setup.encoding)) return {nullptr, "machine code", "it is for --load"};
  QuietConsole console;
  const std::unique_ptr<Storage> storage = open_storage(console);
  try {
    const Reading reading =
        read_program({name, bytes, setup.encoding}, setup.dialect, {console, *storage}, Prose::Detect);
    if (!reading.listing)
      return {reading.dialect, std::string(reading.dialect->format(name, bytes)), reading.reason};
    if (reading.listing->lines.empty() && reading.listing->has_text)
      return {nullptr, "text", "no line in it starts with a line number and parses"};
    return {reading.dialect, "text", reading.reason};
  } catch (const NoDialectFits& dispute) {
    return {nullptr, "text", dispute.advice()};
  }
}

}  // namespace typein
