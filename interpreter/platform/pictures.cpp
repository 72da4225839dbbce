#include "host/pictures.hpp"

#include <png.h>

#include "base/error.hpp"

namespace typein {

std::string write_png(const Frame::Pixels& pixels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = pixels.width;
  image.height = pixels.height;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = pixels.palette.size();
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, 0);
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.entries.data(), 0,
                                 pixels.palette.data()))
    throw FileError(std::string("cannot make a PNG picture: ") + image.message);
  bytes.resize(size);
  return bytes;
}

}  // namespace typein
