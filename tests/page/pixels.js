// The page draws for itself, so its canvases are held equal to the program's own PNG frames.
import assert from "node:assert/strict";
import { cpSync, statSync } from "node:fs";
import { EXAMPLES, pageTest, press, textOf, textsOf } from "./support.js";

const FRAMING = "--canvas 170x170 --origin 80,150";

pageTest("every tick of the example is the console's, in a page under 5 MB", async (desk) => {
  desk.run(`preview fenn.scml ${FRAMING} -o page.html`);
  desk.run(`preview fenn.scml ${FRAMING} -o frames/`);
  assert.ok(statSync(desk.path("page.html")).size < 5e6);
  const page = await desk.open("page.html");
  const names = await textsOf(page, "#animations .name");
  assert.equal(names.length, 8);
  for (const name of names) {
    await desk.expectFrames(page, 0, `frames/${name}`);
    await press(page, "ArrowDown");
  }
});

pageTest("skins, mirroring and travel are exact on both sides, streamed at 4bpp", async (desk) => {
  const project = `fenn.scml --anim roll --anim hit --mirror hit --root-motion roll=root --height 56 --bpp 4 --stream --skin knight=knight --skin frost=frost ${FRAMING}`;
  const view = "--wear knight --wear frost --flip --follow";
  desk.run(`preview ${project} -o page.html`);
  desk.run(`preview ${project} ${view} -o console/`);
  desk.run(`preview ${project} ${view} --ideal -o ideal/`);
  const page = await desk.open("page.html");
  await page.click("#skins >> text=knight");
  await page.click("#skins >> text=frost");
  await press(page, "3", "m", "f");
  for (const name of ["roll", "hit"]) {
    await desk.expectFrames(page, 0, `ideal/${name}`);
    await desk.expectFrames(page, 1, `console/${name}`);
    await press(page, "ArrowDown");
  }
  // The mirrored copy, mirrored again, has its source's own ideal.
  desk.run(`preview ${project} --wear knight --wear frost --ideal --show hit -o plain/`);
  await desk.expectFrames(page, 0, "plain");
});

pageTest("a compressed file is exact, and shows the time that decoding takes", async (desk) => {
  const convert =
    "convert fenn.scml --anim walk --height 64 --compress --size 64 --json -o fenn.spr";
  const figures = JSON.parse(desk.run(convert).stdout);
  desk.run(`preview fenn.spr ${FRAMING} -o page.html`);
  desk.run(`preview fenn.spr ${FRAMING} -o frames/`);
  const page = await desk.open("page.html");
  await desk.expectFrames(page, 0, "frames");
  assert.match(await textOf(page, "#summary"), /compressed/);
  await page.click('[data-graph="decode_time"] .jump');
  const worst = parseFloat(await textOf(page, '[data-graph="decode_time"] output'));
  assert.ok(worst > 0 && Math.abs(worst - figures.decode_percent) <= 0.1);
});

pageTest("a character larger than the screen is exact", async (desk) => {
  const framing = "--canvas 420x330 --origin 200,310";
  desk.run("convert fenn.scml --anim hurt --height 260 --budget full --effort 0 -o big.spr");
  desk.run(`preview big.spr ${framing} -o page.html`);
  desk.run(`preview big.spr ${framing} -o frames/`);
  await desk.expectFrames(await desk.open("page.html"), 0, "frames");
});

pageTest("the ideal of pixel art is exact", async (desk) => {
  const project = `fenn.scml --anim turn --height 60 --pixel-art --effort 0 --ideal ${FRAMING}`;
  desk.run(`preview ${project} -o page.html`);
  desk.run(`preview ${project} -o frames/`);
  await desk.expectFrames(await desk.open("page.html"), 0, "frames");
});

