import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { DESKTOP, Lab, PHONE } from "./lab.js";
import { begin, button, choose, heading, inspect, judge, press, watch } from "./steps.js";

const lab = new Lab();
before(() => lab.open("pair"));
after(() => lab.close());

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a judge compares pairs from consent to debrief on a ${name}, and the side is stored`, async (t) => {
    const study = await lab.serve(t);
    const page = await lab.tab(t, { ...device, colorScheme: name === "phone" ? "dark" : "light" });
    await begin(page, study.links.url);
    await page.locator("[data-state=ready]").waitFor();
    await page.getByText("Watch clip A first").waitFor();
    assert.ok(await button(page, "Send answer").isDisabled());
    await inspect(page, `${name}-pair-unwatched`);
    await watch(page);
    await choose(page, "Clip A");
    await inspect(page, `${name}-pair-answered`);
    await press(page, "Send answer");
    await heading(page, "Trial 2 of 2");
    await judge(page, "Clip B");
    await heading(page, "You have finished");

    // A row is about the bot's clip, so it says "human" just when the bot was on the side that was picked.
    const votes = study.votes();
    assert.equal(votes.length, 2);
    ["first", "second"].forEach((picked, i) => {
      assert.equal(votes[i].player, "builtin-normal");
      assert.match(votes[i].side, /^(first|second)$/);
      assert.equal(votes[i].answer, votes[i].side === picked ? "human" : "computer");
    });
  });
}

test("an attention check shows its notice only while the clip plays, and gives no vote", async (t) => {
  const study = await lab.serve(t, { trials_per_judge: 1, attention_checks: 1 });
  const page = await lab.tab(t);
  await begin(page, study.links.url);
  const notices = [];
  for (const next of ["Trial 2 of 2", "You have finished"]) {
    assert.deepEqual(await page.locator(".notice").allTextContents(), ["", ""]);
    const notice = await watch(page);
    if (notice) notices.push(notice);
    await choose(page, /\bB\b|second/.test(notice) ? "Clip B" : "Clip A");
    await press(page, "Send answer");
    await heading(page, next);
  }
  assert.equal(notices.length, 1);
  assert.equal(study.votes().length, 1);
});
