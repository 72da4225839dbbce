#include "machine/spectrum/original_font.hpp"

#include <algorithm>
#include <array>

#include "machine/spectrum/display.hpp"

namespace typein::spectrum {
namespace {

constexpr std::uint32_t hash_of(Glyph glyph) { return glyph * 0x9E3779B97F4A7C15 >> 32; }

/// For the codes from 32 to 127. The shapes themselves are not typein's to ship.
constexpr auto original_hashes = std::to_array<std::uint32_t>(
    {0x00000000, 0x611FF5AD, 0xEB33FC5F, 0xCED0FEF6, 0xA497227D, 0x85D9EF03, 0xDC7C12CB, 0x5765C0A2,
     0xB635BCD9, 0x41CCDDA2, 0x2806FAC8, 0xA259034A, 0x8488A800, 0xD40A0D16, 0x9D99F800, 0xFE25592D,
     0x465398CB, 0x5FAA241B, 0x5C2934ED, 0x5BD02B04, 0x77C29A41, 0xDD6F9589, 0x62ACC7F8, 0x8ABEA5D3,
     0xF64D2788, 0xB319B61C, 0x5944A7C1, 0xA4A944A7, 0xEBBCBA5A, 0xF6E1200D, 0x79ECE0DC, 0x235355A1,
     0xF2341AC2, 0x0D3BFB5C, 0x39CE2660, 0xDDB5594E, 0xED2788DB, 0x19EB789F, 0x0CD5789F, 0xD3C82274,
     0xFE76B481, 0x648BC3B0, 0xEF826DF5, 0xB38422F3, 0x309B16B6, 0x06A62188, 0x780A0525, 0x4F48E670,
     0x5FF33905, 0x97D14FC0, 0x820D8D05, 0x303B23B3, 0x9C0BBA04, 0x9C233F6C, 0x6EA4C96C, 0xF5CD376C,
     0x353F4AE4, 0xDAB2B720, 0x5749FF01, 0xB9C8FBD2, 0xD7258B71, 0x5E66D569, 0x53ACF246, 0xEB000000,
     0x7AC63E9A, 0x39E7AB27, 0x8187D317, 0x4B515E48, 0xEC4CE1D0, 0x453F0B18, 0xF6F4B391, 0x9A7B7FFE,
     0xCECBA62F, 0x007AA088, 0x55F25441, 0xB05F96C0, 0x188D45AD, 0x3D2BC1DD, 0xE315FD73, 0xA3BA2AD4,
     0x53F64173, 0x807B7FFE, 0x3BA55E48, 0x2C79EFE8, 0x1D892951, 0x586C2252, 0xE36C4406, 0xCB79DB63,
     0xDEC87C7C, 0x68477A52, 0x202A5D44, 0xB5AC9F35, 0x8470A2D6, 0x7869AB79, 0x5A7E6195, 0x46B7DC0D});

}  // namespace

void redraw_in_own_font(Memory& memory) {
  // A program's own font may have copies of the original's shapes, which SCREEN$ must still find.
  if (memory.word(sysvar::chars) != font_address - 8 * ' ') return;
  for (int row = 0; row < Display::rows; ++row) {
    for (int column = 0; column < Display::columns; ++column) {
      const Address cell = Display::cell_address(row, column);
      const Glyph shape = read_glyph(memory, cell, Display::line_stride);
      for (const Glyph inversion : {Glyph{0}, ~Glyph{0}}) {
        const auto* known = std::ranges::find(original_hashes, hash_of(shape ^ inversion));
        if (known == original_hashes.end()) continue;
        const Glyph own = built_in_glyph(' ' + (known - original_hashes.begin()));
        write_glyph(memory, cell, own ^ inversion, Display::line_stride);
      }
    }
  }
}

}  // namespace typein::spectrum
