// Small assets to make pages of.

/**
 * The voxels of a box that starts at a height.
 * @param {number} side
 * @param {number} bottom
 * @param {number} colour
 */
const cube = (side, bottom, colour) =>
  Array.from({ length: side ** 3 }, (_, at) => [at % side, Math.floor(at / side) % side, bottom + Math.floor(at / side ** 2), colour]);

/**
 * One frame of a robot with a red body and a blue head.
 * @param {{ hasHead?: boolean, green?: number[] }} options `green` is a cell of the body
 */
export function pose({ hasHead = true, green = [] } = {}) {
  const body = cube(4, 0, 1).map(([x, y, z]) => [x, y, z, [x, y, z].join() === green.join() ? 2 : 1]);
  const head = hasHead ? cube(2, 4, 3) : [];
  return { layers: Object.entries({ body, head }).map(([name, voxels]) => ({ name, visible: true, voxels })) };
}

/**
 * A document of that robot.
 * @param {object} fields
 */
export const blueprint = (fields) =>
  JSON.stringify({
    format: "eggox-blueprint",
    version: 1,
    display_name: "Tin robot",
    item_type: "solid",
    size: { x: 4, y: 4, z: 6 },
    palette: ["#000000", "#c80000", "#00c800", "#0000c8"],
    rotations: 4,
    frames: [pose()],
    ...fields,
  });

/**
 * A blank pattern of 128 by 64 cells.
 * @param {{ scale?: number, lastByte?: number }} options
 */
export function widePattern({ scale = 0, lastByte = 0 } = {}) {
  const bytes = Buffer.alloc(3 + 1024);
  bytes.writeUInt16LE(scale | (126 << 3) | (62 << 10), 1);
  bytes[1026] = lastByte;
  return bytes.toString("base64url");
}
