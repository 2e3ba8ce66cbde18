import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { blueprint } from "./assets.js";
import { isFirefox, open } from "./harness.js";

const corpora = fileURLToPath(new URL("../../../corpora", import.meta.url));
const mixed = {
  "list.txt": "stripes ABMIVVU\nroomy ABMIDw8A\ncut ABMIVQ\ndirty ABMIpaV",
  "short.bin": "\x03\x00",
};
const chromiumOnly = isFirefox && "Playwright cannot emulate this in Firefox";
const everything = ["cut", "dirty", "short.bin", "roomy", "stripes"];

test("the search finds names, messages and the start of a pattern string", async (t) => {
  const { page, titles } = await open(t, ["audit"], mixed);
  assert.deepEqual(await titles(), everything);
  for (const [query, found] of Object.entries({
    STRIPES: ["stripes"],
    "list.txt truncated": ["cut"],
    ABMIDw8A: ["roomy"],
    MIDw: [],
  })) {
    await page.getByRole("searchbox").fill(query);
    assert.deepEqual(await titles(), found, query);
    assert.equal(await page.getByRole("status").textContent(), `${found.length} of 5`);
    assert.equal(await page.getByText("Nothing on this page").isVisible(), found.length === 0);
  }
});

test("the filters narrow each other, and a count or a rule sets one", async (t) => {
  const { page, titles } = await open(t, ["audit"], mixed);
  const menu = (/** @type {string} */ name) => page.getByRole("combobox", { name });
  await menu("Status").selectOption("fail");
  assert.deepEqual(await titles(), ["cut", "dirty", "short.bin"]);
  await menu("Kind").selectOption("pattern");
  assert.deepEqual(await titles(), ["cut", "dirty"]);
  await menu("Rule").selectOption("pattern-trailing-bits");
  assert.deepEqual(await titles(), ["dirty"]);
  assert.equal(await page.locator("article:visible").count(), 1);

  await page.getByRole("button", { name: "pattern-slack" }).click();
  assert.deepEqual(await titles(), ["roomy"]);
  await page.getByRole("button", { name: "1 passed" }).click();
  assert.deepEqual(await titles(), ["stripes"]);
  await page.getByRole("button", { name: "Clear" }).click();
  assert.deepEqual(await titles(), everything);
});

test("the keyboard is enough", async (t) => {
  const { page, titles } = await open(t, ["audit"], mixed);
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  // The skip link, the search, then the first choice of status.
  await press("Tab", "Enter", "Tab", "Tab", "ArrowDown");
  assert.deepEqual(await titles(), ["cut", "dirty", "short.bin"]);
  await press("Escape");
  assert.deepEqual(await titles(), everything);
  await press("/", ..."roomy", "Enter");
  assert.deepEqual(await titles(), ["roomy"]);
  await press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
  await page.getByText("ABMIDw8A", { exact: true }).last().waitFor();
});

test("names stay text", async (t) => {
  const markup = ["</script><script>document.title='run'</script>", '"><img src=x>', "=1+1", "-w-"];
  const records = [...markup, "two\nlines", "\x1b[31m"].map((name) => ({ name, patternData: "ABMIVVU" }));
  const files = { "old.txt": "ABMIDw8", "new.json": JSON.stringify(records) };
  for (const command of [["audit", "new.json"], ["diff", "old.txt", "new.json"]]) {
    const { page, titles } = await open(t, command, files);
    const shown = await titles();
    for (const name of [...markup, "two\\nlines", "\\u{1b}[31m"]) assert.ok(shown.includes(name), name);
    assert.equal(await page.locator("script:not([type]), img:not([src^='data:'])").count(), 0);
  }
});

