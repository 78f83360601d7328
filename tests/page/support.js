// Running the real program in a new folder, and opening its pages in headless Chromium.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM = process.env.SCML2SPR;
export const EXAMPLES = fileURLToPath(new URL("../../examples", import.meta.url));
const PATIENCE_MS = 60_000;

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Playwright itself turns off the rest of Chromium's own use of the network.
  args: ["--disable-gpu", "--disable-quic", "--disable-sync"],
});

/** A folder with a copy of the example character, and the pages that were opened from it. */
export class Desk {
  folder = mkdtempSync(join(tmpdir(), "scml2spr-page-"));
  complaints = [];
  cleanups = [];

  constructor() {
    cpSync(join(EXAMPLES, "character"), this.folder, { recursive: true });
  }

  path = (name) => join(this.folder, name);
  read = (name) => readFileSync(this.path(name), "utf8");
  write = (name, contents) => writeFileSync(this.path(name), contents);

  /** The words are split at spaces. */
  run(words, status = 0) {
    const ran = spawnSync(PROGRAM, words.split(" "), { cwd: this.folder, encoding: "utf8" });
    assert.equal(ran.status, status, `${words}\n${ran.stderr}`);
    return ran;
  }

  /** Starts a command under --watch. What it returns makes an edit, and gives the outcome of the run that follows. */
  async watch(words) {
    const child = spawn(PROGRAM, [...words.split(" "), "--watch"], { cwd: this.folder });
    const ended = once(child, "exit");
    this.cleanups.push(() => child.kill() && ended);
    let log = "";
    child.stderr.on("data", (text) => (log += text));
    const outcomes = () => [...log.matchAll(/(done|failed); watching/g)].map((match) => match[1]);
    await until(() => outcomes().length);
    return async (edit) => {
      const before = outcomes().length;
      edit();
      await until(() => outcomes().length > before);
      return outcomes().at(-1);
    };
  }

  /** It starts paused, as it does for anyone who asks for less motion. */
  async open(name, prepare = async () => {}) {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 600 },
      reducedMotion: "reduce",
    });
    this.cleanups.push(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => this.complaints.push(message.text()));
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("request", (request) => {
      if (!/^(file|data):/.test(request.url())) this.complaints.push(`asked for ${request.url()}`);
    });
    await prepare(page);
    await page.goto(pathToFileURL(this.path(name)).href);
    await page.waitForSelector("body:not(.loading)");
    return page;
  }

  async clear() {
    for (const cleanup of this.cleanups.reverse()) await cleanup();
    rmSync(this.folder, { recursive: true });
  }

  /** Steps through every tick, and holds a pane's canvas equal to a folder of PNG frames. */
  async expectFrames(page, pane, folder) {
    const frames = readdirSync(this.path(folder)).map((name) =>
      readFileSync(this.path(join(folder, name)), "base64"),
    );
    assert.equal(frames.length - 1, Number(await page.getAttribute("#ruler", "aria-valuemax")));
    assert.deepEqual(await page.evaluate(differingTicks, { pane, frames }), [], folder);
  }
}

/** Runs in the browser. */
async function differingTicks({ pane, frames }) {
  const strike = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const pixelsOf = (source) => {
    const pen = new OffscreenCanvas(source.width, source.height).getContext("2d");
    pen.drawImage(source, 0, 0);
    return pen.getImageData(0, 0, source.width, source.height).data;
  };
  const differing = [];
  let drawn = false;
  strike("Home");
  for (const [tick, frame] of frames.entries()) {
    const png = new Blob([Uint8Array.from(atob(frame), (letter) => letter.charCodeAt(0))]);
    const wanted = pixelsOf(await createImageBitmap(png));
    const shown = pixelsOf(document.querySelectorAll("canvas.pixels")[pane]);
    if (shown.length !== wanted.length || shown.some((value, at) => value !== wanted[at]))
      differing.push(tick);
    drawn ||= wanted.some(Boolean);
    strike("ArrowRight");
  }
  return drawn ? differing : "every frame is empty";
}

/** A test, which also fails if any of its pages logs something or reaches for the network. */
export function pageTest(name, body) {
  test(name, async () => {
    const desk = new Desk();
    try {
      await body(desk);
      assert.deepEqual(desk.complaints, []);
    } finally {
      await desk.clear();
    }
  });
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const textOf = (page, selector) => page.locator(selector).textContent();
export const textsOf = (page, selector) => page.locator(selector).allTextContents();
export const tickOf = async (page) => Number(await textOf(page, "#tick"));
export const animationOf = (page) => textOf(page, '#animations [aria-pressed="true"] .name');
export const pictureOf = (page) =>
  page
    .locator("canvas.pixels")
    .last()
    .evaluate((canvas) => canvas.toDataURL());

/** Waits, with the same patience as for a page. */
async function until(condition) {
  for (const start = Date.now(); !(await condition());) {
    assert.ok(Date.now() - start < PATIENCE_MS, `gave up waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
