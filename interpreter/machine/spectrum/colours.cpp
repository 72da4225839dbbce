#include "machine/spectrum/colours.hpp"

#include "base/error.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/system_variables.hpp"

namespace typein::spectrum {
namespace {

constexpr std::uint8_t transparent = 8;
constexpr std::uint8_t contrast = 9;

void require(bool valid) {
  if (!valid) throw BasicError{Fault::InvalidColour};
}

void set_ink_or_paper(Memory& memory, bool ink, std::uint8_t value) {
  require(value <= contrast);
  const std::uint8_t field = ink ? attribute::ink : attribute::paper;
  std::uint8_t& colours = memory[sysvar::attr_t];
  if (value < transparent) colours = (colours & ~field) | (ink ? value : value << 3);
  if (value == contrast) colours = ink ? with_contrasting_ink(colours) : with_contrasting_paper(colours);
  set_bits(memory[sysvar::mask_t], field, value >= transparent);
  set_bits(memory[sysvar::p_flag], ink ? p_flag::contrast_ink : p_flag::contrast_paper, value == contrast);
}

void set_flash_or_bright(Memory& memory, std::uint8_t bit, std::uint8_t value) {
  require(value <= 1 || value == transparent);
  set_bits(memory[sysvar::attr_t], bit, value == 1);
  set_bits(memory[sysvar::mask_t], bit, value == transparent);
}

}  // namespace

void set_temporary_colour(Memory& memory, std::uint8_t control, std::uint8_t value) {
  switch (control) {
    case code::ink:
    case code::paper: return set_ink_or_paper(memory, control == code::ink, value);
    case code::flash: return set_flash_or_bright(memory, attribute::flash, value);
    case code::bright: return set_flash_or_bright(memory, attribute::bright, value);
    default:
      require(value <= 1);
      set_bits(memory[sysvar::p_flag], control == code::inverse ? p_flag::inverse : p_flag::over, value == 1);
  }
}

}  // namespace typein::spectrum
