// The same files, as other people's editors, folders and locales have them.
#include <clocale>
#include <locale>

#include "core/files.hpp"
#include "tests/support/gltf.hpp"

namespace assay::test {
namespace {

class Text : public Models {
 protected:
  ~Text() override { std::locale::global(std::locale::classic()); }

  /// A scene with a glTF and an OBJ, in which fractions and numbers above 1000 matter. Each text
  /// goes through `saved`, and each file's name through `named`.
  using Change = std::function<std::string(const std::string&)>;
  fs::path write_all(const Change& saved = std::identity(), const Change& named = std::identity()) {
    const fs::path folder = named("folder");
    const auto write = [&](const std::string& name, const std::string& text) {
      return files.write(folder / named(name), saved(text));
    };
    patch(R"({"nodes": [{"mesh": 0, "scale": [0.25, 0.375, 1]}]})");
    model.write(files);
    files.write(folder / "model.bin", read_file(files / "model.bin"));
    write("model.gltf", model.json.dump(1));
    files.write_image(folder / named("skin.png"), paint(Format::rgba8, {1, 1}, [](int, int) {
                        return Rgba<float>{1, 0.5F, 0.25F, 1};
                      }));
    write("paint.mtl",
          "newmtl paint\nKd 0.5 0.75 1\nmap_Kd -s 1.5 1.5 1 " + named("skin.png") + "\n");
    write("mesh.obj",
          "mtllib " + named("paint.mtl") +
              "\nusemtl paint\nv -0.5 -0.5 -1\nv 1234.5 -0.5 -1\nv -0.5 0.625 -1\nf 1 2 3\n");
    const Json objects{{{"mesh", named("model.gltf")}},
                       {{"mesh", named("mesh.obj")}, {"scale", 0.75}}};
    return write("scene.json", Json{{"size", {24, 20}}, {"objects", objects}}.dump(1));
  }

  /// A golden set and a bundle, which are then read again.
  void expect_the_same_under(const std::locale& locale) {
    const fs::path input = write_all();
    options.targets = {"gbuffer.*", "final.color"};
    const auto write_to = [&](const fs::path& folder) {
      render(input, files / folder / "set", options);
      export_bundle(input, files / folder / "bundle", options);
      EXPECT_THAT(check_exact(files / folder / "bundle", files / folder / "set", options).failures,
                  IsEmpty());
    };
    write_to("classic");
    // With a name, this sets the C library's locale too.
    std::locale::global(locale);
    write_to("local");
    EXPECT_EQ(files_under(files / "local"), files_under(files / "classic"));
    EXPECT_THAT(warnings, IsEmpty());
  }
};

TEST_F(Text, MarksLineEndsForeignNamesAndCapitalsChangeNoPixel) {
  const Targets plain = last_frame(write_all());
  EXPECT_GT(pixels_of(plain, 0), 0);
  EXPECT_GT(pixels_of(plain, 1), 0);
  const auto from_windows = [](const std::string& text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
  };
  const auto foreign = [](std::string name) {
    for (char& c : name) c = std::toupper(c, std::locale::classic());
    return "Zoë の " + name;
  };
  EXPECT_EQ(hashes(last_frame(write_all(from_windows, foreign))), hashes(plain));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Text, AGlobalLocaleWithDecimalCommasAndGroupedDigitsChangesNoByte) {
  struct Commas : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] char do_thousands_sep() const override { return '.'; }
    [[nodiscard]] std::string do_grouping() const override { return "\1"; }
  };
  expect_the_same_under(std::locale(std::locale::classic(), new Commas));
}

class TextInLocale : public Text, public ::testing::WithParamInterface<std::string> {};

TEST_P(TextInLocale, NoByteChanges) {
  const std::string name = GetParam() + ".UTF-8";
  if (std::setlocale(LC_ALL, name.c_str()) == nullptr) GTEST_SKIP() << name << " is not installed";
  EXPECT_STRNE(std::localeconv()->decimal_point, ".");
  std::setlocale(LC_ALL, "C");
  expect_the_same_under(std::locale(name));
}

// Turkish also has other capitals for i, and Pashto's decimal point takes two bytes.
INSTANTIATE_TEST_SUITE_P(, TextInLocale, ::testing::Values("de_DE", "tr_TR", "ps_AF"),
                         parameter_as_name);

}  // namespace
}  // namespace assay::test
