// Names come from users' files, so they reach the page only through textContent.

import { nodeElement } from "./trace.js";

const element = (id) => document.getElementById(id);
const canvas = element("picture");
/** Screen pixels to a texel, from which each texel shows its numbers. */
const numbersZoom = 72;

const view = { image: null, zoom: 1, left: 0, top: 0, pixel: null, numbers: null };
let overview;

const chosenTarget = () => overview.targets[element("target").selectedIndex];
const chosen = () => ({ frame: element("frame").value, target: chosenTarget().name });

let pending = 0;

function report(text, failed = false) {
  element("status").textContent = text;
  element("status").classList.toggle("failed", failed);
}

/** Gives a function that asks `path`, and hands the answer to `use` unless a newer one is due. */
function asker(path, read, use) {
  let latest = 0;
  return async (query) => {
    const own = ++latest;
    ++pending;
    if (path !== "texels") report("Working\u2026");
    try {
      const response = await fetch(`${path}?${new URLSearchParams(query)}`);
      if (!response.ok) throw new Error(await response.text());
      const answer = await read(response);
      if (own === latest) use(answer, query, response.headers);
    } catch (error) {
      report(error.message, true);
    }
    if (--pending === 0 && !element("status").classList.contains("failed")) report("");
  };
}

const json = (response) => response.json();
const bitmap = async (response) => createImageBitmap(await response.blob());

const askPicture = asker("picture", bitmap, (image, query, headers) => {
  const resized = image.width !== view.image?.width || image.height !== view.image?.height;
  Object.assign(view, { image, numbers: null });
  element("legend").textContent =
    `${query.target}: ${image.width}x${image.height} ${chosenTarget().format}, ` +
    headers.get("X-Legend");
  if (resized) fit();
  moved();
});

const askTexels = asker("texels", json, (texts, box) => {
  view.numbers = { ...box, texts };
  draw();
});

const askTrace = asker("trace", json, (trace, query) => {
  element("heading").textContent = trace.heading;
  element("warning").textContent = trace.warning;
  element("trace").replaceChildren(...trace.stages.map(nodeElement));
  const follow = element("follow");
  follow.hidden = !trace.history_pixel;
  follow.textContent = `Follow its history to frame ${query.frame - 1}`;
  follow.onclick = () => {
    element("frame").value = query.frame - 1;
    view.pixel = trace.history_pixel;
    showFrame();
  };
});

function drawNumbers(context) {
  const { x, y, width, texts } = view.numbers;
  const size = Math.min(view.zoom / 7, 16);
  Object.assign(context, { font: `${size}px monospace`, fillStyle: "#fff", textBaseline: "top" });
  texts.forEach((text, i) => {
    const left = view.left + (x + (i % width)) * view.zoom;
    const top = view.top + (y + Math.floor(i / width)) * view.zoom;
    Object.assign(context, { strokeStyle: "#0006", lineWidth: 1 });
    context.strokeRect(left, top, view.zoom, view.zoom);
    Object.assign(context, { strokeStyle: "#000", lineWidth: 3, lineJoin: "round" });
    text.replace(/[()]/g, "").split(", ").forEach((part, row) => {
      const place = [left + 5, top + 5 + row * size * 1.2, view.zoom - 10];
      context.strokeText(part, ...place);
      context.fillText(part, ...place);
    });
  });
}

function draw() {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const { image, zoom, left, top, pixel } = view;
  if (!image) return;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.imageSmoothingEnabled = zoom < 1;
  context.drawImage(image, left, top, image.width * zoom, image.height * zoom);
  if (view.numbers && zoom >= numbersZoom) drawNumbers(context);
  if (!pixel || !chosenTarget().on_screen) return;
  const side = Math.max(zoom, 9);
  const corner = (at, origin) => origin + (at + 0.5) * zoom - side / 2;
  for (const [strokeStyle, lineWidth] of [["#000", 4], ["#ffd479", 2]]) {
    Object.assign(context, { strokeStyle, lineWidth });
    context.strokeRect(corner(pixel[0], left), corner(pixel[1], top), side, side);
  }
}

const texelAt = (x, y) =>
  [Math.floor((x - view.left) / view.zoom), Math.floor((y - view.top) / view.zoom)];
