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
      groups: { wood: {} },
      assets: assets.map((asset) => ({ ...asset, group: "wood" })),
    }),
  );
  desk.run("preview cast.json -o page.html");
  desk.run("preview cast.json -o frames/");
  const page = await desk.open("page.html");
  await desk.expectFrames(page, 0, "frames");

  const objsOf = (name) => JSON.parse(desk.run(`info data/${name}.spr --json`).stdout).objs;
  const shares = await textsOf(page, "#budget td:nth-child(2)");
  assert.deepEqual(shares.map(Number), [2 * objsOf("fenn"), objsOf("acorn")]);

  const { width, height } = await page.locator(".frame").boundingBox();
  await page.click(".frame", { position: { x: (62 * width) / 256, y: (110 * height) / 192 } });
  assert.equal(await textOf(page, '#members [aria-pressed="true"] .name'), "fenn.spr");
  assert.deepEqual(await textsOf(page, "#animations .name"), ["walk", "hit"]);
});
