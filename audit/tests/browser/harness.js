// Runs patvox in a temporary folder, and opens what it writes in a headless browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

const patvox = resolve(process.env.PATVOX ?? assert.fail("set PATVOX to the path of the binary"));
export const isFirefox = process.env.PATVOX_BROWSER === "firefox";

/** @param {string[]} names */
const onPath = (...names) =>
  process.env.PATH?.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync) ?? assert.fail(`${names[0]} is not on the PATH`);

// The channel makes Playwright speak WebDriver BiDi, which a Firefox without its patches knows.
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox", "firefox-esr") })
  : chromium.launch({ executablePath: onPath("chromium"), args: ["--disable-gpu"] }));
after(() => browser.close());

/**
 * Opens the page of a command. The test fails if the page makes a request or logs an error.
 * @param {import("node:test").TestContext} test
 * @param {string[]} command
 * @param {Record<string, string>} files what the working directory holds
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function open(test, command, files = {}, options = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "patvox-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const run = spawnSync(patvox, [...command, "--out", "out", "--html"], { cwd, encoding: "utf8" });
  assert.ifError(run.error);
  assert.equal(run.stderr, "");

  const file = command[0] === "diff" ? "changes.html" : "report.html";
  const url = pathToFileURL(join(cwd, "out", file)).href;
  const page = await browser.newPage(options);
  /** @type {string[]} */
  const faults = [];
  page.on("request", (request) => request.url().startsWith(url) || request.url().startsWith("data:") || faults.push(request.url()));
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  let areFaultsAllowed = false;
  test.after(async () => {
    await page.close();
    rmSync(cwd, { recursive: true });
    if (!areFaultsAllowed) assert.deepEqual(faults, []);
  });
  await page.goto(url);
  const titles = () => page.locator("article:not([hidden]) h3, #lines b").allTextContents();
  return { page, url, titles, allowFaults: () => (areFaultsAllowed = true) };
}
