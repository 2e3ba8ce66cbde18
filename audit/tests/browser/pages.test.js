import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { open } from "./harness.js";

const corpora = fileURLToPath(new URL("../../../corpora", import.meta.url));
const mixed = {
  "list.txt": "stripes ABMIVVU\nroomy ABMIDw8A\ncut ABMIVQ\ndirty ABMIpaV",
  "short.bin": "\x03\x00",
};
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
    assert.equal(await page.locator("script, img:not([src^='data:'])").count(), 1);
  }
});

test("the page's policy refuses any other script, and any picture from outside", async (t) => {
  const { page, faults } = await open(t, ["audit"], mixed);
  const refused = await page.evaluate(async () => {
    const violation = () =>
      new Promise((resolve) => addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective)));
    document.body.append(Object.assign(document.createElement("script"), { text: "0" }));
    const script = await violation();
    document.body.append(Object.assign(new Image(), { src: "beside-the-page.png" }));
    return [script, await violation()];
  });
  assert.deepEqual(refused, ["script-src-elem", "img-src"]);
  // The browser logs both refusals.
  await page.close();
  faults.length = 0;
});

test("100,000 assets give a page of 1,000, with the last line's failure first", async (t) => {
  const line = (/** @type {number} */ n) =>
    `p${n} ${Buffer.from([0, 0x33, 0x08, n >> 16, n >> 8, n, 0x55]).toString("base64url")}\n`;
  const list = Array.from({ length: 99_999 }, (_, n) => line(n)).join("") + "cut ABMIVQ";
  const { page, titles } = await open(t, ["audit"], { "list.txt": list });
  const shown = await titles();
  assert.deepEqual([shown.length, shown[0]], [1000, "cut"]);
  assert.match(await page.locator("#left-out").innerText(), /99,000 more are in assets\.csv/);
  await page.getByRole("searchbox").fill("p998");
  assert.deepEqual(await titles(), ["p998"]);
});

test("a diff has old, new and their difference side by side, and filters", async (t) => {
  const files = { "old.txt": "bars ABMIVVU\ngone ABMIpaU", "new.txt": "bars ABMIDw8\nfresh AAoACQ" };
  const { page, titles } = await open(t, ["diff", "old.txt", "new.txt"], files);
  assert.deepEqual(await titles(), ["gone", "fresh", "bars"]);
  await page.getByRole("combobox", { name: "Change" }).selectOption("image-changed");
  const [old, now, difference] = await Promise.all(
    ["Old", "New", "Difference"].map((name) => page.getByRole("img", { name }).boundingBox()),
  );
  assert.ok(old && now && difference);
  assert.ok(old.x < now.x && now.x < difference.x && old.y === difference.y);
  await page.getByRole("button", { name: "1 breaking" }).click();
  assert.deepEqual(await titles(), ["gone"]);
});

test("the corpora's pictures all load, and their page fits a phone", async (t) => {
  const { page } = await open(t, ["audit", `${corpora}/samples`, `${corpora}/rules`], {}, { viewport: { width: 360, height: 740 } });
  const loaded = await page.evaluate(() => Array.from(document.images, (image) => image.naturalWidth > 0));
  assert.ok(loaded.length > 100 && loaded.every(Boolean));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a dark screen gets a dark page, and paper a light one with every rule", async (t) => {
  const { page } = await open(t, ["audit"], mixed, { colorScheme: "dark" });
  const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
  const dark = await ink();
  await page.emulateMedia({ media: "print" });
  const printed = await ink();
  await page.emulateMedia({ media: "screen", colorScheme: "light" });
  assert.deepEqual([printed === dark, printed], [false, await ink()]);

  const passedRule = page.getByText("pattern-unsupported-version");
  assert.equal(await passedRule.isVisible(), false);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await passedRule.isVisible(), true);
});

test("without scripts every card is there, and the dead filters are not", async (t) => {
  const { page, titles } = await open(t, ["audit"], mixed, { javaScriptEnabled: false });
  assert.deepEqual(await titles(), everything);
  assert.equal(await page.getByRole("search").count(), 0);
});
