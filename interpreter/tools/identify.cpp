#include "tools/identify.hpp"

#include "dialect/foreign.hpp"
#include "host/quiet_console.hpp"
#include "import/machine_code.hpp"
#include "tools/program_file.hpp"

namespace typein {

namespace {

Identity identify_unpacked(const InputFile& file, const std::string& dialect) {
  if (const std::optional<std::string> what = foreign_format(file.bytes)) throw ForeignFile(file.name, *what);
  tape_of(file);  // It throws for damage.
  if (holds_only_code(file)) return {nullptr, "machine code", "it is for --load"};
  const std::string text = file.is_page ? "html" : "text";
  QuietConsole console;
  const std::unique_ptr<Storage> storage = open_storage(console);
  try {
    const Reading reading = read_program(file, dialect, {console, *storage}, Prose::Detect);
    if (!reading.listing)
      return {reading.dialect, std::string(reading.dialect->format(file.name, file.bytes)), reading.reason};
    if (const std::optional<std::string> why = reading.listing->why_no_program())
      return {nullptr, text, *why};
    return {reading.dialect, text, reading.reason};
  } catch (const NoDialectFits& dispute) {
    return {nullptr, text, dispute.advice()};
  }
}

}  // namespace

Identity identify_file(const Setup& request, Console& console) {
  try {
    const Setup setup = opened(request, console);
    Identity identity = identify_unpacked(*setup.file, setup.dialect);
    for (const std::string_view container : setup.file->containers)
      identity.format.append(identity.format.empty() ? "" : " in ").append(container);
    return identity;
  } catch (const ForeignFile& foreign) {
    return {nullptr, foreign.kind, "typein cannot read it"};
  }
}

}  // namespace typein
