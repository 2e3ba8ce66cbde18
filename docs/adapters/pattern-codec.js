// A small pattern codec, which stands in for yours.

/** @typedef {{ width: number, height: number, scale: number, cells: number[] }} Canvas */

/** @param {Canvas} canvas */
export function encode({ width, height, scale, cells }) {
  if (width < 2 || width > 129 || height < 2 || height > 65) throw new Error("DimensionOutOfRange");
  if (scale < 0 || scale > 7) throw new Error("ScaleOutOfRange");
  const header = scale | ((width - 2) << 3) | ((height - 2) << 10);
  const bytes = new Uint8Array(3 + Math.ceil(cells.length / 8));
  bytes.set([0, header & 0xff, header >> 8]);
  cells.forEach((cell, at) => (bytes[3 + (at >> 3)] |= cell << (at & 7)));
  return bytes.toBase64({ alphabet: "base64url", omitPadding: true });
}

/**
 * @param {string} text
 * @returns {Canvas}
 */
export function decode(text) {
  if (text.length > 1403) throw new Error("PayloadTooLarge");
  if (!/^[\w-]*$/.test(text) || text.length % 4 === 1) throw new Error("MalformedEncoding");
  const bytes = Uint8Array.fromBase64(text, { alphabet: "base64url" });
  if (bytes.length < 3) throw new Error("TruncatedHeader");
  if (bytes[0] !== 0) throw new Error("UnsupportedVersion");
  const header = bytes[1] | (bytes[2] << 8);
  const [width, height] = [((header >> 3) & 0x7f) + 2, (header >> 10) + 2];
  if ((bytes.length - 3) * 8 < width * height) throw new Error("TruncatedPayload");
  const cells = Array.from({ length: width * height }, (_, at) => (bytes[3 + (at >> 3)] >> (at & 7)) & 1);
  return { width, height, scale: header & 7, cells };
}
