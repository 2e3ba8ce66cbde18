// Plays a blueprint in a dialog. It has the view of `draw/isometric.rs`, which cannot be used here:
// pictures of every frame from four sides would be far larger than the voxels.

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {{ name: string, visible: boolean, voxels: number }} Layer
 * @typedef {{ label: string, frames: number[], loops: boolean }} Sequence
 * @typedef {object} Reel as `report/html/reel.rs` writes it
 * @property {Triple} size
 * @property {{ min: Triple, max: Triple }} region around the voxels of all the frames
 * @property {Triple[]} palette
 * @property {number} frameMs
 * @property {{ runs: string, layers: Layer[] }[]} frames
 * @property {Sequence[]} sequences
 */

/** The light on a voxel's top, left and right face. */
const LIGHT = [1, 0.8, 0.6];
/** About how many pixels a picture has each way. */
const PIXELS = 900;

/**
 * The LEB128 numbers in some base64.
 * @param {string} base64
 */
function numbersIn(base64) {
  const numbers = [];
  let [number, shift] = [0, 0];
  for (const character of atob(base64)) {
    const byte = character.charCodeAt(0);
    number |= (byte & 0x7f) << shift;
    shift += 7;
    if (byte < 0x80) {
      numbers.push(number);
      [number, shift] = [0, 0];
    }
  }
  return numbers;
}

/**
 * Where the centre of a cell is seen, in steps of half a voxel across and a quarter down.
 * @param {number} x
 * @param {number} y
 * @param {number} z
 * @param {number} turns quarters, clockwise as seen from above
 */
function project(x, y, z, turns) {
  for (let turn = 0; turn < turns; turn++) [x, y] = [-y, x];
  return [x - y, x + y - 2 * z];
}

/**
 * The steps that hold the reel's region from every side, so that nothing jumps as it turns.
 * @param {Reel} reel
 * @param {number} turns
 */
function stageFor({ region: { min, max } }, turns) {
  const [width, depth, height] = max.map((last, axis) => last - min[axis]);
  const [across, down] = project((min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2, turns);
  const [columns, rows] = [width + depth + 4, width + depth + 2 * height + 8];
  return { left: across - columns / 2, top: down - rows / 2, columns, rows };
}

/**
 * The nearest voxel on each line of sight, as its z above its palette index.
 * @param {Reel} reel
 * @param {number} frame
 * @param {number} turns
 */
function nearestVoxels(reel, frame, turns) {
  const { left, top, columns, rows } = stageFor(reel, turns);
  const [width, depth] = reel.size;
  const [alongX, alongY] = [project(1, 0, 0, turns), project(0, 1, 0, turns)];
  const hits = new Uint16Array(columns * rows);
  const numbers = numbersIn(reel.frames[frame].runs);
  for (let at = 0, cell = 0; at < numbers.length; at += 3) {
    cell += numbers[at];
    // Cells come from the bottom up, and of two on a line of sight the higher is the nearer.
    for (const end = cell + numbers[at + 1]; cell < end; cell++) {
      const [x, y, z] = [cell % width, Math.floor(cell / width) % depth, Math.floor(cell / width / depth)];
      const column = x * alongX[0] + y * alongY[0] - left;
      const row = x * alongX[1] + y * alongY[1] - 2 * z - top;
      hits[row * columns + column] = (z << 8) | numbers[at + 2];
    }
  }
  const seen = [...hits.keys()].filter((line) => hits[line] > 0);
  // Of two voxels on one level, the one that is lower in the picture is in front.
  seen.sort((a, b) => (hits[a] >> 8) - (hits[b] >> 8) || a - b);
  const voxels = seen.map((line) => ({ column: line % columns, row: Math.floor(line / columns), index: hits[line] & 0xff }));
  return { columns, rows, voxels };
}

/**
 * The pixels of one voxel, from its centre.
 * @param {number} step the pixels to a step down
 */
function sprite(step) {
  const pixels = [];
  for (let y = -2 * step; y < 2 * step; y++) {
    for (let x = -2 * step; x < 2 * step; x++) {
      const slope = Math.abs(x + 0.5) / 2;
      const face = y + 0.5 < -slope ? 0 : x < 0 ? 1 : 2;
      if (Math.abs(y + 0.5) < 2 * step - slope) pixels.push({ x, y, light: LIGHT[face] });
    }
  }
  return pixels;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Reel} reel
 * @param {number} frame
 * @param {number} turns
 */
function draw(canvas, reel, frame, turns) {
  const { columns, rows, voxels } = nearestVoxels(reel, frame, turns);
  const step = Math.max(1, Math.floor(PIXELS / Math.max(2 * columns, rows)));
  const image = new ImageData(2 * step * columns, step * rows);
  const { data, width, height } = image;
  const pixels = sprite(step);
  for (const { column, row, index } of voxels) {
    const [red, green, blue] = reel.palette[index];
    for (const { x, y, light } of pixels) {
      const at = 4 * ((step * row + y) * width + 2 * step * column + x);
      data[at] = red * light;
      data[at + 1] = green * light;
      data[at + 2] = blue * light;
      data[at + 3] = 255;
    }
  }
  Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
}

/** @param {Layer} layer */
const describeLayer = ({ name, visible, voxels }) =>
  `${name} (${voxels.toLocaleString("en")} voxel${voxels === 1 ? "" : "s"}${visible ? "" : ", hidden"})`;

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("viewer"));
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (dialog.querySelector(selector));

