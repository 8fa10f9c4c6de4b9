// Runs `feelforce run` in Chromium and on Linux. Prints which scenes' state hashes differ, and how the speeds compare.
//   node tests/web/commands.js LINUX_PROGRAM
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { build, serve, startChromium } from "./driver.js";

const flockFile = "tests/web/flock.toml";
const browser = await startChromium();
const page = await browser.newPage();
const site = await serve(build);
await page.route(site, (route) => route.fulfill({ contentType: "text/html", body: "" }));
await page.goto(site);

/**
 * Both give what the command printed.
 * @type {Record<"linux" | "chromium", (args: string[]) => Promise<string>>}
 */
const run = {
  async linux(args) {
    const { stdout, stderr } = spawnSync(process.argv[2], ["run", ...args, "--threads", "1"], { encoding: "utf8" });
    return stdout + stderr;
  },
  chromium: (args) =>
    page.evaluate(
      async ({ args, flock, address }) => {
        const kept = Object(window);
        const print = (/** @type {string} */ line) => (kept.printed += `${line}\n`);
        kept.program ??= await (await import(address)).default({ print, printErr: print });
        kept.printed = "";
        kept.program.FS.mkdirTree("tests/web");
        kept.program.FS.writeFile("tests/web/flock.toml", flock);
        kept.program.callMain(["run", ...args]);
        return kept.printed;
      },
      { args, flock: readFileSync(flockFile, "utf8"), address: `${site}feelforce.js` },
    ),
};

async function compareHashes() {
  const scenes = readdirSync("scenes").flatMap((name) => name.match(/^.*(?=\.toml$)/) ?? []);
  const differing = [];
  for (const scene of scenes) {
    const printed = [await run.linux([scene, "--steps", "400"]), await run.chromium([scene, "--steps", "400"])];
    // A scene that blows up has no hash, and its message is compared.
    const [here, there] = printed.map((text) => text.match(/state hash.*/)?.[0] ?? text.trim());
    if (here !== there) differing.push(scene);
  }
  console.log(`After 400 steps, ${differing.length} of ${scenes.length} scenes differ: ${differing.join(", ")}`);
}

/**
 * Nanoseconds for each critter and step. Start-up is taken out by timing a run of no steps.
 * @param {(args: string[]) => Promise<string>} command
 */
async function flockCost(command) {
  const [critters, steps] = [10_000, 300];
  const time = async (/** @type {number} */ count) => {
    const began = performance.now();
    if (!(await command([flockFile, "--steps", String(count)])).includes("state hash")) throw new Error("no run");
    return performance.now() - began;
  };
  return (((await time(steps)) - (await time(0))) * 1e6) / steps / critters;
}

async function compareSpeeds() {
  const rounds = [];
  for (let round = 0; round < 5; ++round) rounds.push([await flockCost(run.linux), await flockCost(run.chromium)]);
  const [here, there] = rounds.sort((a, b) => a[1] / a[0] - b[1] / b[0])[2];
  console.log(`The flock, in ns a critter-step, in the median of 5 rounds: Linux ${here.toFixed(0)},`);
  console.log(`Chromium ${there.toFixed(0)}, which is ${(there / here).toFixed(2)} times as long`);
}

await compareHashes();
await compareSpeeds();
await browser.close();
