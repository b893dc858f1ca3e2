#include "pipeline/edge.hpp"
#include "pipeline/neighbourhoods.hpp"

namespace assay {
inline namespace ASSAY_ISA {

void run_edge(const StageContext& context) {
  filter_screen(context, EdgeStage(context), context.memory.targets.edge);
}

}  // namespace ASSAY_ISA
}  // namespace assay
