import { createInterface } from "node:readline";
import { decode, encode } from "./pattern-codec.js"; // Your codec goes here.

/** @type {Record<string, (request: any) => object>} */
const operations = {
  encode: ({ width, height, scale, bits }) => ({
    pattern: encode({ width, height, scale, cells: Array.from(bits, Number) }),
  }),
  decode({ pattern }) {
    const { width, height, scale, cells } = decode(pattern);
    return { width, height, scale, bits: cells.join("") };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const operation = operations[request.op] ?? (() => ({ unsupported: true }));
  const answer = await Promise.try(operation, request).catch((error) => ({ error: String(error) }));
  console.log(JSON.stringify({ id: request.id, ...answer }));
}