test("the page's policy refuses any other script, and any picture from the network", async (t) => {
  const { page, url, allowFaults } = await open(t, ["audit"], mixed);
  allowFaults();
  let requests = 0;
  await using server = createServer((_, response) => response.end(String(++requests)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const markup = `<script>document.title = "run"</script><img src="http://127.0.0.1:${port}/">`;
  const tampered = readFileSync(new URL(url), "utf8") + markup;
  const effects = [];
  for (const text of [tampered, tampered.replace("Content-Security-Policy", "")]) {
    const copy = new URL(`copy-${effects.length}.html`, url);
    writeFileSync(copy, text);
    await page.goto(copy.href);
    effects.push([(await page.title()) === "run", requests]);
  }
  assert.deepEqual(effects, [[false, 0], [true, 1]]);
  server.closeAllConnections();
});

test("each of 100,000 assets can be found, and so can a rule behind 1,200 other failures", async (t) => {
  const line = (/** @type {number} */ n) =>
    `p${n} ${Buffer.from([0, 0x33, 0x08, n >> 16, n >> 8, n, 0x55]).toString("base64url")}\n`;
  const lines = Array.from({ length: 98_799 }, (_, n) => line(n));
  const markup = "</script><img>";
  const files = {
    "list.txt": lines.join("") + "cut ABMIVQ\n".repeat(1200),
    "z.json": JSON.stringify({ name: markup, patternData: "ABMIpaV" }),
  };
  const { page, titles } = await open(t, ["audit"], files);
  assert.equal(await page.getByRole("status").textContent(), "100,000 of 100,000");
  assert.equal((await titles()).length, 1200);
  await page.locator("#lines button").click();
  assert.deepEqual((await titles()).slice(1199, 1202), ["cut", markup, "p0"]);
  await page.locator("form input").fill("p98798");
  assert.deepEqual(await titles(), ["p98798"]);
  await page.locator("button[value=pattern-trailing-bits]").click();
  assert.deepEqual(await titles(), [markup]);
});

test("the address keeps the search and the filters", async (t) => {
  const { page, url, titles } = await open(t, ["audit"], mixed);
  await page.getByRole("searchbox").fill("list.txt &");
  await page.getByRole("combobox", { name: "Status" }).selectOption("warn");
  assert.equal(await page.evaluate(() => location.hash), "#q=list.txt+%26&status=warn");
  await page.goto("about:blank");
  await page.goto(`${url}#q=list.txt&status=fail`);
  assert.deepEqual(await titles(), ["cut", "dirty"]);
  await page.getByRole("link", { name: "Rules without findings" }).click();
  assert.deepEqual(await titles(), ["cut", "dirty"]);
  await page.evaluate(() => (location.hash = "q=roomy"));
  await page.getByText("1 of 5").waitFor();
});

test("what was audited, the broken rules, every place and the advice are in the open", async (t) => {
  const frames = [{ voxels: [[9, 0, 0, 1], [0, 9, 0, 1]] }];
  const files = { "bad.json": blueprint({ display_name: "Rusty", rotations: 3, frames }), "robot.json": blueprint({}) };
  const { page } = await open(t, ["audit", "bad.json", "robot.json", "--manifest"], files);
  assert.match(await page.locator("header").innerText(), /Failed\s+bad.json, robot.json[^]*Audited on \d{4}-/);
  await page.getByRole("heading", { name: "2 broken rules" }).waitFor();
  assert.deepEqual(await page.locator(".own-name:visible").allTextContents(), ["Rusty", "Tin robot"]);
  assert.equal(await page.locator(".places li:visible").count(), 3);
  assert.equal(await page.getByText("Coordinates count from 0").filter({ visible: true }).count(), 2);
  assert.doesNotMatch(await page.locator("main").innerText(), /`/);
});

test("a shop entry has a card, with its price and its colours", async (t) => {
  const attributes = { type: "gradient", colors: ["#ff0000", "#0000ff"], colorSize: 1, movementSpeed: 1 };
  const coil = { name: "coil", rarity: "rare", priceSoft: 250, effectType: "nukeTrail", attributes };
  const catalogue = { patterns: {}, flags: {}, effects: { nukeTrail: { coil } } };
  const { page } = await open(t, ["audit"], { "cosmetics.json": JSON.stringify(catalogue) });
  const card = page.locator("article[data-kind=cosmetic]");
  assert.match((await card.textContent()) ?? "", /effects\/nukeTrail\/coil[^]*rare[^]*250/);
  assert.equal(await card.getByRole("img").getAttribute("width"), "2");
});

test("the corpora's pictures all load, and their page fits a phone", async (t) => {
  const { page } = await open(t, ["audit", `${corpora}/samples`, `${corpora}/rules`], {}, { viewport: { width: 360, height: 740 } });
  const loaded = await page.evaluate(() => Array.from(document.images, (image) => image.naturalWidth > 0));
  assert.ok(loaded.length > 100 && loaded.every(Boolean));
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
});

test("a dark screen gets a dark page, and paper a light one with the failures first", { skip: chromiumOnly }, async (t) => {
  const { page } = await open(t, ["audit"], mixed, { colorScheme: "dark" });
  const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
  const dark = await ink();
  await page.emulateMedia({ media: "print" });
  const printed = await ink();
  await page.emulateMedia({ media: "screen", colorScheme: "light" });
  assert.deepEqual([printed === dark, printed], [false, await ink()]);

  await page.emulateMedia({ media: "print" });
  const failure = await page.locator("article").first().boundingBox();
  const passedRule = await page.getByText("pattern-unsupported-version").boundingBox();
  assert.ok(failure && passedRule && failure.y < passedRule.y);
});

test("without scripts every card is there, and the dead filters are not", { skip: chromiumOnly }, async (t) => {
  const { page, titles } = await open(t, ["audit"], mixed, { javaScriptEnabled: false });
  assert.deepEqual(await titles(), everything);
  assert.equal(await page.getByRole("search").count(), 0);
});
