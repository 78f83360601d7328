// --watch: edits reach an open page. tests/cli/test_watch.c has what needs no browser.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, renameSync } from "node:fs";
import {
  animationOf,
  pageTest,
  pictureOf,
  press,
  PROGRAM,
  textOf,
  tickOf,
  until,
} from "./support.js";

const QUICK = "--anim walk --anim hit --height 48 --effort 0";

/** Starts a command. What it returns makes an edit, and gives the outcome of the run that follows. */
async function watch(desk, words) {
  const child = spawn(PROGRAM, [...words.split(" "), "--watch"], { cwd: desk.folder });
  const ended = once(child, "exit");
  desk.cleanups.push(() => child.kill() && ended);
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

pageTest("an open page follows edits, on the same animation and tick", async (desk) => {
  const after = await watch(desk, `preview fenn.scml ${QUICK} -o my#page.html`);
  const page = await desk.open("my#page.html");
  await press(page, "ArrowDown", "Shift+ArrowRight", "3");
  const before = await pictureOf(page);
  const reloadedBy = async (edit) => {
    await Promise.all([page.waitForEvent("load"), after(edit)]);
    await page.waitForSelector("body:not(.loading)");
  };

  await reloadedBy(() => copyFileSync(desk.path("frost/tail.png"), desk.path("everyday/tail.png")));
  const edited = await pictureOf(page);
  assert.notEqual(edited, before);
  assert.deepEqual([await animationOf(page), await tickOf(page)], ["hit", 10]);
  assert.equal(await page.locator(".pane").count(), 2);

  const project = desk.read("fenn.scml");
  const good = desk.read("my#page.html");
  assert.equal(await after(() => desk.write("fenn.scml", project.slice(0, 20000))), "failed");
  await page.waitForSelector("#failure");
  assert.match(await textOf(page, "#failure-text"), /fenn\.scml:\d+/);
  assert.equal(await pictureOf(page), edited);
  assert.ok(desk.read("my#page.html") === good);

  // As an editor saves: beside the file, and then over it.
  await reloadedBy(() => {
    desk.write("saving.tmp", project.replace('name="strike"', 'name="slash"'));
    renameSync(desk.path("saving.tmp"), desk.path("fenn.scml"));
  });
  assert.ok(await page.isVisible(".cue >> text=slash"));
  assert.ok(await page.isHidden("#failure"));
});

pageTest("a group's page follows its manifest, and shows a member's own error", async (desk) => {
  const manifest = (height) =>
    JSON.stringify({
      version: 1,
      output: "data",
      assets: [{ project: "fenn.scml", anim: ["walk"], effort: 0, height }],
    });
  desk.write("cast.json", manifest(40));
  desk.run("build cast.json"); // so that the first run reads the art only to check its cache
  const after = await watch(desk, "preview cast.json -o page.html");
  const page = await desk.open("page.html");
  const before = await pictureOf(page);
  await Promise.all([
    page.waitForEvent("load"),
    after(() => desk.write("cast.json", manifest(60))),
  ]);
  await page.waitForSelector("body:not(.loading)");
  assert.notEqual(await pictureOf(page), before);
  assert.equal(await after(() => desk.write("everyday/tail.png", "half")), "failed");
  await page.waitForSelector("#failure-text >> text=tail.png");
});
