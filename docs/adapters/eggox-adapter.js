// Usage: node eggox-adapter.js MODULE, where MODULE is the Eggox CLI's single file.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { decodeBlueprint, encodeBlueprint } = await import(pathToFileURL(process.argv[2]).href);

/** @type {Record<string, (request: any) => object>} */
const operations = {
  compile: ({ document }) => ({ source: encodeBlueprint(document).voxel_source_b64 }),
  decompile: ({ source }) => ({
    document: decodeBlueprint({ display_name: "Untitled", item_type: "seat", voxel_source_b64: source }),
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const operation = operations[request.op] ?? (() => ({ unsupported: true }));
  const answer = await Promise.try(operation, request).catch((error) => ({ error: String(error) }));
  console.log(JSON.stringify({ id: request.id, ...answer }));
}
