// A rehearsal study, served by the real program, and a real Chromium to open it in.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

const PROGRAM = process.env.UNDERSTUDY ?? "build/understudy";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

function understudy(...words) {
  return JSON.parse(execFileSync(PROGRAM, [...words, "--json"], { encoding: "utf8", stdio: "pipe" }));
}

/** One copy of the lab's study, and its server. */
class Served {
  #server;

  constructor(folder) {
    this.folder = folder;
  }

  async start() {
    const words = ["study", "serve", this.folder, "--port", String(this.links?.port ?? 0), "--json"];
    this.#server = spawn(PROGRAM, words, { stdio: ["ignore", "pipe", "inherit"] });
    let printed = "";
    for await (const part of this.#server.stdout.iterator({ destroyOnReturn: false })) {
      printed += part;
      if (printed.trimEnd().endsWith("}")) break;
    }
    this.links = JSON.parse(printed);
  }

  async stop(signal) {
    this.#server.kill(signal);
    const [code] = await once(this.#server, "exit");
    if (signal !== "SIGKILL") assert.equal(code, 0);
  }

  /** What `study export` writes, as an object for each row. */
  votes() {
    const file = join(mkdtempSync(`${this.folder}-export`), "votes.csv");
    understudy("study", "export", this.folder, "--out", file);
    const rows = [[]];
    const text = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
    for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r?\n)/g)) {
      rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
      if (end !== ",") rows.push([]);
    }
    const [headings, ...cells] = rows.slice(0, -1);
    return cells.map((row) => Object.fromEntries(headings.map((heading, i) => [heading, row[i]])));
  }
}

export class Lab {
  #folder = mkdtempSync(join(tmpdir(), "understudy-browser-"));

  /** Makes a study of two-second clips, each of `brawler` against `builtin-normal`. */
  async open(protocol) {
    const takes = join(this.#folder, "takes");
    understudy("match", "boxing", "scripted:brawler", "builtin", "--games", "2", "--out", takes);
    understudy("match", "boxing", "builtin", "scripted:brawler", "--games", "2", "--seed", "9", "--out", takes);
    const clips = ["--protocol", protocol, "--clip-seconds", "2", "--clips", "4"];
    understudy("study", "new", takes, "--out", join(this.#folder, "study"), ...clips);
    this.browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  }

  async close() {
    await this.browser?.close();
    rmSync(this.#folder, { recursive: true });
  }

  /** Serves a fresh copy of the study until the test ends. `changes` replace one-line keys of study.toml. */
  async serve(test, changes = {}) {
    const served = new Served(mkdtempSync(join(this.#folder, "copy-")));
    cpSync(join(this.#folder, "study"), served.folder, { recursive: true });
    const file = join(served.folder, "study.toml");
    let text = readFileSync(file, "utf8");
    const settings = { trials_per_judge: 2, practice_trials: 0, attention_checks: 0, ...changes };
    for (const [key, value] of Object.entries(settings)) {
      text = text.replace(new RegExp(`^${key} = .*$`, "m"), () => `${key} = ${JSON.stringify(value)}`);
    }
    writeFileSync(file, text);
    await served.start();
    test.after(() => served.stop("SIGINT"));
    return served;
  }

  /** A tab in a browser profile of its own. The test fails if its script throws. */
  async tab(test, device = DESKTOP) {
    const context = await this.browser.newContext(device);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    return page;
  }
}
