#include "pipeline/stages.hpp"

namespace assay {

template <>
void run_stage<this_isa>(Stage stage, const StageContext& context) {
  switch (stage) {
    case Stage::deform: return run_deform(context);
    case Stage::gbuffer: return run_gbuffer(context);
    case Stage::lighting: return run_lighting(context);
    case Stage::final: return run_final(context);
  }
}

}  // namespace assay
