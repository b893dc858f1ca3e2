// Every call that is particular to an operating system or a compiler, intrinsics apart.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "core/isa.hpp"

/// For the few functions whose callers must keep their vectors in registers.
#define ASSAY_INLINE [[gnu::always_inline]] inline
/// For those that an inner loop seldom calls.
#define ASSAY_OUT_OF_LINE __attribute__((noinline))

/// For an inner loop: all that it calls and can see is inlined. Without SIMD that only costs time
/// to compile.
#ifdef ASSAY_ISA_IS_SCALAR
#define ASSAY_FLATTEN
#else
#define ASSAY_FLATTEN __attribute__((flatten))
#endif

namespace assay {

/// Vectors of the width that every CPU has, for code that is not compiled once for each ISA.
using FourFloats [[gnu::vector_size(16)]] = float;
using FourInts [[gnu::vector_size(16)]] = int;

/// Makes the compiler read it back from memory. Picking lanes out of a register costs more.
template <class Value>
ASSAY_INLINE void keep_in_memory(Value& value) {
  __asm__("" : "+m"(value));
}

/// Starts to fetch a cache line, which need not exist.
ASSAY_INLINE void prefetch(const void* base, std::ptrdiff_t bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an array.
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(base) + bytes));
}

bool cpu_supports(Isa isa);

/// Aligned to a cache line, and on huge pages where it is large and the system has them.
void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes);

/// Shell-style matching, with `*`, `?` and `[...]`.
bool glob_matches(const std::string& pattern, const std::string& text);

/// Creates a file, and returns once its bytes are on the disk.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The same, for bytes that `write` gives a piece at a time.
using Append = std::function<void(std::string_view)>;
void write_file(const std::filesystem::path& path, const std::function<void(const Append&)>& write);

/// Throws, with the cause, unless this process may add to `folder` and remove from it.
void require_writable(const std::filesystem::path& folder);

/// Swaps two folders in one step. False if their file system cannot.
bool exchange_folders(const std::filesystem::path& first, const std::filesystem::path& second);

/// Whether `folder` is on another device than its parent, so that it cannot be renamed.
bool is_mount_point(const std::filesystem::path& folder);

/// Claims a folder against other processes, until this one lets go of it or dies.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

  [[nodiscard]] bool held() const { return held_; }

 private:
  int descriptor_;
  bool held_;
};

}  // namespace assay