pageTest("a mesh that bends is exact, in the ideal and on the console", async (desk) => {
  cpSync(
    `${EXAMPLES}/../tests/import/fuzz/seeds/dragonbones/everything.json`,
    desk.path("eel.json"),
  );
  cpSync(desk.path("everyday/tail.png"), desk.path("red.png"));
  cpSync(desk.path("everyday/ear.png"), desk.path("blue.png"));
  const project = `eel.json --anim swim --hide head --hide lure --scale 3.3 ${FRAMING}`;
  desk.run(`preview ${project} -o page.html`);
  desk.run(`preview ${project} -o console/`);
  desk.run(`preview ${project} --ideal -o ideal/`);
  const page = await desk.open("page.html");
  await press(page, "3");
  await desk.expectFrames(page, 0, "ideal");
  await desk.expectFrames(page, 1, "console");
});

pageTest("several files stand side by side, a libgeds file among them", async (desk) => {
  desk.run("convert fenn.scml --anim walk --anim turn --height 48 --vram 8 -o small.spr");
  desk.run("convert fenn.scml --anim turn --height 48 --target geds -o stock.spr");
  desk.run(`preview small.spr stock.spr --show turn ${FRAMING} -o page.html`);
  const page = await desk.open("page.html");
  assert.deepEqual(await textsOf(page, "figcaption button"), ["small.spr", "stock.spr"]);
  for (const [pane, name] of ["small", "stock"].entries()) {
    desk.run(`preview ${name}.spr --show turn ${FRAMING} -o ${name}/`);
    await desk.expectFrames(page, pane, name);
  }
  assert.ok(await page.isDisabled('[data-action="ideal"]'));
  await press(page, "4");
  await page.click("figcaption >> text=stock.spr against small.spr");
  assert.equal(await textOf(page, "#budget h3"), "stock.spr");
  assert.match(desk.run("preview small.spr stock.spr -o both.gif", 2).stderr, /only a page/);
});

pageTest("a group is on one screen, with each one's share", async (desk) => {
  cpSync(`${EXAMPLES}/game`, desk.path("game"), { recursive: true });
  const assets = [
    {
      project: "fenn.scml",
      anim: ["walk", "hit"],
      height: 64,
      play: "walk",
      at: [
        [60, 150],
        [250, 20],
      ],
    },
    { project: "game/acorn.scml", at: [[160, 100]] },
  ];
  desk.write(
    "cast.json",
    JSON.stringify({
      version: 1,
      output: "data",
      groups: { wood: { total: { objs: 50, size: 128 } } },
      assets: assets.map((asset) => ({ ...asset, group: "wood" })),
    }),
  );
  desk.run("preview cast.json -o frames/");
  // The first page converts its members again, to learn how their limbs are drawn. The next recalls that.
  desk.run("preview cast.json -o first.html");
  assert.doesNotMatch(desk.run("preview cast.json -o page.html").stderr, /built/);
  const page = await desk.open("page.html");
  await desk.expectFrames(page, 0, "frames");

  const { assets: locked } = JSON.parse(desk.read("cast.json.lock"));
  const [fenn, acorn] = ["fenn.spr", "acorn.spr"].map((name) => ({
    used: JSON.parse(desk.run(`info data/${name} --json`).stdout).objs,
    limit: locked[name].objs,
  }));
  assert.deepEqual(await textsOf(page, "#budget td:nth-child(2)"), [
    `${2 * fenn.used} of ${2 * fenn.limit}`,
    `${acorn.used} of ${acorn.limit}`,
  ]);
  await page.click("#budget >> text=VRAM");
  assert.match(await textOf(page, "#budget tr:first-child"), /^2 × fenn.spr[\d.]+ of \d+ KB/);

  const { width, height } = await page.locator(".frame").boundingBox();
  await page.click(".frame", { position: { x: (62 * width) / 256, y: (110 * height) / 192 } });
  assert.equal(await textOf(page, '#members [aria-pressed="true"] .name'), "fenn.spr");
  assert.deepEqual(await textsOf(page, "#animations .name"), ["walk", "hit"]);
  assert.ok((await textOf(page, '[data-graph="objs"] output')).endsWith(` of ${fenn.limit}`));
  await page.click("#limbs-tab");
  await page.click("#limb-list >> text=head");
  assert.match(await textOf(page, "#limb-story"), /Pre-rendered|Turned/);
});
