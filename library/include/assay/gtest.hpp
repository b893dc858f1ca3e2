// Golden tests in GoogleTest. docs/library.md has an example.
#pragma once

#include <gtest/gtest.h>

#include <assay/assay.hpp>

namespace assay::api {

/// As in `EXPECT_TRUE(passes(checker.check(frame, buffers)))`.
inline testing::AssertionResult passes(const Verdict& verdict) {
  if (verdict.passed()) {
    return testing::AssertionSuccess() << verdict.checked.size() << " targets passed";
  }
  testing::AssertionResult result = testing::AssertionFailure();
  for (const Failure& failure : verdict.failures) result << "\n" << failure.message;
  return result;
}

/// Your backend. What it gives must live until it is called again.
using DrawFrame = std::function<std::vector<Buffer>(const Frame&)>;

/// Adds the test SUITE.NAME, which draws and checks each frame of an input, up to the first that
/// fails. Call it before `RUN_ALL_TESTS`.
inline const testing::TestInfo* register_golden_test(
    const std::string& suite, const std::string& name, const std::filesystem::path& input,
    const DrawFrame& draw, const CheckOptions& check = {}, const LoadOptions& load = {}) {
  const auto body = [=] {
    const Input frames(input, load);
    Checker checker(check);
    for (int number = frames.first_frame(); number <= frames.last_frame(); ++number) {
      const Frame frame = frames.frame(number);
      ASSERT_TRUE(passes(checker.check(frame, draw(frame)))) << input.string();
    }
  };
  struct GoldenTest : testing::Test {
    explicit GoldenTest(std::function<void()> own) : run(std::move(own)) {}
    void TestBody() override { run(); }
    std::function<void()> run;
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): GoogleTest owns its factory.
  return testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                               [body]() -> testing::Test* { return new GoldenTest(body); });
}

}  // namespace assay::api
