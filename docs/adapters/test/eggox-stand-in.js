// The two functions that the Eggox CLI exports, played by `patvox convert`.
import { patvox } from "./patvox.js";

/** @param {string} container */
const convertTo = (container) => (/** @type {object} */ blueprint) => {
  const { status, stdout, stderr } = patvox(["convert", "-", "--to", container], JSON.stringify(blueprint));
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
};

export const encodeBlueprint = convertTo("payload");
export const decodeBlueprint = convertTo("document");
