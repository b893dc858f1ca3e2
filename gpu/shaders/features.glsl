// What a pipeline is specialised for. The numbers are those of `Feature` in features.hpp.
#ifndef FEATURES_GLSL
#define FEATURES_GLSL

const int derivatives_fine = 0;
const int derivatives_coarse = 1;

layout(constant_id = 0) const int derivatives = derivatives_fine;
layout(constant_id = 1) const bool vertex_tint = false;
layout(constant_id = 2) const bool vertex_control = false;
layout(constant_id = 3) const bool dithered = false;
layout(constant_id = 4) const bool alpha_tested = false;
layout(constant_id = 5) const bool has_rim = false;
layout(constant_id = 6) const bool has_secondary = false;
layout(constant_id = 7) const bool hull = false;
layout(constant_id = 8) const bool morphed = false;
layout(constant_id = 9) const bool skinned = false;
layout(constant_id = 10) const bool previous_skinned = false;
layout(constant_id = 11) const uint influence_sets = 0u;

const uint vat_none = 0u;
const uint vat_vertices = 1u;
const uint vat_pieces = 2u;
const uint vat_bones = 3u;
const uint ground_none = 0u;
const uint ground_displace = 1u;

layout(constant_id = 46) const uint vat_kind = vat_none;
// A bit for each of the two clips' positions, rotations and scales.
layout(constant_id = 47) const uint vat_textures = 0u;
layout(constant_id = 48) const uint ground_mode = ground_none;
// A bit for each layer that covers anything.
layout(constant_id = 49) const uint mask_layers = 0u;
// Bits whose meaning is up to the shader.
layout(constant_id = 50) const uint variant = 0u;

#endif
