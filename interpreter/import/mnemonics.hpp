// The words of a Z80 assembler, in either letter case.
#pragma once

#include <string_view>

#include "base/text.hpp"

namespace typein {

inline bool makes_no_bytes(std::string_view word) { return is_listed(word, " EQU DEFL ORG ENT END "); }

inline bool is_mnemonic(std::string_view word) {
  return makes_no_bytes(word) ||
         is_listed(
             word,
             " ADC ADD AND BIT CALL CCF CP CPD CPDR CPI CPIR CPL DAA DEC DI DJNZ EI EX EXX HALT IM IN INC"
             " IND INDR INI INIR JP JR LD LDD LDDR LDI LDIR NEG NOP OR OTDR OTIR OUT OUTD OUTI POP PUSH RES"
             " RET RETI RETN RL RLA RLC RLCA RLD RR RRA RRC RRCA RRD RST SBC SCF SET SLA SLL SRA SRL SUB"
             " XOR DEFB DEFM DEFS DEFW DB DM DS DW ");
}

}  // namespace typein
