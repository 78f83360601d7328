// The keys, the buttons and the panels.
import assert from "node:assert/strict";
import { animationOf, pageTest, pictureOf, press, textOf, textsOf, tickOf } from "./support.js";

const FENN = "fenn.scml --anim idle --anim walk --anim hit --height 64";
const count = (page, selector) => page.locator(selector).count();

pageTest("it plays 60 ticks a second, or at the chosen speed", async (desk) => {
  desk.run(`preview ${FENN} -o page.html`);
  const page = await desk.open("page.html", (blank) => blank.clock.install({ time: 0 }));
  await page.clock.pauseAt(1e7);
  const ticksIn = async (milliseconds) => {
    await press(page, "Home", "Space");
    await page.clock.runFor(milliseconds);
    await press(page, "Space");
    return tickOf(page);
  };
  // The first frame only starts the clock.
  assert.ok([59, 60].includes(await ticksIn(1000)));
  assert.ok([23, 24].includes(await ticksIn(2000)), "idle has 96 ticks, and loops");
  await press(page, "[", "[");
  assert.equal(await ticksIn(1000), 15);
});

pageTest("the keys and the pointer move through ticks and animations", async (desk) => {
  desk.run(`preview ${FENN} --show walk -o page.html`);
  const page = await desk.open("page.html");
  assert.equal(await animationOf(page), "walk");
  assert.deepEqual(await textsOf(page, ".cue"), ["step", "step"]);
  await press(page, "ArrowLeft");
  assert.equal(await tickOf(page), 35);
  await press(page, "Home", "Shift+ArrowRight", "ArrowRight");
  assert.equal(await tickOf(page), 11);

  const { x, y, width } = await page.locator("#ruler").boundingBox();
  await page.mouse.move(x + 1, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + (width * 20.5) / 36, y + 60);
  await page.mouse.up();
  assert.equal(await tickOf(page), 20);

  await press(page, "ArrowDown");
  assert.deepEqual([await animationOf(page), await tickOf(page)], ["hit", 0]);
  await page.focus("#animations button");
  await press(page, "Enter", "End");
  assert.deepEqual([await animationOf(page), await tickOf(page)], ["idle", 95]);
  await press(page, "?");
  assert.ok(await page.isVisible("#help"));
  await press(page, "Escape");
});

pageTest("the graphs and the budget agree with convert's own figures", async (desk) => {
  const figures = JSON.parse(
    desk.run(`convert ${FENN} --stream --score --json -o fenn.spr`).stdout,
  );
  desk.run(`preview ${FENN} --stream --show hit -o page.html`);
  const page = await desk.open("page.html");
  for (const key of ["objs", "matrices", "line_cycles"]) {
    await page.click(`[data-graph="${key}"] .jump`);
    assert.equal(
      await textOf(page, `[data-graph="${key}"] output`),
      `${figures.animations[2][key]} of ${figures.budget[key]}`,
    );
  }
  await page.click('[data-graph="upload_bytes"] .jump');
  const upload = parseFloat(await textOf(page, '[data-graph="upload_bytes"] output'));
  assert.ok(Math.abs(upload - figures.animations[2].upload_bytes / 1024) <= 0.05);
  assert.ok((await textOf(page, "#budget")).includes(`${figures.score.db.toFixed(1)} dB`));
  await press(page, "w");
  assert.equal(await tickOf(page), figures.score.animations[2].worst_tick);

  await page.click("#budget >> text=OBJs");
  assert.equal(await textOf(page, '[data-graph="objs"] output'), `${figures.objs} of 64`);
  await press(page, "o");
  assert.equal(await count(page, ".plain-obj, .affine-obj"), figures.objs);
  const parts = (await textsOf(page, "#budget > .line .detail")).map(parseFloat);
  assert.ok(Math.abs(parts.reduce((sum, part) => sum + part) - figures.file_bytes / 1024) < 1);

  await page.click("#tiles-tab");
  const blocks = /(\d+) blocks/.exec(desk.run("info fenn.spr").stdout)[1];
  assert.equal(await textOf(page, "#block-count"), `${blocks} blocks of tiles`);
  assert.ok((await count(page, "#palette i")) >= figures.colors);
});

