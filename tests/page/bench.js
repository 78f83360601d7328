// How long the example's page takes to open, and to follow a save under --watch.
import { browser, Desk } from "./support.js";

const RUNS = 9;

/** Prints the least and the middle of some times. */
function print(what, times) {
  times.sort((a, b) => a - b);
  console.log(
    `${what}: best ${Math.round(times[0])} ms, median ${Math.round(times[RUNS >> 1])} ms`,
  );
}

async function timeOf(page, cause) {
  const start = performance.now();
  await Promise.all([page.waitForEvent("load"), cause()]);
  await page.waitForSelector("body:not(.loading)");
  return performance.now() - start;
}

const desk = new Desk();
const after = await desk.watch("preview fenn.scml -o page.html");
const page = await desk.open("page.html");
const project = desk.read("fenn.scml");
const [opening, following] = [[], []];
for (let run = 0; run < RUNS; run++) {
  opening.push(await timeOf(page, () => page.reload()));
  following.push(await timeOf(page, () => after(() => desk.write("fenn.scml", project))));
}
console.log(`The page has ${desk.read("page.html").length} bytes`);
print("Opening it", opening);
print("From a save to the new picture", following);
await desk.clear();
await browser.close();
