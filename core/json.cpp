#include "core/json.hpp"

#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "core/c_locale.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

/// Throws at what the parser would let through: it keeps the last of two equal keys.
class Checker final : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_array(std::size_t size) override { return start_object(size); }
  bool end_array() override { return end_object(); }

  bool start_object(std::size_t /*size*/) override {
    if (keys_.size() == limits::nesting) fail("nested more than {} deep", limits::nesting);
    keys_.emplace_back();
    return true;
  }

  bool end_object() override {
    keys_.pop_back();
    return true;
  }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second) fail("the key \"{}\" is given twice", name);
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    fail("not valid JSON: {}", json_problem(error));
  }

 private:
  std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_json(std::string_view text) {
  constexpr bool strict = true;
  constexpr bool comments = true;
  const CLocale c_locale;
  Checker checker;
  Json::sax_parse(text, &checker, Json::input_format_t::json, strict, comments);
  return Json::parse(text, nullptr, strict, comments);
}

std::string json_problem(const std::exception& error) {
  const std::string message = error.what();
  return message.substr(message.find("] ") + 2);
}

}  // namespace assay
