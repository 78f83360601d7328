// --watch: edits reach an open page. tests/cli/test_watch.c has what needs no browser.
import assert from "node:assert/strict";
import { copyFileSync, renameSync } from "node:fs";
import { animationOf, pageTest, pictureOf, press, textOf, tickOf } from "./support.js";

const QUICK = "--anim walk --anim hit --height 48 --effort 0";

pageTest("an open page follows edits, on the same animation and tick", async (desk) => {
  const after = await desk.watch(`preview fenn.scml ${QUICK} -o my#page.html`);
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
  const after = await desk.watch("preview cast.json -o page.html");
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
