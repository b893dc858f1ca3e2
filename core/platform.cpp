#include "core/platform.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include <array>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <memory>
#include <new>
#include <system_error>

#include "core/c_locale.hpp"
#include "core/error.hpp"
#include "core/float_mode.hpp"

namespace assay {
namespace {

[[noreturn]] void fail_with_errno(const std::filesystem::path& path, std::string_view action) {
  fail("{}: cannot {}: {}", path.string(), action, std::generic_category().message(errno));
}

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : 64};
}

#if defined(__x86_64__)
/// clang 14's `__builtin_cpu_supports` does not know it.
bool has_f16c() {
  std::array<unsigned, 4> r{};
  return __get_cpuid(1, r.data(), &r[1], &r[2], &r[3]) != 0 && (r[2] & bit_F16C) != 0;
}
#endif

}  // namespace

bool cpu_supports(Isa isa) {
  switch (isa) {
    case Isa::scalar: return true;
#if defined(__x86_64__)
    // Unlike a bare CPUID, these also ask whether the system saves the wide registers.
    case Isa::sse4: return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    case Isa::avx2:
      return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && has_f16c();
    case Isa::avx512:
      return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
             __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
             __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
    case Isa::neon: return true;
#endif
    default: return false;
  }
}

DefaultFloatMode::DefaultFloatMode() {
  std::fegetenv(&saved_);
  std::fesetenv(FE_DFL_ENV);
}

DefaultFloatMode::~DefaultFloatMode() { std::fesetenv(&saved_); }

void* allocate_pages(std::size_t bytes) {
  void* const memory = operator new(bytes, alignment_for(bytes));
  // A tile has a row in each of 64 small pages. This is only advice, so failure does not matter.
  if (bytes >= huge_page) madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  return memory;
}

void free_pages(void* memory, std::size_t bytes) { operator delete(memory, alignment_for(bytes)); }

bool glob_matches(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  write_file(path, [&](const Append& append) { append(bytes); });
}

void write_file(const std::filesystem::path& path,
                const std::function<void(const Append&)>& write) {
  const auto close_file = [](std::FILE* open_file) { std::fclose(open_file); };
  const std::unique_ptr<std::FILE, decltype(close_file)> file(std::fopen(path.c_str(), "wb"));
  const auto require = [&](bool done) {
    if (!done) fail_with_errno(path, "write");
  };
  require(file != nullptr);
  write([&](std::string_view bytes) {
    require(std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size());
  });
  require(std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0);
}

void require_writable(const std::filesystem::path& folder) {
  if (faccessat(AT_FDCWD, folder.c_str(), W_OK | X_OK, AT_EACCESS) != 0) {
    fail_with_errno(folder, "write there");
  }
}

bool exchange_folders(const std::filesystem::path& first, const std::filesystem::path& second) {
  if (renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0) {
    return true;
  }
  if (errno == EINVAL || errno == ENOSYS) return false;
  fail_with_errno(second, "replace");
}

bool is_mount_point(const std::filesystem::path& folder) {
  struct stat inner {};
  struct stat outer {};
  return stat(folder.c_str(), &inner) == 0 && stat(folder.parent_path().c_str(), &outer) == 0 &&
         inner.st_dev != outer.st_dev;
}

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail_with_errno(folder, "open");
  // Any other failure means that the file system has no locks, which is no reason to stop.
  held_ = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

FolderLock::~FolderLock() { close(descriptor_); }

CLocale::CLocale() : previous_(uselocale(newlocale(LC_ALL_MASK, "C", nullptr))) {}

CLocale::~CLocale() { freelocale(uselocale(static_cast<locale_t>(previous_))); }

}  // namespace assay
