assay_module(animation
  SOURCES
    animator.cpp attached_object.cpp attachment.cpp bounds.cpp camera.cpp captures.cpp clips.cpp
    expressions.cpp face_maps.cpp id_table.cpp posed_object.cpp precipitation.cpp probes.cpp
    shadow_fit.cpp simulation.cpp skeleton.cpp spring_bones.cpp sway.cpp tracks.cpp weather.cpp
    weather_maps.cpp whereabouts.cpp wind_field.cpp
  USES core assets pipeline)
target_include_directories(assay_animation SYSTEM PRIVATE ${nanoflann_FOLDER})
