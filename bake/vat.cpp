#include "bake/vat.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/deformers.hpp"

namespace assay {
namespace {

using ElementRows = std::vector<std::vector<ElementValue>>;
using Four = std::array<float, 4>;

void find_range(const ElementRows& rows, Rgba<float> ElementValue::*member, VatTexture& texture) {
  auto low = std::bit_cast<Four>(rows.front().front().*member);
  Four high = low;
  for (const std::vector<ElementValue>& row : rows) {
    for (const ElementValue& element : row) {
      const auto value = std::bit_cast<Four>(element.*member);
      for (std::size_t c = 0; c < 4; ++c) {
        if (!(abs(value[c]) < 1e37F)) fail("its motion is not finite");
        low[c] = min(low[c], value[c]);
        high[c] = max(high[c], value[c]);
      }
    }
  }
  texture.low = std::bit_cast<Rgba<float>>(low);
  texture.high = std::bit_cast<Rgba<float>>(high);
}

VatTexture pack_texture(const ElementRows& rows, Rgba<float> ElementValue::*member, Size size,
                        Format format) {
  VatTexture texture;
  find_range(rows, member, texture);
  const auto low = std::bit_cast<Four>(texture.low);
  const auto high = std::bit_cast<Four>(texture.high);
  Image image(format, size);
  const VatLayout layout(static_cast<int>(rows.front().size()), size);
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int element = 0; element < std::ssize(rows[row]); ++element) {
      auto value = std::bit_cast<Four>(rows[row][element].*member);
      for (std::size_t c = 0; c < 4 && top_code(format) != 0; ++c) {
        value[c] = high[c] > low[c] ? (value[c] - low[c]) / (high[c] - low[c]) : 1;
      }
      const auto [x, y] = layout.texel(element, row);
      image.store(x, y, std::bit_cast<Rgba<float>>(value));
    }
  }
  texture.texture.texture =
      std::make_shared<const Texture>(std::move(image), default_sampler(data_table));
  return texture;
}

bool is_scaled(const std::vector<ElementValue>& row) {
  return std::ranges::any_of(row, [](const ElementValue& element) {
    return length(as<double>(element.scale.rgb()) - grey(1.0)) > 1e-4;
  });
}

}  // namespace

Size vat_size(std::size_t elements, std::size_t rows, int side) {
  const auto most = static_cast<std::size_t>(side);
  const std::size_t span = std::min(elements, most);
  const std::size_t lines = rows * ((elements + span - 1) / span);
  const std::size_t blocks = (lines + most - 1) / most;
  if (blocks * span > most || elements > most_vat_elements) {
    fail(
        "{} rows of {} elements do not fit in {}x{} texels. Raise --side or --every, or bake fewer "
        "frames",
        rows, elements, side, side);
  }
  return checked_size(static_cast<std::int64_t>(blocks * span),
                      static_cast<std::int64_t>((lines + blocks - 1) / blocks));
}

VatFile pack_vat(const VatSource& source, const VatElements& elements,
                 const VatSettings& settings) {
  VatFile file{elements.encoding, 0, source.frames, source.frame_rate, settings.every, {}};
  for (const Mesh& part : elements.parts) file.vertices += part.positions.size();
  const Size size = vat_size(elements.count, file.rows(), settings.side);
  ElementRows rows;
  if (!elements.rest_row.empty()) rows.push_back(elements.rest_row);
  for (int frame = 0; std::ssize(rows) < file.rows(); frame += settings.every) {
    rows.push_back(elements.row(std::min(frame, source.frames - 1)));
  }
  const auto pack = [&](Rgba<float> ElementValue::*member) {
    return pack_texture(rows, member, size, settings.format);
  };
  file.clip.elements = static_cast<int>(elements.count);
  file.clip.positions = pack(&ElementValue::position);
  if (file.encoding.kind != VatKind::particles) file.clip.rotations = pack(&ElementValue::rotation);
  if (std::ranges::any_of(rows, is_scaled)) file.clip.scales = pack(&ElementValue::scale);
  return file;
}

VatLoss measure_loss(const VatSource& source, const VatElements& elements, const VatFile& file) {
  std::vector<Draw> draws(elements.parts.size());
  for (std::size_t i = 0; i < draws.size(); ++i) {
    draws[i].mesh =
        std::make_shared<const Mesh>(decode_vat_channels(elements.parts[i], file.encoding));
    draws[i].vat = std::make_shared<const Vat>(Vat{file.encoding.kind, {file.clip}});
  }
  VatLoss loss;
  double count = 0;
  double chord = 0;
  for (int frame = 0; frame < file.frames; ++frame) {
    std::vector<Mesh> wanted = source.parts(frame);
    if (file.encoding.kind == VatKind::topology) wanted = {triangle_soup(wanted)};
    for (std::size_t part = 0; part < draws.size(); ++part) {
      draws[part].pose.vat_rows = {file.rows_at(frame)};
      const Mesh played = deform_alone(draws[part]);
      for (std::size_t i = 0; i < wanted[part].positions.size(); ++i) {
        const auto gap = [&](std::vector<Vec4f> Mesh::*stream) {
          return length(as<double>((played.*stream)[i].xyz() - (wanted[part].*stream)[i].xyz()));
        };
        const double distance = gap(&Mesh::positions);
        loss.greatest = std::max(loss.greatest, distance);
        loss.rms += distance * distance;
        chord = std::max(chord, gap(&Mesh::normals));
        ++count;
      }
    }
  }
  loss.rms = std::sqrt(loss.rms / count);
  loss.normal_degrees =
      static_cast<double>(asin(min(static_cast<float>(chord) / 2, 1.0F)) * 360 / pi);
  return loss;
}

}  // namespace assay
