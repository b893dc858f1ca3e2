#include "core/isa.hpp"

#include <algorithm>
#include <string>

#include "core/error.hpp"
#include "core/names.hpp"
#include "core/platform.hpp"

namespace assay {

std::vector<Isa> available_isas() {
  std::vector<Isa> isas;
  for (const Isa isa : {Isa::scalar, Isa::sse4, Isa::avx2, Isa::avx512, Isa::neon}) {
    if (cpu_supports(isa)) isas.push_back(isa);
  }
  return isas;
}

void require_isa(Isa isa) {
  if (cpu_supports(isa)) return;
  std::string names;
  for (const Isa available : available_isas()) names += fmt::format(" {}", name_of(available));
  fail("this CPU cannot run {}; it has:{}", name_of(isa), names);
}

}  // namespace assay
