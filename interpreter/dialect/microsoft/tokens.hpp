// Microsoft's tokenised text, and how to walk over it without parsing it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "syntax/parser.hpp"

namespace typein::microsoft {

using syntax::Cursor;

namespace token {

/// Constants are stored in binary, after one of these.
enum Constant : std::uint8_t {
  Octal = 0x0B,
  Hexadecimal,
  LinePointer,
  LineNumber,
  Byte,
  Zero = 0x11,  ///< The next ten stand for 1 to 10.
  Integer = 0x1C,
  Single,
  Double = 0x1F,
};

// clang-format off
/// These are MBASIC's own bytes. The other profiles have a Lexicon that turns theirs into these.
enum Keyword : std::uint8_t {
  End = 0x81, For, Next, Data, Input, Dim, Read, Let, Goto, Run, If, Restore, Gosub, Return, Rem, Stop, Print,
  Clear, List, New, On, Null, Wait, Def, Poke, Cont,
  Out = 0x9D, Lprint, Llist,
  Width = 0xA1, Else, Tron, Troff, Swap, Erase, Edit, Error, Resume, Delete, Auto, Renum, Defstr, Defint,
  Defsng, Defdbl, Line,
  While = 0xB4, Wend, Call, Write, Common, Chain, Option, Randomize,
  System = 0xBD,
  Open = 0xBF, Field, Get, Put, Close, Load, Merge, Files, Name, Kill, Lset, Rset, Save, Reset,
  To = 0xCE, Then, Tab, Step, Usr, Fn, Spc, Not, Erl, Err, String, Using, Instr, Apostrophe, Varptr, Inkey,
  InputFile, PrintFile, Verify, Cmd, Sys, Go, Pi, Set, Cls, Point, Mem, NeedsDisk,  // Not in MBASIC.
  Greater = 0xEF, Equal, Less, Plus, Minus, Times, Divide, Power, And, Or, Xor, Eqv, Imp, Mod, Backslash,
  Function = 0xFF,  ///< One of those below follows.
};

enum FunctionName : std::uint8_t {
  Left = 0x81, Right, Mid, Sgn, Int, Abs, Sqr, Rnd, Sin, Log, Exp, Cos, Tan, Atn, Fre, Inp, Pos, Len, Str, Val,
  Asc, Chr, Peek, Space, Oct, Hex, Lpos, Cint, Csng, Cdbl, Fix,
  Cvi = 0xAB, Cvs, Cvd,
  Eof = 0xAF, Loc, Lof, Mki, Mks, Mkd,
};
// clang-format on

}  // namespace token

struct Spelling {
  std::string_view text;
  std::uint8_t token;
  bool function = false;
};

constexpr bool is_blank(int c) { return c == ' ' || c == '\t' || c == '\n'; }
constexpr bool ends_statement(int c) { return c == ':' || c == 0; }
constexpr bool is_constant(int c) { return c >= token::Octal && c <= token::Double; }

/// With the bytes of a constant, or the name of a function.
constexpr int token_length(std::uint8_t first) {
  switch (first) {
    case token::Byte:
    case token::Function: return 2;
    case token::Octal:
    case token::Hexadecimal:
    case token::LinePointer:
    case token::LineNumber:
    case token::Integer: return 3;
    case token::Single: return 5;
    case token::Double: return 9;
    default: return 1;
  }
}

constexpr std::uint16_t word_at(Cursor at) { return at[0] | at[1] << 8; }

// Text ends in zeros, so nothing here needs to be told where.

Cursor skip_blanks(Cursor at);
/// The quote or zero that ends the characters of a string.
Cursor end_of_string(Cursor at);

/// How one profile spells and stores its words.
class Lexicon {
 public:
  struct Rules {
    /// Keywords are found even inside names, each takes one byte, numbers stay as they were typed, and blanks
    /// count for nothing.
    bool crunched;
    std::size_t significant;  ///< Characters of a name.
    std::string_view type_signs;
    std::uint16_t highest_line_number;
    bool keeps_indentation = true;
    std::uint16_t link_bits = 0xFFFF;  ///< A line's link ends a saved program if these are all zero.
    // Between the host's text and the machine's characters, if those differ.
    std::string (*encode)(std::string_view text) = nullptr;
    std::string (*decode)(std::string_view codes) = nullptr;
  };

  /// Crunched words take the bytes from 80h in their order. Otherwise LIST uses the first for each token.
  constexpr Lexicon(Rules how, std::span<const Spelling> words, std::uint8_t last_byte = token::Function)
      : rules(how), spellings(words) {
    for (std::size_t byte = 0; byte < tokens.size(); ++byte)
      tokens[byte] = byte < 0x80 || !how.crunched ? byte : 0x80;
    tokens.back() = last_byte;
    for (std::size_t i = 0; how.crunched && i < words.size(); ++i) {
      tokens[0x80 + i] = words[i].function ? std::uint8_t{token::Function} : words[i].token;
    }
  }

  std::uint8_t token(Cursor at) const { return tokens[*at]; }
  /// With the bytes of a constant, or the name of a function.
  int length(Cursor at) const { return rules.crunched ? 1 : token_length(*at); }
  /// Where the token is token::Function.
  std::uint8_t function(Cursor at) const { return rules.crunched ? spellings[*at - 0x80].token : at[1]; }

  /// The colon or zero that ends the statement. Adds to `ifs` the IFs on the way.
  Cursor end_of_statement(Cursor at, int& ifs) const;
  Cursor end_of_statement(Cursor at) const;
  Cursor end_of_line(Cursor at) const;
  /// The end of the variable name at `at`, with its type sign, or null if there is none or it is too long.
  Cursor end_of_name(Cursor at) const;
  /// The line number at `at` and its end, which is null if there is none or it is too high.
  std::pair<std::uint16_t, Cursor> line_number(Cursor at) const;

  Rules rules;
  std::span<const Spelling> spellings;
  std::array<std::uint8_t, 256> tokens{};
};

extern const Lexicon mbasic_lexicon;

}  // namespace typein::microsoft
