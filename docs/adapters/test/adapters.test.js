import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { patvox, repository } from "./patvox.js";

test("the pattern adapter agrees on the built-in cases and on the corpus", () => {
  const paths = ["corpora/samples/patterns", "corpora/rules/pattern-truncated-payload"];
  const run = patvox(["parity", ...paths, "--", process.execPath, "docs/adapters/pattern-adapter.js"]);
  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.match(run.stdout, /^(\d{4}) cases: \1 same/);
});

test("the Eggox adapter carries valid and invalid blueprints both ways", () => {
  const paths = ["corpora/samples/blueprints", "corpora/rules/source-rle", "corpora/rules/grid-row"];
  const command = [process.execPath, "docs/adapters/eggox-adapter.js", "docs/adapters/test/eggox-stand-in.js"];
  const run = patvox(["parity", ...paths, "--", ...command]);
  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.match(run.stdout, /cases: \d\d same/);
});

test("the manual shows the adapter that is tested", () => {
  const [manual, adapter] = ["docs/parity.md", "docs/adapters/pattern-adapter.js"].map((path) =>
    readFileSync(join(repository, path), "utf8"),
  );
  assert.ok(manual.includes(adapter));
});
