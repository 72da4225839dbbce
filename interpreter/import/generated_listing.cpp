// No such listing has every byte. So the addresses are followed, and each step must be accounted for.
#include "import/generated_listing.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/visible.hpp"
#include "formats/code_builder.hpp"
#include "import/assembler_source.hpp"
#include "import/mnemonics.hpp"

namespace typein {
namespace {

constexpr std::string_view block_directives = " DS DEFS BLOCK ALIGN BLKB BLKW BNDRY EVEN ODD ";
constexpr std::string_view origin_directives = " ORG AREA ASEG CSEG DSEG MMU ";
constexpr std::string_view phase_directives = " DISP PHASE TEXTAREA ";
constexpr std::string_view dephase_directives = " ENT DEPHASE UNPHASE ENDT ";
constexpr std::string_view binary_directives = " INCBIN BINARY INSERT INCHOB INCTRD ";
constexpr std::string_view symbol_directives = " EQU DEFL = MACRO STRUCT ";

/// The operation, without the dot that some put before a directive.
std::string directive_in(std::string_view statement) {
  return upper_case(trim_front(first_word(statement), "."));
}

/// Sets the row's label and mnemonic.
void split_source(std::string_view source, Code::Row& row) {
  const std::vector<std::string_view> words = source_words(source);
  if (words.empty()) return;
  const bool is_at_margin = words[0].data() == source.data();
  const std::size_t colon = words[0].find(':');
  source = {words.front().data(), words.back().data() + words.back().size()};
  const bool is_named = words.size() > 1 && is_listed(directive_in(words[1]), symbol_directives);
  if (colon != npos || is_named || (is_at_margin && !is_mnemonic(directive_in(source)))) {
    row.label = words[0].substr(0, std::min(colon, words[0].find('=')));
    source = trim_front(source.substr(row.label.size()), ": \t");
  }
  row.mnemonic = source;
}

/// The strings of a line for z80asm, which has C's commoner escapes.
std::vector<std::string> strings_in(std::string_view source) {
  constexpr std::string_view escapes = "nrat";
  constexpr std::string_view controls = "\n\r\a\t";
  std::vector<std::string> strings;
  for (std::size_t at = 0; (at = source.find_first_of("\"';", at)) != npos && source[at] != ';'; ++at) {
    std::string& text = strings.emplace_back();
    for (const char quote = source[at++]; at < source.size() && source[at] != quote; ++at) {
      if (source[at] != '\\' || ++at == source.size()) {
        text += source.substr(at, 1);
      } else if (const std::size_t digits = std::min(source.substr(at, 3).find_first_not_of("01234567"),
                                                     source.substr(at, 3).size())) {
        text += static_cast<char>(number_in<unsigned>(source.substr(at, digits), 8).value_or(0));
        at += digits - 1;
      } else {
        text += escapes.find(source[at]) != npos ? controls[escapes.find(source[at])] : source[at];
      }
    }
  }
  return strings;
}

class AddressFollower {
 public:
  AddressFollower(std::string_view name, const ListingLayout& layout)
      : name_(name),
        layout_(layout),
        listing_{.is_hexadecimal = true, .is_generated = true, .has_zilog_syntax = layout.has_zilog_syntax} {}

  void add(std::size_t number, const ListedLine& line) {
    if (line.mark == ListedLine::Mark::Error)
      CodeLine{name_, number, {}}.fail("the assembler reported an error: " + visible(line.source));
    if (line.mark == ListedLine::Mark::Relocatable) lacks({number, not_linked});
    PrintedRow row;
    row.line = number;
    row.bytes = with_strings(number, line);
    split_source(line.source, row);
    const std::string directive = directive_in(row.mnemonic);
    if (is_listed(directive, " MACRO ")) macros_.insert(upper_case(row.label));
    // Such a name is no address. An equals sign also places one of sjasmplus's structures elsewhere.
    if (is_listed(directive, symbol_directives) || bare_code(row.mnemonic).find('=') != npos)
      row.label.clear();

    const bool is_placed =
        line.address &&
        (!layout_.shows_operands || !row.bytes.empty() || directive.empty() || directive == "END" ||
         is_listed(directive, block_directives) || macros_.contains(directive));
    if (is_placed) arrive_at(*line.address, row.mnemonic.empty() && row.label.empty() && !row.bytes.empty());
    if (is_placed || !row.bytes.empty()) keep(std::move(row), line);
    follow(number, directive, line);
  }

  AssemblerListing finish() && {
    end_section();
    return std::move(listing_);
  }

 private:
  using Lack = AssemblerListing::Lack;

  static constexpr const char* not_linked =
      "the code has not been linked, so its addresses are not final; load the linker's output";

  /// What the row above allows the next address to be.
  enum class Step : std::uint8_t { Exact, Filled, Reserved, Origin, Phase, Dephase, Unknown };

  static Lack omission(std::size_t line, std::string_view what) {
    return {line, fmt::format("the listing leaves out {}; load the assembler's output instead", what)};
  }

  void lacks(Lack lack) {
    if (!listing_.lack) listing_.lack = std::move(lack);
  }

  void leaves_out(std::size_t line, std::string_view what) { lacks(omission(line, what)); }

  std::string with_strings(std::size_t number, const ListedLine& line) {
    if (line.strings.empty()) return line.bytes;
    const std::vector<std::string> strings = strings_in(line.source);
    if (strings.size() != line.strings.size()) return leaves_out(number, "this row's strings"), line.bytes;
    std::string bytes;
    std::size_t taken = 0;
    for (std::size_t index = 0; index < strings.size(); ++index) {
      bytes.append(line.bytes, taken, line.strings[index] - taken) += strings[index];
      taken = line.strings[index];
    }
    return bytes.append(line.bytes, taken);
  }

