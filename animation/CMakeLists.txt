assay_module(animation
  SOURCES animator.cpp bounds.cpp camera.cpp clips.cpp expressions.cpp probes.cpp shadow_fit.cpp tracks.cpp
  USES core assets pipeline)
