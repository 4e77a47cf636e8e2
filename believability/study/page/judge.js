// Takes one judge through the study. The server knows how far they are, and the page shows that stage.

import { protocols } from "./answers.js";
import { Api, Refusal } from "./api.js";
import { ask, element, part } from "./dom.js";
import * as screens from "./screens.js";
import { Seat } from "./seat.js";
import { runTrial } from "./trial.js";

/** @import {State, Study} from "./api.js" */

const api = new Api((connected) => {
  part("#connection").textContent = connected
    ? ""
    : "The study cannot be reached just now. Keep this page open: it will carry on by itself, and nothing is lost.";
});

/** @param {Study} study @param {Seat} seat */
function setUpFrame(study, seat) {
  part("#title").textContent = study.title;
  part("#rehearsal").hidden = !study.rehearsal;
  part("#pilot").hidden = !seat.link.pilot;
  const leaving = /** @type {HTMLDialogElement} */ (part("#leaving"));
  part("#leave").addEventListener("click", () => leaving.showModal());
  part("#stay").addEventListener("click", () => leaving.close());
  part("#hand-over").addEventListener("click", () => seat.handOver());
}

/** @param {Study} study @param {Seat} seat @returns {Promise<State | null>} Null if nobody can start here. */
async function admit(study, seat) {
  const { sitter, surely } = seat.last();
  if (sitter && (surely || (await screens.isSameJudge(sitter.judge)))) {
    api.token = sitter.token;
    seat.take(sitter);
    return api.state();
  }
  if (sitter && seat.personal) {
    seat.handOver();
    return null;
  }
  seat.vacate();
  if (study.invite_only && !seat.link.invite && !seat.link.pilot) {
    screens.showMessage("By invitation only", "To take part, please open the personal link that you were given.");
    return null;
  }
  await screens.askConsent(study);
  const { token, state } = await api.join(seat.link);
  api.token = token;
  seat.take({ token, judge: state.judge });
  return state;
}

/** @param {Study} study @param {Seat} seat @param {State} state @returns {Promise<State | null>} The next, if any. */
async function runStage(study, seat, state) {
  part("#judge").textContent = `Judge code: ${state.judge}`;
  part("#pilot").hidden = !state.pilot;
  part("#leave").hidden = !seat.shared || state.stage === "done";
  switch (state.stage) {
    case "questions":
      return screens.askQuestions(api, state.questions);
    case "instructions":
      return screens.instruct(api, state);
    case "trial": {
      const next = await runTrial(api, seat, protocols[study.protocol], state);
      if (state.trial.practice && next.stage === "trial" && !next.trial.practice) {
        await screens.announceRealTrials(next.trial.of);
      }
      return next;
    }
    case "done":
      screens.showDebrief(seat, state);
      return null;
  }
}

/** @param {unknown} error @param {Seat | undefined} seat */
async function explain(error, seat) {
  const text = [element("p", {}, error instanceof Refusal ? error.message : "Something went wrong on this page.")];
  if (error instanceof Refusal && error.code === "bad_token") {
    seat?.forget();
    part("#judge").textContent = "";
    await ask("This run has ended", text, "Start again");
  } else {
    if (!(error instanceof Refusal)) console.error(error);
    await ask(api.token ? "The study cannot go on" : "The study cannot start", text, "Try again");
  }
  location.reload();
}

async function main() {
  let seat;
  try {
    const study = await api.study();
    seat = new Seat(study.id);
    setUpFrame(study, seat);
    let state = await admit(study, seat);
    while (state) state = await runStage(study, seat, state);
  } catch (error) {
    await explain(error, seat);
  }
}

/** The second half of a double click would pause the clip, or press whatever the next screen has in that place. */
function ignoreDoubleClicks() {
  const ignore = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button, .picture")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}

ignoreDoubleClicks();
// The Back button can bring a page back just as it was left, perhaps to someone else.
addEventListener("pageshow", (event) => event.persisted && location.replace(location.href.split("#")[0]));
main();
