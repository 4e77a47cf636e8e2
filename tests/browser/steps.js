// What a simulated judge does on the page, and what is checked of each screen.

import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";

export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const judgeCode = async (page) => (await page.locator("#judge").textContent()).replace("Judge code: ", "");

/** From the link to the first trial of a study that has no practice. */
export async function begin(page, url) {
  await page.goto(url);
  await press(page, "I agree to take part");
  await page.getByRole("radio").first().check();
  await press(page, "Continue");
  await press(page, "Start");
  await heading(page, "Trial 1 of 2");
}

/** Plays every clip of the trial to its end, and returns the attention notice if one was shown. */
export async function watch(page) {
  let notice = "";
  for (const clip of await page.locator(".clip").all()) {
    await clip.locator("button[aria-disabled=false]").waitFor();
    await clip.evaluate((node) => {
      const box = node.querySelector(".notice");
      new MutationObserver(() => (node.shown ||= box.textContent)).observe(box, { childList: true });
    });
    await clip.getByRole("button").click();
    await clip.getByText("Watched").waitFor();
    const seen = await clip.evaluate((node) => {
      const video = node.querySelector("video");
      return { frames: video.getVideoPlaybackQuality().totalVideoFrames, width: video.videoWidth, notice: node.shown };
    });
    assert.ok(seen.frames >= 30 && seen.width > 0, `the video did not really play: ${JSON.stringify(seen)}`);
    notice ||= seen.notice ?? "";
  }
  return notice;
}

/** Fills in every question of the trial, without sending. */
export async function choose(page, answer, reason = "") {
  for (const group of await page.locator(".answer").all()) {
    await group.getByRole("radio", { name: answer }).check();
    await group.getByRole("radio", { name: "Very sure" }).check();
  }
  await page.getByRole("textbox").fill(reason);
}

export async function judge(page, answer, reason) {
  await watch(page);
  await choose(page, answer, reason);
  await press(page, "Send answer");
}

/** Checks that the screen fits and breaks no accessibility rule. Saves a picture if $SCREENSHOTS names a folder. */
export async function inspect(page, name) {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  }
  await page.evaluate(axe.source);
  // The clips have no sound to caption.
  const { violations } = await page.evaluate(() => window.axe.run({ rules: { "video-caption": { enabled: false } } }));
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  assert.deepEqual(faults, [], name);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${name} scrolls sideways`);
}
