
// Follows trace.js in one script. Names come from users' files, so they are only ever text nodes.

const element = (id) => document.getElementById(id);
const report = JSON.parse(element("data").textContent);

/** Four panes that share one view: a zoom, and the point of the picture that is in the middle. */
class Comparison {
  constructor(parent, pictures, pixel) {
    parent.append(element("comparison").content.cloneNode(true));
    const part = (selector) => parent.querySelector(selector);
    Object.assign(this, { pixel, size: pictures.size, slider: part("input") });
    this.canvases = [...parent.querySelectorAll("canvas")];
    this.images = [pictures.golden, pictures.candidate, pictures.difference].map((src) =>
      Object.assign(new Image(), { src, onload: () => this.draw() }));
    part(".legend").textContent = `Difference: ${pictures.legend}`;
    part(".fit").onclick = () => this.fit();
    part(".worst").onclick = () => this.look(pixel.map((at) => at + 0.5), 24);
    part(".worst").hidden = !pixel;
    this.slider.oninput = () => this.draw();
    for (const canvas of this.canvases) this.listen(canvas, part(".pointer"));
    this.fit();
    new ResizeObserver(() => this.draw()).observe(this.canvases[0]);
  }

  get extent() {
    return [this.canvases[0].clientWidth, this.canvases[0].clientHeight];
  }

  look(middle, zoom) {
    Object.assign(this, { middle, zoom });
    this.draw();
  }

  fit() {
    const zoom = Math.min(...this.extent.map((side, axis) => side / this.size[axis]));
    this.look(this.size.map((side) => side / 2), zoom);
  }

  listen(canvas, readout) {
    const offset = (event) =>
      [event.offsetX, event.offsetY].map((at, axis) => at - this.extent[axis] / 2);
    const under = (event) => offset(event).map((at, axis) => this.middle[axis] + at / this.zoom);
    const pin = (point, event, zoom) =>
      this.look(offset(event).map((at, axis) => point[axis] - at / zoom), zoom);
    let held = null;
    canvas.onpointerdown = (event) => {
      held = under(event);
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onlostpointercapture = () => (held = null);
    canvas.onpointermove = (event) => {
      if (held) pin(held, event, this.zoom);
      const texel = under(event).map(Math.floor);
      const inside = texel.every((at, axis) => at >= 0 && at < this.size[axis]);
      readout.textContent = inside ? `(${texel.join(", ")})` : "";
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      const zoom = Math.min(Math.max(this.zoom * 2 ** (-event.deltaY / 240), 1 / 64), 256);
      pin(under(event), event, zoom);
    };
  }

  draw() {
    if (!this.images.every((image) => image.complete)) return;
    const [golden, candidate, difference] = this.images;
    const layers = [[golden], [golden, candidate], [candidate], [difference]];
    this.canvases.forEach((canvas, i) => this.drawPane(canvas, ...layers[i]));
  }

  /** `right`, if there is one, covers `image` to the right of the slider. */
  drawPane(canvas, image, right) {
    const { zoom, extent } = this;
    const [width, height] = extent;
    [canvas.width, canvas.height] = extent.map((side) => side * devicePixelRatio);
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = zoom < 1;
    const origin = extent.map((side, axis) => side / 2 - this.middle[axis] * zoom);
    const place = [...origin, ...this.size.map((side) => side * zoom)];
    context.drawImage(image, ...place);
    if (right) {
      const split = (width * this.slider.value) / 100;
      context.save();
      context.rect(split, 0, width, height);
      context.clip();
      context.clearRect(0, 0, width, height);
      context.drawImage(right, ...place);
      context.restore();
      context.fillStyle = "#fff";
      context.fillRect(split - 0.5, 0, 1, height);
    }
    if (!this.pixel) return;
    const side = Math.max(zoom, 7) + 4;
    const corner = this.pixel.map((at, axis) => origin[axis] + (at + 0.5) * zoom - side / 2);
    for (const [strokeStyle, lineWidth] of [["#000", 4], ["#ffd479", 2]]) {
      Object.assign(context, { strokeStyle, lineWidth });
      context.strokeRect(...corner, side, side);
    }
  }
}

function fillFailure(body, failure) {
  const facts = failure.facts.flatMap(([label, text]) =>
    [make("dt", "", label), make("dd", label === "replay" ? label : "", text)]);
  body.append(make("p", "", failure.description), make("dl", "", ...facts));
  if (failure.pictures) new Comparison(body, failure.pictures, failure.pixel);
  for (const trace of failure.traces) {
    body.append(
      make("h3", "", `The trace of ${trace.heading}, on the candidate's inputs`),
      make("p", "warning", trace.warning),
      make("div", "trace", ...trace.stages.map(nodeElement)),
    );
  }
}

/** It is filled when first opened: there may be hundreds, and a closed pane has no size to fit. */
function failureElement(failure, index) {
  const body = make("div", "");
  const details = make("details", "failure", make("summary", "", failure.heading), body);
  details.ontoggle = () => {
    if (details.open && !body.hasChildNodes()) fillFailure(body, failure);
  };
  details.open = index === 0 || Boolean(failure.pictures);
  return details;
}

function stageRow([name, stage]) {
  const counts = [stage.texels, stage.identical, stage.excused, stage.failed].map((count) =>
    make("td", "", stage.checked ? count.toLocaleString("en") : ""));
  return make("tr", "", make("td", "", name), make("td", stage.outcome, stage.outcome),
    make("td", "", `${stage.checked} of ${stage.images}`), ...counts);
}

function showRemarks(heading, className, lines) {
  if (lines.length === 0) return;
  const items = lines.map((line) => make("li", "", line));
  element("remarks").append(make("h2", className, heading), make("ul", "", ...items));
}

const outcome = report.failures.length === 0 ? "passed" : "failed";
document.title = `${outcome}: ${report.title}`;
document.querySelector("header").className = outcome;
element("closing").textContent = report.closing;
element("title").textContent = `${report.title}, at ${report.size.join("x")}`;
element("bounds").textContent = report.bounds;
element("stages").append(...Object.entries(report.stages).map(stageRow));
showRemarks("Not checked", "unchecked", report.unchecked);
showRemarks("Notes", "", report.notes);
for (const failure of report.failures.map(failureElement)) element("failures").append(failure);
