#include "assets/scene_includes.hpp"

#include <algorithm>

#include "assets/model.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"

namespace assay {
namespace {

namespace fs = std::filesystem;

class IncludeWalker {
 public:
  explicit IncludeWalker(Loader& loader) : loader_(loader) {}

  SceneDocuments walk(const Json& json, const fs::path& file) {
    add({json, {}, {loader_, file.parent_path(), ""}}, file);
    return std::move(documents_);
  }

 private:
  static fs::path identity(const fs::path& file) {
    std::error_code unreadable;
    const fs::path real = fs::weakly_canonical(file, unreadable);
    return unreadable ? file : real;
  }

  void add(SceneDocument document, const fs::path& file) {
    std::vector<std::string> names;
    document.within_file([&] {
      const std::optional<KeyValue> include = document.find("include");
      if (include && include->json().is_string()) return include->read(names.emplace_back());
      if (include) include->read(names);
      std::set<std::string_view> earlier;
      for (const std::string& name : names) {
        if (!earlier.insert(name).second) fail(R"(/include: names "{}" twice)", name);
      }
    });
    chain_.push_back(file);
    for (const std::string& name : names) include(file.parent_path() / name);
    chain_.pop_back();
    documents_.push_back(std::move(document));
  }

  void include(const fs::path& file) {
    std::string chain;
    for (const fs::path& link : chain_) chain += link.filename().string() + " includes ";
    chain += file.filename().string();
    if (std::ranges::count(chain_, identity(file), identity) > 0) {
      fail("the includes form a cycle: {}", chain);
    }
    if (!seen_.insert(identity(file)).second) return;
    if (chain_.size() > limits::include_depth) {
      fail("the includes are nested past the limit of {}: {}", limits::include_depth, chain);
    }
    const std::string text = within(chain, [&] { return loader_.read(file); });
    if (extension_of(file) != ".json" || is_model_file(file)) {
      fail("{}: only a .json scene can be included", file.string());
    }
    add({within(file, [&] { return parse_json(text); }), file, {loader_, file.parent_path(), ""}},
        file);
  }

  Loader& loader_;
  std::vector<fs::path> chain_;
  std::set<fs::path> seen_;
  SceneDocuments documents_;
};

}  // namespace

std::optional<KeyValue> SceneDocument::find(const char* key) const {
  return KeyReader({json, context}).find(key);
}

void SceneDocument::within_file(const std::function<void()>& work) const {
  file.empty() ? work() : within(file, work);
}

SceneDocuments gather_documents(const Json& json, const fs::path& file, Loader& loader) {
  return IncludeWalker(loader).walk(json, file);
}

}  // namespace assay
