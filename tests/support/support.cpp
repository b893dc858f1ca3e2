#include "tests/support/support.hpp"

#include <cmath>
#include <cstdlib>
#include <fstream>

#include "core/files.hpp"
#include "core/image_file.hpp"

namespace assay::test {

Workspace::Workspace() {
  std::string name = (fs::temp_directory_path() / "assay-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) fail("cannot make {}", name);
  folder_ = name;
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

fs::path Workspace::write(const fs::path& name, std::string_view bytes) {
  fs::path path = folder_ / name;
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

fs::path Workspace::write_image(const fs::path& name, const Image& image) {
  return write(name, encode_image(image));
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::map<std::string, std::string> files_under(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_file(entry);
  }
  return files;
}

void report(const std::string& name, double value) {
  const std::string text = fmt::format("{:.4g}", value);
  ::testing::Test::RecordProperty(name, text);
  fmt::print("measured: {} = {}\n", name, text);
}

Image paint(Format format, Size size, const std::function<Rgba<float>(int, int)>& color) {
  Image image(format, size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image.store(x, y, color(x, y));
  }
  return image;
}

double srgb_decode_oracle(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

double srgb_encode_oracle(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

}  // namespace assay::test
