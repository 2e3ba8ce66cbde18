import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Ajv } from "ajv";

import { patvox, repository } from "./patvox.js";

const ajv = new Ajv({ strict: true, strictRequired: false });
const validate = ajv.compile(JSON.parse(patvox(["schema"]).stdout));

/** @param {string} path */
function read(path) {
  const bytes = readFileSync(join(repository, path));
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]];
  return JSON.parse(new TextDecoder(encoding).decode(bytes));
}

/** @param {string} pattern */
const corpus = (pattern) => globSync(`corpora/${pattern}`, { cwd: repository });

test("the schema accepts every valid blueprint in the corpora", (context) => {
  const files = corpus("**/*.{json,bin}").concat(corpus("fuzz/*/{blueprint_json,source}/*"));
  let accepted = 0;
  for (const path of new Set(files)) {
    const converted = patvox(["convert", path, "--to", "document"]);
    if (converted.status !== 0) continue;
    // A document is also tried as its author wrote it.
    const isDocument = patvox(["audit", path, "--as", "document", "-q"]).status === 0;
    for (const document of [JSON.parse(converted.stdout), ...(isDocument ? [read(path)] : [])]) {
      assert.ok(validate(document), `${path}: ${ajv.errorsText(validate.errors)}`);
    }
    accepted += 1;
  }
  context.diagnostic(`${accepted} valid blueprints`);
  assert.ok(accepted > 150, `only ${accepted} blueprints were tried`);
});

test("the schema refuses what one value is enough to show", () => {
  const rules = [
    "behavior-area", "behavior-shape", "behavior-use", "blueprint-collision-height", "blueprint-format",
    "blueprint-identity", "blueprint-item-type", "blueprint-name", "blueprint-palette", "blueprint-rotations",
    "blueprint-size", "blueprint-unknown-key", "clip-option", "frame-count", "frame-duration", "frame-grid",
    "grid-row", "layer-count", "layer-name", "layer-visible", "rig-bone-count", "rig-shape", "state-action",
    "state-form",
  ];
  for (const rule of rules) {
    const documents = corpus(`rules/${rule}/trips*.json`).filter((path) => !path.endsWith(".payload.json"));
    assert.notEqual(documents.length, 0, rule);
    for (const path of documents) assert.ok(!validate(read(path)), path);
  }
});