/**
 * Shows a reel until the dialog closes.
 * @param {Reel} reel
 */
function showReel(reel) {
  const menu = /** @type {HTMLSelectElement} */ (part("select"));
  const slider = /** @type {HTMLInputElement} */ (part("input"));
  const playButton = part("[name=play]");
  const sequences = [{ label: "All frames", frames: [...reel.frames.keys()], loops: true }, ...reel.sequences];
  let [turns, timer] = [0, 0];
  const sequence = () => sequences[menu.selectedIndex];
  const isAtEnd = () => slider.value === slider.max;

  function show() {
    const frame = sequence().frames[slider.valueAsNumber] ?? 0;
    const { layers } = reel.frames[frame];
    draw(/** @type {HTMLCanvasElement} */ (part("canvas")), reel, frame, turns);
    part("#viewer-caption").textContent = `Frame ${frame}, turned ${90 * turns}°`;
    part("#viewer-layers").textContent = layers.length > 0 ? `Layers: ${layers.map(describeLayer).join(", ")}` : "";
  }

  /** @param {number} step */
  function goTo(step) {
    slider.valueAsNumber = step;
    show();
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    playButton.textContent = "Play";
  }

  function play() {
    if (isAtEnd()) goTo(0);
    playButton.textContent = "Pause";
    timer = window.setInterval(() => {
      if (isAtEnd() && !sequence().loops) pause();
      else goTo(isAtEnd() ? 0 : slider.valueAsNumber + 1);
    }, reel.frameMs);
  }

  function rewind() {
    pause();
    slider.max = String(sequence().frames.length - 1);
    goTo(0);
  }

  menu.replaceChildren(...sequences.map(({ label }) => new Option(label)));
  for (const control of [menu, slider, playButton]) control.hidden = reel.frames.length + reel.sequences.length === 1;
  // Each reel replaces the handlers of the last.
  menu.onchange = () => (rewind(), play());
  slider.oninput = () => (pause(), show());
  playButton.onclick = () => (timer ? pause() : play());
  part("[name=turn]").onclick = () => ((turns = (turns + 1) % 4), show());
  dialog.onclose = pause;
  rewind();
}

/** @type {Record<string, Reel | undefined> | undefined} Parsed when the first is wanted. */
let reels;

/** @param {HTMLElement} button */
function open(button) {
  reels ??= JSON.parse(document.getElementById("reels")?.textContent ?? "{}");
  const reel = reels?.[button.dataset.reel ?? ""];
  const title = button.closest("article")?.querySelector("h3")?.textContent;
  part("h2").textContent = button.textContent.replace(/View ?/, () => `${title} `);
  part("#viewer-absent").hidden = Boolean(reel);
  part("#viewer-stage").hidden = !reel;
  if (reel) showReel(reel);
  dialog.showModal();
}

part("[name=close]").addEventListener("click", () => dialog.close());
for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".play"))) {
  button.hidden = false;
  button.addEventListener("click", () => open(button));
}
