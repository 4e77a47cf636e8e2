// The screens before, between and after the trials.

import { ask, counted, element, Form, paragraphs, radios, show } from "./dom.js";

/** @import {Api, Question, State, Study} from "./api.js" */
/** @import {Seat} from "./seat.js" */

const LONGEST_TYPED_ANSWER = 200;

/** @param {string} text */
const line = (text) => element("p", {}, text);

/** @param {string} heading @param {string} text */
export function showMessage(heading, text) {
  show("prose", heading, line(text));
}

/** @param {string} judge */
export async function isSameJudge(judge) {
  const text = [line(`Judge ${judge} has already begun this study in this browser. Is that you?`)];
  return (await ask("Welcome back", text, `Continue as judge ${judge}`, "Start as someone else")) === 0;
}

/** Returns once someone has agreed. @param {Study} study */
export async function askConsent(study) {
  const length = `It takes about ${counted(Math.max(1, Math.round(study.minutes)), "minute")}.`;
  const text = [element("p", { class: "lead" }, length), ...paragraphs(study.consent)];
  while ((await ask("Before you take part", text, "I agree to take part", "I do not agree")) !== 0) {
    await ask("You are not taking part", [line("Nothing about you was stored. You can close this page.")], "Go back");
  }
}

/** @param {Question} question */
function questionField({ name, text, choices }) {
  // A field with a name such as "append" would hide the form's own property of that name.
  const field = `question-${name}`;
  const options = choices.map((choice) => ({ value: choice, label: choice }));
  if (options.length > 0) return radios(field, [text], "options list", options);
  return element(
    "label",
    { class: "typed" },
    element("span", {}, text, " ", element("small", {}, "Optional")),
    element("input", { type: "text", name: field, maxlength: LONGEST_TYPED_ANSWER, dir: "auto" }),
  );
}

/** @param {Api} api @param {Question[]} questions */
export function askQuestions(api, questions) {
  const form = new Form(questions.map(questionField), "Continue");
  show("prose", "About you", form.node);
  return form.sent((values) =>
    api.answerQuestions(Object.fromEntries(questions.map(({ name }) => [name, values[`question-${name}`].trim()]))),
  );
}

/** @param {Api} api @param {Extract<State, {stage: "instructions"}>} state */
export async function instruct(api, { instructions, practice_trials: practice, trials }) {
  const plan =
    practice > 0
      ? `You have ${counted(practice, "practice trial")}, then ${counted(trials, "real one")}.`
      : `You have ${counted(trials, "trial")}.`;
  const text = [...paragraphs(instructions), line(`${plan} Each answer is saved as you send it, and is then final.`)];
  await ask("What to do", text, practice > 0 ? "Start the practice" : "Start");
  return api.begin();
}

/** @param {number} trials */
export function announceRealTrials(trials) {
  const text = [line(`Next: ${counted(trials, "real trial")}, done in just the same way.`)];
  return ask("That was the practice", text, "Start the real trials");
}

/** @param {Seat} seat @param {Extract<State, {stage: "done"}>} state */
export function showDebrief(seat, { judge, debrief, completion_url: completionUrl }) {
  const next = element("button", { type: "button", class: completionUrl ? "" : "primary" }, "Next judge");
  next.addEventListener("click", () => seat.handOver());
  show(
    "prose",
    "You have finished",
    element("p", { class: "lead" }, "All your answers are saved."),
    ...paragraphs(debrief),
    element(
      "p",
      { class: "code" },
      "Your judge code ",
      element("strong", {}, judge),
      element("small", {}, " Keep it, in case you want your answers erased."),
    ),
    element(
      "div",
      { class: "actions" },
      Boolean(completionUrl) && element("a", { class: "primary", href: completionUrl }, "Confirm that you took part"),
      seat.shared && next,
    ),
  );
}
