// The coats of colour over a material's own.

TEXTURE(first_mask, 11);
TEXTURE(first_coat, 12);
TEXTURE(second_mask, 13);
TEXTURE(second_coat, 14);
TEXTURE(third_mask, 15);
TEXTURE(third_coat, 16);

vec3 under_layer(MaskLayer layer, vec3 below, vec4 mask, vec4 coat) {
  vec3 paint = coat.rgb * layer.color;
  return mix(below, layer.multiply ? below * paint : paint, mask[layer.channel] * layer.opacity);
}

vec3 layered(vec3 color, vec4 at) {
  if ((mask_layers & 1u) != 0u) {
    color = under_layer(material.layers[0], color, read(first_mask, at), read(first_coat, at));
  }
  if ((mask_layers & 2u) != 0u) {
    color = under_layer(material.layers[1], color, read(second_mask, at), read(second_coat, at));
  }
  if ((mask_layers & 4u) != 0u) {
    color = under_layer(material.layers[2], color, read(third_mask, at), read(third_coat, at));
  }
  return color;
}
