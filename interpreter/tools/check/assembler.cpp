// An assembler listing says everything twice, so a slip shows as a disagreement between its columns.
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <map>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "import/assembler_listing.hpp"
#include "import/assembler_source.hpp"
#include "import/mnemonics.hpp"
#include "tools/check/check_file.hpp"
#include "tools/check/findings.hpp"
#include "z80/disassembler.hpp"

namespace typein {
namespace {

using boost::algorithm::hex;
using Row = PrintedRow;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_register(std::string_view operand) {
  return is_among(operand,
                  {"A", "B", "C", "D", "E", "H", "L", "I", "R", "AF", "BC", "DE", "HL", "SP", "IX", "IY"});
}

/// Such as IX+5, or IX alone.
bool is_indexed(std::string_view operand) {
  return is_among(operand.substr(0, 3), {"IX", "IX+", "IX-", "IY", "IY+", "IY-"});
}

class ListingCheck {
 public:
  ListingCheck(const std::string& name, const AssemblerListing& listing)
      : name_(name), listing_(listing), rows_(listing.rows) {}

  std::vector<Diagnostic> run() {
    define_labels();
    std::vector<Address> printed(rows_.size());
    std::ranges::transform(rows_, printed.begin(), &Row::address);
    // An assembler's own addresses have been followed in reading them.
    const std::vector<std::optional<Address>> expected =
        listing_.is_generated ? std::vector<std::optional<Address>>(rows_.size()) : follow_addresses();
    define_labels();
    for (const auto& [label, address] : labels_) labels_by_address_.emplace(address, label);

    check::Findings findings;
    bool after_bad_hex = false;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      const Row& row = rows_[index];
      const std::string address = listing_.spell(printed[index]);
      if (const auto& misprint = row.misprint)
        findings.add(misprint->cause + (misprint->meant.empty() ? "" : "; try `" + misprint->meant + '`'),
                     *misprint->source, misprint->column);
      const SourceLine line{name_, static_cast<int>(row.line),
                            fmt::format("{} {:8} {:6} {}", address, hex(row.bytes), row.label, row.mnemonic)};
      // Hex of the wrong length has already explained the address that follows it.
      if (expected[index] && !after_bad_hex)
        findings.add(fmt::format("the address is {}, but the lines above lead to {}", address,
                                 listing_.spell(*expected[index])),
                     line, 0);
      const std::optional<std::string> dispute = disagreement(row);
      after_bad_hex = dispute.has_value();
      if (dispute)
        findings.add(fmt::format("at {} {}", address, *dispute), line,
                     line.text.size() - row.mnemonic.size());
    }
    return std::move(findings).in_order();
  }

 private:
  /// An assembler has scopes, and symbols that are set again, so a name that comes twice may mean either.
  void define_unique_labels() {
    std::map<std::string, int> counts;
    for (const Row& row : rows_) ++counts[upper_case(row.label)];
    for (const Row& row : rows_) {
      const std::string label = upper_case(row.label);
      if (!label.empty() && is_letter(label[0]) && counts[label] == 1) labels_[label] = row.address;
    }
  }

  void define_labels() {
    if (listing_.is_generated) return define_unique_labels();
    for (const Row& row : rows_) {
      if (!row.label.empty()) labels_[upper_case(row.label)] = row.address;
    }
    for (const Row& row : rows_) {
      const Instruction instruction(row.mnemonic);
      if (instruction.defines_label() && !row.label.empty())
        labels_[upper_case(row.label)] = sole_operand(instruction, row).value_or(row.address);
    }
  }

  std::optional<unsigned> term(std::string_view text, Address here) const {
    if (text.empty()) return 0;
    if (text == "$") return here;
    if (text.size() == 3 && is_quoted(text)) return static_cast<std::uint8_t>(text[1]);
    const auto label = labels_.find(text);
    return label == labels_.end() ? number_value(text) : label->second;
  }

  /// Sums and differences. Assemblers do not agree on the order of other operators, so they give nothing.
  std::optional<Address> evaluate(std::string_view text, Address here) const {
    Address total = 0;
    for (bool negative = false;;) {
      const std::size_t sign = text.find_first_of("+-", is_quoted(text.substr(0, 3)) ? 3 : 0);
      const std::optional<unsigned> value = term(text.substr(0, sign), here);
      if (!value) return std::nullopt;
      total += negative ? -*value : *value;
      if (sign == std::string_view::npos) return total;
      negative = text[sign] == '-';
      text.remove_prefix(sign + 1);
    }
  }

