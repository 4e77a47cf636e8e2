// Who is at this browser, and what it remembers of them.

/** @import {Link} from "./api.js" */
/** @typedef {{token: string, judge: string}} Sitter */
/** @typedef {"sessionStorage" | "localStorage"} Store */

// A browser may be set to refuse storage. The study then still runs, but cannot resume.

/** @param {Store} store @param {string} key */
function read(store, key) {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Store} store @param {string} key @param {object | null} value Null removes it. */
function write(store, key, value) {
  try {
    if (value) window[store].setItem(key, JSON.stringify(value));
    else window[store].removeItem(key);
  } catch {
    // See above.
  }
}

function wasReloaded() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return navigation?.type === "reload";
}

export class Seat {
  #key;
  #draftKey;

  /** @param {string} studyId */
  constructor(studyId) {
    const query = new URLSearchParams(location.search);
    /** @param {string} name */
    const value = (name) => query.get(name)?.trim() || undefined;
    /** @type {Link} */
    this.link = {
      invite: value("invite"),
      participant: value("PROLIFIC_PID") ?? value("participant"),
      pilot: value("pilot"),
    };
    /** Whether judges take turns at this computer. */
    this.shared = query.has("lab") && value("lab") !== "0";
    /** Whether the link itself stands for one judge. */
    this.personal = Boolean(this.link.invite ?? this.link.participant);
    this.#key = `understudy ${studyId} ${JSON.stringify(this.link)}`;
    this.#draftKey = `${this.#key} draft`;
  }

  /**
   * Who last used this link here. Only after a reload of their own tab is it `surely` still them.
   * @returns {{sitter: Sitter | null, surely: boolean}}
   */
  last() {
    const inTab = read("sessionStorage", this.#key);
    if (inTab) return { sitter: inTab, surely: wasReloaded() };
    return { sitter: this.shared ? null : read("localStorage", this.#key), surely: false };
  }

  /** @param {Sitter} sitter */
  take(sitter) {
    write("sessionStorage", this.#key, sitter);
    if (!this.shared) write("localStorage", this.#key, sitter);
  }

  /** Clears the tab. On an ordinary link, the judge can still come back until someone else has joined. */
  vacate() {
    write("sessionStorage", this.#key, null);
    write("sessionStorage", this.#draftKey, null);
  }

  forget() {
    this.vacate();
    write("localStorage", this.#key, null);
  }

  /** Starts afresh, without the parts of the link that would lead the next person to this judge's trials. */
  handOver() {
    this.vacate();
    const url = new URL(location.href);
    for (const name of ["invite", "PROLIFIC_PID", "participant"]) url.searchParams.delete(name);
    url.hash = "";
    location.replace(url);
  }

  /** @param {string} trial @param {Record<string, string>} values Entered, and not yet sent. */
  keepDraft(trial, values) {
    write("sessionStorage", this.#draftKey, { trial, values });
  }

  /** @param {string} trial @returns {Record<string, string>} */
  draft(trial) {
    const draft = read("sessionStorage", this.#draftKey);
    return draft?.trial === trial ? draft.values : {};
  }
}