const inside = ([x, y]) => x >= 0 && y >= 0 && x < view.image?.width && y < view.image?.height;

let settling;

function moved() {
  draw();
  clearTimeout(settling);
  if (view.zoom < numbersZoom) return;
  const [x, y] = texelAt(0, 0).map((at) => Math.max(at, 0));
  const [right, bottom] = texelAt(canvas.clientWidth, canvas.clientHeight);
  const width = Math.min(right + 1, view.image.width) - x;
  const height = Math.min(bottom + 1, view.image.height) - y;
  if (width <= 0 || height <= 0) return;
  settling = setTimeout(() => askTexels({ ...chosen(), x, y, width, height }), 50);
}

function centre(x, y, zoom) {
  const [left, top] = [canvas.clientWidth / 2 - x * zoom, canvas.clientHeight / 2 - y * zoom];
  Object.assign(view, { zoom, left, top });
  moved();
}

function fit() {
  const { width, height } = view.image;
  centre(width / 2, height / 2, Math.min(canvas.clientWidth / width, canvas.clientHeight / height));
}

function showPicture() {
  askPicture({ ...chosen(), channel: element("channel").value });
}

function showTrace() {
  if (!view.pixel) return;
  const [x, y] = view.pixel;
  askTrace({ frame: chosen().frame, x, y, verbose: element("verbose").checked });
}

function showFrame() {
  showPicture();
  showTrace();
}

function showTarget() {
  element("channel").replaceChildren(...chosenTarget().channels.map((name) => new Option(name)));
  showPicture();
}

function choosePixel(pixel) {
  if (!inside(pixel)) return;
  if (!chosenTarget().on_screen) return report("This target's texels are not pixels of the screen");
  view.pixel = pixel;
  draw();
  showTrace();
}

let press = null;

canvas.onpointerdown = (event) => {
  press = { x: event.offsetX, y: event.offsetY, left: view.left, top: view.top, dragged: false };
  canvas.setPointerCapture(event.pointerId);
};

canvas.onpointermove = (event) => {
  const texel = texelAt(event.offsetX, event.offsetY);
  element("pointer").textContent = inside(texel) ? `(${texel.join(", ")})` : "";
  if (!press) return;
  const [across, down] = [event.offsetX - press.x, event.offsetY - press.y];
  press.dragged ||= Math.hypot(across, down) > 3;
  if (!press.dragged) return;
  Object.assign(view, { left: press.left + across, top: press.top + down });
  moved();
};

canvas.onpointerup = (event) => {
  if (press && !press.dragged) choosePixel(texelAt(event.offsetX, event.offsetY));
  press = null;
};

canvas.onwheel = (event) => {
  event.preventDefault();
  const zoom = Math.min(Math.max(view.zoom * 2 ** (-event.deltaY / 240), 1 / 32), 256);
  const keep = (origin, at) => at - ((at - origin) * zoom) / view.zoom;
  const [left, top] = [keep(view.left, event.offsetX), keep(view.top, event.offsetY)];
  Object.assign(view, { zoom, left, top });
  moved();
};

canvas.onkeydown = (event) => {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  if (!step[event.key] || !view.pixel) return;
  event.preventDefault();
  choosePixel(view.pixel.map((at, axis) => at + step[event.key][axis]));
};

element("target").onchange = showTarget;
element("channel").onchange = showPicture;
element("frame").onchange = showFrame;
element("verbose").onchange = showTrace;
element("fit").onclick = fit;
element("texels").onclick = () => {
  const middle = texelAt(canvas.clientWidth / 2, canvas.clientHeight / 2);
  const [x, y] = (chosenTarget().on_screen && view.pixel) || middle;
  centre(x + 0.5, y + 0.5, numbersZoom);
};
new ResizeObserver(moved).observe(canvas);

asker("overview", json, (answer) => {
  overview = answer;
  document.title = element("title").textContent = overview.title;
  Object.assign(element("frame"), {
    min: overview.first_frame,
    max: overview.frame_count - 1,
    value: overview.frame,
  });
  element("target").replaceChildren(...overview.targets.map(({ name }) => new Option(name)));
  element("target").value = "final.color";
  showTarget();
})({});