  std::optional<Address> sole_operand(const Instruction& instruction, const Row& row) const {
    if (instruction.operands.empty()) return std::nullopt;
    const std::string& operand = instruction.operands[0];
    return is_bare_hex(operand, row.address) && !instruction.reserves() ? row.address
                                                                        : evaluate(operand, row.address);
  }

  /// Where the addresses are hex, other numbers may be too, with nothing to mark them.
  bool is_bare_hex(std::string_view text, Address value) const {
    return listing_.is_hexadecimal && number_in<Address>(text, 16) == value;
  }

  /// Where the row after this one belongs, if this one is at `address`.
  std::optional<Address> address_after(const Row& row, Address address) const {
    const Instruction instruction(row.mnemonic);
    if (instruction.operation == "ORG") return sole_operand(instruction, row);
    if (row.bytes.empty() && instruction.item_size() > 0) return std::nullopt;
    if (!instruction.reserves()) return address + row.bytes.size();
    const std::optional<Address> size = sole_operand(instruction, row);
    return size ? std::optional<Address>(address + *size) : std::nullopt;
  }

  /// For each row that is out of place, where it belongs. One whose neighbours agree on that is moved there.
  std::vector<std::optional<Address>> follow_addresses() {
    const auto has_place = [](const Row& row) {
      const Instruction instruction(row.mnemonic);
      return !instruction.defines_label() && !is_among(instruction.operation, {"ORG", "ENT", "END"});
    };
    std::vector<std::optional<Address>> expected(rows_.size());
    std::optional<Address> next;
    for (auto row = rows_.begin(); row != rows_.end(); ++row) {
      if (!row->is_legible) {
        next.reset();
        continue;
      }
      if (has_place(*row) && next && *next != row->address) {
        expected[row - rows_.begin()] = next;
        const auto below = std::find_if(row + 1, rows_.end(), has_place);
        if (below != rows_.end() && address_after(*row, *next) == below->address) row->address = *next;
      }
      if (has_place(*row) || Instruction(row->mnemonic).operation == "ORG")
        next = address_after(*row, row->address);
    }
    return expected;
  }

  std::optional<std::string> label_at(Address address) const {
    const auto label = labels_by_address_.find(address);
    return label == labels_by_address_.end() ? std::nullopt : std::optional<std::string>(label->second);
  }

  /// A name that the listing does not define may stand for anything that has no other name in it.
  bool has_value(std::string_view text, Address value, bool is_byte, Address here) const {
    if (text.size() > 1 && is_bare_hex(text, value)) return true;
    if (is_register(text)) return false;
    if (const std::optional<Address> written = evaluate(text, here))
      return *written == value || (is_byte && *written == (value | 0xFF00));
    return is_byte || listing_.is_generated || text.find_first_of("*/&") != std::string_view::npos ||
           !label_at(value);
  }

  bool operands_agree(std::string_view written, std::string_view decoded, Address here) const {
    if (written == decoded) return true;
    if (written.starts_with('(') != decoded.starts_with('(')) return false;
    if (decoded.starts_with('(')) {
      written = trim_back(written.substr(1), ")");
      decoded = trim_back(decoded.substr(1), ")");
    }
    if (is_indexed(written) != is_indexed(decoded)) return false;
    if (is_indexed(decoded)) {
      if (!written.starts_with(decoded.substr(0, 2))) return false;
      const std::optional<Address> offset = evaluate(written.substr(2), here);
      const std::uint8_t actual = evaluate(decoded.substr(2), here).value_or(0);
      return !offset || (*offset & 0xFF) == actual || is_bare_hex(trim_front(written.substr(2), "+"), actual);
    }
    const std::optional<unsigned> value = number_value(decoded);
    return value && has_value(written, *value, decoded.size() <= 3, here);
  }

  bool data_agrees(const Instruction& data, const Row& row) const {
    const std::size_t size = data.item_size();
    std::string_view bytes = row.bytes;
    for (const std::string_view item : data.operands) {
      if (is_quoted(item) && size == 1) {
        if (!bytes.starts_with(item.substr(1, item.size() - 2))) return false;
        bytes.remove_prefix(item.size() - 2);
        continue;
      }
      if (bytes.size() < size) return false;
      const auto byte = [&](std::size_t at) { return at < size ? static_cast<std::uint8_t>(bytes[at]) : 0; };
      if (!has_value(item, byte(0) | byte(1) << 8, size == 1, row.address)) return false;
      bytes.remove_prefix(size);
    }
    return bytes.empty();
  }

