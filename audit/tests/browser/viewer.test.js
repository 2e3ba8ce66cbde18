import assert from "node:assert/strict";
import { test } from "node:test";

import { blueprint, pose } from "./assets.js";
import { open } from "./harness.js";

const frames = [pose({ green: [0, 1, 1] }), pose(), pose(), pose({ hasHead: false })];
const behavior = { clips: [{ name: "nod", frames: [1, 2] }], states: [{ name: "broken", frames: [2, 3], then: { kind: "hold" } }] };
const files = { "robot.json": blueprint({ frames, behavior }) };

/**
 * The channels that some pixel of the viewer has.
 * @param {import("playwright-core").Page} page
 */
const hues = (page) =>
  page.evaluate(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    // Chromium logs a warning if one canvas is read twice.
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy?.drawImage(canvas, 0, 0);
    const data = copy?.getImageData(0, 0, canvas.width, canvas.height).data;
    return ["red", "green", "blue"].filter((_, channel) => data?.some((level, at) => at % 4 === channel && level > 0));
  });

test("a card has a strip of frames, and the viewer steps through them and names their layers", async (t) => {
  const { page } = await open(t, ["audit"], files);
  assert.deepEqual(await page.locator(".strip small").allTextContents(), ["0", "1", "2", "3"]);
  const hasHead = await page.evaluate(() => {
    const sheet = /** @type {HTMLImageElement} */ (document.querySelector(".strip img"));
    const { left, width, height } = sheet.getBoundingClientRect();
    return Array.from(document.querySelectorAll(".strip small"), (number) => {
      const above = new OffscreenCanvas(20, sheet.height).getContext("2d");
      above?.drawImage(sheet, 8 + left - number.getBoundingClientRect().left, 0, width, height);
      return above?.getImageData(0, 0, 20, sheet.height).data.some((level, at) => at % 4 === 2 && level > 0);
    });
  });
  assert.deepEqual(hasHead, [true, true, true, false]);
  await page.getByRole("button", { name: "View" }).click();
  const [large, small] = await Promise.all(["canvas", ".picture"].map((each) => page.locator(each).boundingBox()));
  assert.ok(large && small && large.height > 2 * small.height);
  assert.deepEqual(await hues(page), ["red", "blue"]);
  await page.getByRole("slider").press("End");
  await page.getByText("Layers: body (64 voxels), head (0 voxels)").waitFor();
  assert.deepEqual(await hues(page), ["red"]);
});

test("turning shows the back, from the sides that a diff turns to", async (t) => {
  const { page } = await open(t, ["audit"], files);
  await page.getByRole("button", { name: "View" }).click();
  const seen = [];
  for (let turns = 1; turns <= 4; turns++) {
    await page.getByRole("button", { name: "Turn" }).click();
    seen.push((await hues(page)).includes("green"));
  }
  assert.deepEqual(seen, [false, true, true, false]);
});

test("a state plays to its end, a clip loops, and closing leaves the search alone", async (t) => {
  const { page } = await open(t, ["audit"], files);
  await page.getByRole("searchbox").fill("tin");
  await page.getByRole("button", { name: "View" }).click();
  const menu = page.getByRole("combobox", { name: "Clip or state" });
  await menu.selectOption("State broken");
  await page.getByRole("button", { name: "Play" }).waitFor();
  await page.getByText("Frame 3, turned 0°").waitFor();
  await menu.selectOption("Clip nod");
  for (const frame of [1, 2, 1]) {
    await page.waitForFunction((frame) => document.getElementById("viewer-caption")?.textContent.startsWith(`Frame ${frame}`), frame);
  }
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  assert.equal(await page.getByRole("searchbox").inputValue(), "tin");
});