pageTest("the views, overlays, zoom and background switch", async (desk) => {
  desk.run(`preview ${FENN} --show hit --overlay bones --background 102030 --zoom 2 -o page.html`);
  const page = await desk.open("page.html");
  await press(page, "Shift+ArrowRight");
  const plain = await pictureOf(page);
  assert.equal((await page.getAttribute(".bone", "d")).match(/M/g).length, 17);
  await press(page, "b", "h", "n", ...Array(4).fill("ArrowRight"));
  assert.deepEqual(
    await Promise.all([".bone", ".hit-box", ".point"].map((kind) => count(page, kind))),
    [0, 1, 1],
  );
  const tints = await page.locator(".onion").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
  assert.equal(tints, 3, "clear, the previous picture and the next");
  await press(page, ...Array(4).fill("ArrowLeft"));
  assert.equal(await pictureOf(page), plain, "overlays leave the pixels alone");

  await page.click("text=Difference");
  assert.notEqual(await pictureOf(page), plain);
  await page.click("text=Both");
  assert.deepEqual(await textsOf(page, "figcaption strong"), ["Ideal", "Console"]);

  const zoom = () =>
    page
      .locator(".pixels")
      .last()
      .evaluate((canvas) => canvas.clientWidth / canvas.width);
  assert.equal(await zoom(), 2);
  await press(page, "+");
  assert.equal(await zoom(), 3);
  await page.selectOption("#zoom", "8");
  assert.equal(await zoom(), 8);

  const scrolls = () =>
    page.locator(".viewport").evaluateAll((views) => views.map((view) => view.scrollTop));
  const [middle] = await scrolls();
  assert.ok(middle > 50);
  await page.hover(".viewport >> nth=0", { position: { x: 50, y: 50 } });
  await page.mouse.down();
  await page.hover(".viewport >> nth=0", { position: { x: 50, y: 100 } });
  await page.mouse.up();
  assert.deepEqual(await scrolls(), [middle - 50, middle - 50], "a drag moves both panes");
  assert.equal(await count(page, ".limb-outline"), 0, "and chooses no limb");

  const room = async () => (await page.locator("#stage").boundingBox()).height;
  const roomWithGraphs = await room();
  await press(page, "g");
  assert.ok((await room()) > roomWithGraphs);

  const behind = () =>
    page
      .locator(".viewport")
      .last()
      .evaluate((view) => getComputedStyle(view).background);
  assert.match(await behind(), /rgb\(16, 32, 48\)/);
  await page.fill("#colour", "#ff0000");
  assert.match(await behind(), /rgb\(255, 0, 0\)/);
  await page.setInputFiles("#backdrop-file", desk.path("everyday/head.png"));
  await page.waitForSelector('.viewport[style*="data:image/png"]');
});

pageTest("a click on a limb outlines it, and says how it is drawn", async (desk) => {
  const framing = "--canvas 120x120 --origin 60,110";
  desk.run(`preview fenn.scml --anim walk --stream --size 2048 ${framing} -o page.html`);
  const page = await desk.open("page.html");
  const { width, height } = await page.locator(".frame").boundingBox();
  await page.click(".frame", { position: { x: (64 * width) / 120, y: (52 * height) / 120 } });
  assert.match(await textOf(page, "#limb-story"), /^headPre-rendered/);
  assert.equal(await count(page, ".limb-outline"), 1);
  assert.equal(await count(page, ".reason"), 0, "it has all the room that it wants");
  await press(page, "Escape");
  assert.equal(await count(page, ".limb-outline"), 0);
});

pageTest("each way of drawing a limb is told, with the limit that decided it", async (desk) => {
  const cases = [
    ["--effort 0 --budget full", "turned", /Turned.*Decided by --effort 0/],
    ["--budget full --no-stream --vram 24", "turned", /Decided by the limit on VRAM, --vram 24/],
    ["--fps 10", "held", /Held. The pose lasts 6 ticks, because of --fps/],
    ["--objs 6 --stream", "merged", /Merged. It shares one picture with/],
    ["--objs 2 --stream", "shrunk", /Shrunk. Its picture is stored at \d+%.*--objs 2/s],
  ];
  for (const [flags, word, story] of cases) {
    desk.run(`preview fenn.scml --anim walk ${flags} -o page.html`);
    const page = await desk.open("page.html");
    await page.click("#limbs-tab");
    await page.click('[data-graph="matrices"] .jump');
    await page.click(`#limb-list >> text=${word}`);
    assert.match(await textOf(page, "#limb-story"), story);
  }
});

pageTest("the example's page fits a laptop's screen, with every control on it", async (desk) => {
  desk.run("preview fenn.scml --show hit --compare --background DCEAF2 -o page.html");
  const page = await desk.open("page.html");
  const outOfSight = (controls) =>
    controls
      .filter((control) => {
        const { right, bottom } = control.getBoundingClientRect();
        return right > innerWidth || bottom > innerHeight;
      })
      .map((control) => control.textContent);
  assert.deepEqual(await page.locator("button, select, .lane, .frame").evaluateAll(outOfSight), []);
  if (!process.env.SCREENSHOTS) return;
  await page.setViewportSize({ width: 1366, height: 680 });
  await press(page, "Shift+ArrowRight", "ArrowRight", "ArrowRight");
  await page.screenshot({ path: `${process.env.SCREENSHOTS}/page.png` });
});

pageTest("names from the project stay text", async (desk) => {
  const name = `</script><img src=x onerror="alert(1)">'é\\`;
  const escaped = name.replaceAll("<", "&lt;").replaceAll('"', "&quot;");
  desk.write(
    "<i>.scml",
    desk.read("fenn.scml").replace(/name="(walk|step|head)"/g, `name="${escaped}"`),
  );
  desk.run("preview <i>.scml --anim 1 --effort 0 -o page.html");
  const page = await desk.open("page.html");
  assert.equal(await textOf(page, "#title"), "<i>.scml");
  assert.equal(await animationOf(page), name);
  assert.deepEqual(await textsOf(page, ".cue"), [name, name]);
  assert.ok((await textsOf(page, "#limb-list .name")).includes(name));
  assert.equal(await count(page, "img"), 0);
});

pageTest("the same input gives the same page, and no input is replaced by it", async (desk) => {
  desk.run(`preview ${FENN} -j 1 -o one.html`);
  desk.run(`preview ${FENN} -j 3 -o three.html`);
  assert.ok(desk.read("one.html") === desk.read("three.html"));
  desk.write("fenn.html", desk.read("fenn.scml"));
  assert.match(
    desk.run("preview fenn.html --effort 0 -o fenn.html", 1).stderr,
    /would replace the input/,
  );
});
