// An assembler listing says everything twice, so a slip shows as a disagreement between its columns.
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <map>

#include "base/text.hpp"
#include "import/assembler_listing.hpp"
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

/// In capitals and without blanks, except between quotes.
struct Instruction {
  explicit Instruction(std::string_view text)
      : operation(upper_case(text.substr(0, text.find_first_of(" \t")))) {
    text = trim_front(text.substr(operation.size()));
    if (!text.empty()) operands.emplace_back();
    char quote = 0;
    for (const char c : text) {
      std::string& operand = operands.back();
      if (quote != 0) {
        operand += c;
        if (c == quote) quote = 0;
      } else if (c == ',') {
        operands.emplace_back();
      } else if (c != ' ' && c != '\t') {
        if (c == '"' || (c == '\'' && operand != "AF")) quote = c;
        operand += to_upper(c);
      }
    }
    // Assemblers differ on whether the accumulator is named.
    const bool implies_a = is_among(operation, {"ADD", "ADC", "SUB", "SBC", "AND", "XOR", "OR", "CP"});
    if (implies_a && operands.size() == 2 && operands[0] == "A") operands.erase(operands.begin());
    if (operation == "EX" && !operands.empty() && operands.back() == "AF") operands.back() += '\'';
  }

  std::string text() const {
    return operands.empty() ? operation : fmt::format("{} {}", operation, fmt::join(operands, ","));
  }
  bool defines_label() const { return is_among(operation, {"EQU", "DEFL"}); }
  bool reserves() const { return is_among(operation, {"DEFS", "DS"}); }
  /// The size of each item of data, or 0 if it holds none.
  int item_size() const {
    if (is_among(operation, {"DEFW", "DW"})) return 2;
    return is_among(operation, {"DEFB", "DB", "DEFM", "DM"}) ? 1 : 0;
  }

  std::string operation;
  std::vector<std::string> operands;
};

std::optional<unsigned> number_value(std::string_view text) {
  if (text.empty()) return std::nullopt;
  if (text[0] == '$' || text[0] == '#' || text[0] == '&') return number_in<unsigned>(text.substr(1), 16);
  if (text[0] == '%') return number_in<unsigned>(text.substr(1), 2);
  if (!is_digit(text[0])) return std::nullopt;
  if (text.starts_with("0X")) return number_in<unsigned>(text.substr(2), 16);
  if (text.ends_with('H')) return number_in<unsigned>(text.substr(0, text.size() - 1), 16);
  if (text.ends_with('B')) return number_in<unsigned>(text.substr(0, text.size() - 1), 2);
  return number_in<unsigned>(text, 10);
}

bool is_quoted(std::string_view text) {
  return text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.find(text[0], 1) == text.size() - 1;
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
  ListingCheck(const std::string& name, std::span<const SourceLine> sources) : name_(name) {
    rows_.reserve(sources.size());
    bool after_data = false;
    for (const SourceLine& source : sources) {
      std::optional<Row> row = proofread_row(source);
      if (!row) continue;
      // The bytes of a long DEFM run on over rows of their own.
      if (after_data && !row->misprint && row->mnemonic.empty() && row->label.empty() &&
          row->address == rows_.back().address + rows_.back().bytes.size()) {
        rows_.back().bytes += row->bytes;
      } else {
        after_data = Instruction(row->mnemonic).item_size() > 0;
        rows_.push_back(std::move(*row));
      }
    }
  }

  std::vector<Diagnostic> run() {
    define_labels();
    std::vector<Address> printed(rows_.size());
    std::ranges::transform(rows_, printed.begin(), &Row::address);
    const std::vector<std::optional<Address>> expected = follow_addresses();
    define_labels();
    for (const auto& [label, address] : labels_) labels_by_address_.emplace(address, label);

    check::Findings findings;
    bool after_bad_hex = false;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      const Row& row = rows_[index];
      const Address address = printed[index];
      if (const auto& misprint = row.misprint)
        findings.add(misprint->message, *misprint->source, misprint->column);
      const SourceLine line{name_, static_cast<int>(row.line),
                            fmt::format("{} {:8} {:6} {}", address, hex(row.bytes), row.label, row.mnemonic)};
      // Hex of the wrong length has already explained the address that follows it.
      if (expected[index] && !after_bad_hex)
        findings.add(
            fmt::format("the address is {}, but the lines above lead to {}", address, *expected[index]), line,
            0);
      const std::optional<std::string> dispute = disagreement(row);
      after_bad_hex = dispute.has_value();
      if (dispute)
        findings.add(fmt::format("at {} {}", address, *dispute), line,
                     line.text.size() - row.mnemonic.size());
    }
    return std::move(findings).in_order();
  }

 private:
  void define_labels() {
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
    return instruction.operands.empty() ? std::nullopt : evaluate(instruction.operands[0], row.address);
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
    if (is_register(text)) return false;
    if (const std::optional<Address> written = evaluate(text, here))
      return *written == value || (is_byte && *written == (value | 0xFF00));
    return is_byte || text.find_first_of("*/&") != std::string_view::npos || !label_at(value);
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
      return !offset || ((*offset ^ evaluate(decoded.substr(2), here).value_or(0)) & 0xFF) == 0;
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

  std::optional<std::string> disagreement(const Row& row) const {
    const Instruction written(row.mnemonic);
    if (row.bytes.empty() || row.mnemonic.empty() || written.reserves()) return std::nullopt;
    if (written.item_size() > 0) {
      if (data_agrees(written, row)) return std::nullopt;
      return fmt::format("the hex {} is not the data that is written", hex(row.bytes));
    }

    const auto read = [&](Address address) -> std::uint8_t {
      const Address offset = address - row.address;
      return offset < row.bytes.size() ? row.bytes[offset] : 0;
    };
    const z80::Disassembly plain = z80::disassemble(read, row.address);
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
    const z80::Disassembly named =
        z80::disassemble(read, row.address, [&](Address at) { return label_at(at); });
    return fmt::format("the hex {} is `{}`, but the text says `{}`", hex(row.bytes), upper_case(named.text),
                       written.text());
  }

  FileName name_;
  std::vector<Row> rows_;
  std::map<std::string, Address, std::less<>> labels_;
  /// The first at each, in the order of the alphabet.
  std::map<Address, std::string_view> labels_by_address_;
};

}  // namespace

std::vector<Diagnostic> check_assembler_listing(const std::string& name, std::span<const SourceLine> rows) {
  std::vector<Diagnostic> findings = ListingCheck(name, rows).run();
  // Rows that agree with each other may still overlap, or run past the end of memory.
  if (findings.empty()) read_assembler_listing(name, rows);
  return findings;
}

}  // namespace typein