  void arrive_at(Address address, bool is_more_bytes) {
    const Address gap = address - next_;
    if (is_more_bytes && gap == 0) return;
    switch (std::exchange(step_, Step::Exact)) {
      case Step::Filled:
        // z80asm shows a byte even for a block that has none.
        address == listing_.rows[block_].address ? listing_.rows[block_].bytes.clear() : fill(gap);
        break;
      case Step::Unknown:
        if (gap != 0) lacks(unknown_);
        break;
      case Step::Exact:
        if (gap != 0)
          leaves_out(last_line_, fmt::format("the bytes from {:04X} up to {:04X}", next_, address));
        break;
      case Step::Reserved: break;
      case Step::Origin:
        // Within a phase, an ORG moves only the address at which the code is to run.
        if (is_phased_) displacement_ -= gap;
        break;
      case Step::Phase: displacement_ -= gap, is_phased_ = true; break;
      case Step::Dephase: displacement_ = 0, is_phased_ = false; break;
    }
    next_ = address;
  }

  /// Continues the block that was listed last.
  void fill(std::size_t count) {
    PrintedRow& block = listing_.rows[block_];
    if (count == 0) return;
    if (block.bytes.find_first_not_of(block.bytes[0]) != npos ||
        Instruction(block.mnemonic).operands.size() > 2)
      return leaves_out(block.line, "the rest of this block");
    if ((filled_ += count) > Memory::size)
      CodeLine{name_, block.line, {}}.fail("its blocks fill more than 64K");
    block.bytes.append(count, block.bytes[0]);
  }

  void keep(PrintedRow row, const ListedLine& line) {
    const bool is_block = is_listed(directive_in(row.mnemonic), block_directives);
    row.address = next_;
    row.displacement = displacement_;
    next_ += row.bytes.size();
    last_line_ = row.line;
    is_abbreviated_ = line.mark == ListedLine::Mark::Repeats;
    if (!row.bytes.empty() && in_area_ && row.address == 0) lacks({row.line, not_linked});
    if (row.mnemonic.empty() && row.label.empty()) {
      if (row.bytes.empty()) return;
      if (!listing_.rows.empty() && continues(listing_.rows.back(), row)) {
        listing_.rows.back().bytes += row.bytes;
        if (is_abbreviated_) step_ = Step::Filled, block_ = listing_.rows.size() - 1;
        return;
      }
    }
    if (is_block || is_abbreviated_) {
      step_ = !row.bytes.empty() ? Step::Filled : is_block ? Step::Reserved : Step::Exact;
      block_ = listing_.rows.size();
    }
    listing_.rows.push_back(std::move(row));
  }

  static bool continues(const PrintedRow& above, const PrintedRow& row) {
    return !above.bytes.empty() && above.address + above.bytes.size() == row.address;
  }

  /// The size of a block, if the source gives it as a number.
  static std::optional<unsigned> size_of(const PrintedRow& block) {
    const Instruction written(block.mnemonic);
    if (written.operands.empty() || directive_in(block.mnemonic) == "ALIGN") return std::nullopt;
    return number_value(written.operands[0]);
  }

  void follow(std::size_t number, const std::string& directive, const ListedLine& line) {
    const bool calls_macro = layout_.shows_operands && line.address && macros_.contains(directive);
    if (line.bytes.empty() && (calls_macro || is_listed(directive, binary_directives))) {
      step_ = Step::Unknown;
      unknown_ = omission(number, "the bytes of this " + (calls_macro ? "macro" : directive));
    }
    if (is_listed(directive, origin_directives)) {
      end_section();
      step_ = Step::Origin;
      in_area_ = directive == "AREA";
    }
    if (is_listed(directive, phase_directives)) step_ = Step::Phase;
    if (is_listed(directive, dephase_directives) && is_phased_) step_ = Step::Dephase;
  }

  /// No address below will tell the size of the last row.
  void end_section() {
    if (step_ == Step::Unknown) lacks(unknown_);
    if (step_ != Step::Filled || !is_abbreviated_) return;
    const PrintedRow& block = listing_.rows[block_];
    const std::optional<unsigned> size = size_of(block);
    if (!size || *size < block.bytes.size()) return leaves_out(block.line, "the size of this block");
    fill(*size - block.bytes.size());
  }

  std::string_view name_;
  const ListingLayout& layout_;
  AssemblerListing listing_;
  std::set<std::string> macros_;
  Step step_ = Step::Origin;
  Address next_ = 0;
  Address displacement_ = 0;
  bool is_abbreviated_ = false;  ///< The last row says that more bytes follow.
  bool is_phased_ = false;
  bool in_area_ = false;   ///< And with no ORG, so that its addresses count from 0 until it is linked.
  std::size_t block_ = 0;  ///< The row that Step::Filled continues.
  Lack unknown_;           ///< If bytes follow Step::Unknown.
  std::size_t filled_ = 0;
  std::size_t last_line_ = 0;
};

}  // namespace

AssemblerListing read_generated_listing(std::string_view name, std::span<const SourceLine> rows,
                                        const ListingLayout& layout) {
  AddressFollower follower(name, layout);
  std::string last_row;  // That the listing must have.
  for (const SourceLine& row : rows) {
    const std::string_view text = trim_back(row.text, "\f");
    if (text == last_row) last_row.clear();
    if (last_row.empty() && !layout.opening.empty() && text.starts_with(layout.opening))
      last_row = fmt::format("{}{}", layout.closing, text.substr(layout.opening.size()));
    if (const std::optional<ListedLine> line = layout.read(text)) follower.add(row.row, *line);
  }
  if (!last_row.empty())
    CodeLine{name, static_cast<std::size_t>(rows.back().row), {}}.fail("the listing is cut short");
  return std::move(follower).finish();
}

}  // namespace typein