  /// Whether every assembler would read it alike. Each has its own escapes, octal numbers and local labels.
  bool is_plain(const Instruction& written) const {
    const auto is_plain_operand = [&](std::string_view operand) {
      const std::string_view value = trim(operand, "()");
      if (is_register(value) || is_among(value, {"NZ", "Z", "NC", "PO", "PE", "P", "M"})) return true;
      if (is_indexed(value)) return number_value(trim_front(value.substr(2), "+-")).has_value();
      if (value.starts_with('0') && value.size() > 1)
        return value[1] == 'X' || value.ends_with('H') || value.size() == 4;
      return labels_.contains(value) || (number_value(value) && !value.ends_with('B'));
    };
    return listing_.has_zilog_syntax && is_mnemonic(written.operation) &&
           std::ranges::all_of(written.operands, is_plain_operand);
  }

  /// Such as JP HL, or SUB B,C for two subtractions.
  static bool is_shorthand(const Instruction& written, const Instruction& decoded) {
    return written.operation == decoded.operation &&
           (written.operands.size() != decoded.operands.size() ||
            (is_among(written.operation, {"JP", "EX", "IN", "OUT"}) &&
             is_register(trim(written.operands.back(), "()"))));
  }

  std::optional<std::string> disagreement(const Row& row) const {
    const Instruction written(row.mnemonic);
    if (row.bytes.empty() || row.mnemonic.empty() || written.reserves()) return std::nullopt;
    if (listing_.is_generated && !is_plain(written)) return std::nullopt;
    if (written.item_size() > 0) {
      if (data_agrees(written, row)) return std::nullopt;
      return fmt::format("the hex {} is not the data that is written", hex(row.bytes));
    }

    const auto read = [&](Address address) -> std::uint8_t {
      const Address offset = address - row.address;
      return offset < row.bytes.size() ? row.bytes[offset] : 0;
    };
    const z80::Disassembly plain = z80::disassemble(read, row.address);
    // Some assemblers make several instructions of one, such as LD DE,HL.
    if (listing_.is_generated && plain.length < std::ssize(row.bytes)) return std::nullopt;
    if (static_cast<std::size_t>(plain.length) != row.bytes.size()) {
      return fmt::format("the hex has {} bytes, but starts an instruction of {}", row.bytes.size(),
                         plain.length);
    }
    // An unusual encoding has its meaning in a comment.
    const Instruction decoded(trim_front(std::string_view(plain.text).substr(plain.text.find(';') + 1)));
    const auto agree = [&](std::string_view text, std::string_view code) {
      return operands_agree(text, code, row.address);
    };
    if (written.operation == decoded.operation &&
        std::ranges::equal(written.operands, decoded.operands, agree))
      return std::nullopt;
    if (listing_.is_generated && is_shorthand(written, decoded)) return std::nullopt;
    const z80::Disassembly named =
        z80::disassemble(read, row.address, [&](Address at) { return label_at(at); });
    return fmt::format("the hex {} is `{}`, but the text says `{}`", hex(row.bytes), upper_case(named.text),
                       written.text());
  }

  FileName name_;
  const AssemblerListing& listing_;
  std::vector<Row> rows_;
  std::map<std::string, Address, std::less<>> labels_;
  /// The first at each, in the order of the alphabet.
  std::map<Address, std::string_view> labels_by_address_;
};

}  // namespace

std::vector<Diagnostic> check_assembler_listing(const std::string& name, std::span<const SourceLine> rows,
                                                Console& console) {
  const AssemblerListing listing = proofread_listing(name, rows);
  std::vector<Diagnostic> findings = ListingCheck(name, listing).run();
  if (const std::optional<AssemblerListing::Lack>& lack = listing.lack) {
    console.note(visible(fmt::format("{}:{}: note: it cannot be loaded: {}", name, lack->line, lack->cause)));
  } else if (findings.empty()) {
    // Rows that agree with each other may still overlap, or run past the end of memory.
    code_of(name, listing);
  }
  return findings;
}

}  // namespace typein
