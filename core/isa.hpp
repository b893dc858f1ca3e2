// Instruction sets, and the way from ordinary code into code that is compiled once for each.
#pragma once

#include <array>
#include <string_view>
#include <type_traits>
#include <vector>

// The build defines this for each copy of a per-ISA source. It names the inline namespace that
// keeps the copies apart. All other code sees the scalar copy.
#ifndef ASSAY_ISA
#define ASSAY_ISA scalar
#define ASSAY_ISA_IS_SCALAR
#endif

namespace assay {

enum class Isa { scalar, sse4, avx2, avx512, neon };

constexpr std::array<std::string_view, 5> names_of(Isa /*unused*/) {
  return {"scalar", "sse4", "avx2", "avx512", "neon"};
}

/// Those that this build and this CPU can run, slowest first.
std::vector<Isa> available_isas();

/// Throws unless `isa` is available.
void require_isa(Isa isa);

template <Isa Which>
using IsaTag = std::integral_constant<Isa, Which>;

inline namespace ASSAY_ISA {
/// A per-ISA source offers an entry point by specialising a function template for this.
constexpr Isa this_isa = Isa::ASSAY_ISA;
}  // namespace ASSAY_ISA

/// Calls `work(IsaTag<isa>{})`.
template <class Work>
decltype(auto) with_isa(Isa isa, Work&& work) {
  require_isa(isa);
#if defined(ASSAY_ONLY_VECTOR_ISA)
  if (isa != Isa::scalar) return work(IsaTag<Isa::ASSAY_ONLY_VECTOR_ISA>{});
#elif defined(__x86_64__)
  if (isa == Isa::sse4) return work(IsaTag<Isa::sse4>{});
  if (isa == Isa::avx2) return work(IsaTag<Isa::avx2>{});
  if (isa == Isa::avx512) return work(IsaTag<Isa::avx512>{});
#elif defined(__aarch64__)
  if (isa == Isa::neon) return work(IsaTag<Isa::neon>{});
#endif
  return work(IsaTag<Isa::scalar>{});
}

}  // namespace assay
