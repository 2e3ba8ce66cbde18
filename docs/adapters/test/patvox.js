import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export const repository = resolve(import.meta.dirname, "../../..");
const binary = resolve(repository, process.env.PATVOX ?? "target/debug/patvox");

/**
 * Runs patvox at the top of the repository.
 * @param {string[]} words
 * @param {string} [input]
 */
export function patvox(words, input) {
  const run = spawnSync(binary, words, { cwd: repository, input, encoding: "utf8", maxBuffer: Infinity });
  if (run.error) throw run.error;
  return run;
}
