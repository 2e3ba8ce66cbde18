import assert from "node:assert/strict";
import { test } from "node:test";

import { blueprint, pose, widePattern } from "./assets.js";
import { open } from "./harness.js";

/**
 * @param {import("node:test").TestContext} test
 * @param {string} old
 * @param {string} now
 */
const openDiff = (test, old, now, extension = "json") =>
  open(test, ["diff", `old.${extension}`, `new.${extension}`], { [`old.${extension}`]: old, [`new.${extension}`]: now });

test("a diff has old, new and their difference side by side, and filters", async (t) => {
  const { page, titles } = await openDiff(t, "bars ABMIVVU\ngone ABMIpaU", "bars ABMIDw8\nfresh AAoACQ", "txt");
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

test("each changed frame is drawn facing its change, with its layer and its box", async (t) => {
  const frames = [pose(), pose({ green: [0, 1, 1] }), pose({ hasHead: false }), pose()];
  const { page } = await openDiff(t, blueprint({ frames: [pose(), pose(), pose()] }), blueprint({ frames }));
  assert.deepEqual(await page.locator("h4").allTextContents(), [
    'Frame 1: 1 voxel recoloured, in the layer "body", at x 0, y 1, z 1. Turned 180° to face the change.',
    'Frame 2: 8 voxels removed, in the layer "head", at x 0–1, y 0–1, z 4–5.',
    'Frame 3 is new: 72 voxels added, in the layers "body" and "head", at x 0–3, y 0–3, z 0–5.',
  ]);
  assert.deepEqual([await page.locator(".old").count(), await page.locator(".new").count()], [2, 3]);
  await page.getByRole("button", { name: "View old" }).click();
  assert.equal(await page.getByRole("slider").getAttribute("max"), "2");
});

test("at no width is a picture cropped, or too small to have a pixel for each cell", async (t) => {
  const old = `corner ${widePattern()}\nscaled ${widePattern({ lastByte: 1 })}`;
  const now = `corner ${widePattern({ lastByte: 128 })}\nscaled ${widePattern({ lastByte: 1, scale: 2 })}`;
  const { page } = await openDiff(t, old, now, "txt");
  await page.getByText("A cell covered 1×1 tiles and now covers 4×4").waitFor();
  for (const width of [360, 600, 900, 1200]) {
    await page.setViewportSize({ width, height: 2000 });
    const fits = await page.evaluate(() =>
      Array.from(document.images, (image) => {
        const [inner, outer] = [image, image.parentElement].map((each) => each?.getBoundingClientRect() ?? new DOMRect());
        const isWhole = inner.right <= Math.min(outer.right, innerWidth) + 0.5 && inner.bottom <= outer.bottom + 0.5;
        return isWhole && getComputedStyle(image).objectFit !== "cover" && inner.width >= 128 && inner.height >= 64;
      }),
    );
    assert.deepEqual(fits, Array(6).fill(true), `${width} pixels`);
  }
});

test("a changed palette shows its colours", async (t) => {
  const catalogue = (/** @type {string} */ primaryColor) =>
    JSON.stringify({ patterns: {}, colorPalettes: { sea: { name: "sea", primaryColor, secondaryColor: "#ffffff" } } });
  const repainted = blueprint({ palette: ["#000000", "#ffff00", "#00c800", "#0000c8"] });
  const white = "rgb(255, 255, 255)";
  for (const { sides, colours } of [
    { sides: [catalogue("#0000ff"), catalogue("rgb(255, 0, 0)")], colours: ["rgb(0, 0, 255)", white, "rgb(255, 0, 0)", white] },
    { sides: [blueprint({}), repainted], colours: ["rgb(200, 0, 0)", "rgb(255, 255, 0)"] },
  ]) {
    const { page } = await openDiff(t, sides[0], sides[1]);
    const fills = await page.evaluate(() => Array.from(document.querySelectorAll("rect"), (each) => getComputedStyle(each).fill));
    assert.deepEqual(fills, colours);
  }
});
