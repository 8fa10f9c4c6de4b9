// The whole sandbox in Chromium, and what a page must do that a window need not.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, serve, startChromium, Tab, withTab } from "./driver.js";

const scratch = mkdtempSync(path.join(tmpdir(), "feelforce-"));
after(() => rmSync(scratch, { recursive: true }));

/**
 * @param {string} name
 * @param {string | Buffer} contents
 */
function write(name, contents) {
  writeFileSync(path.join(scratch, name), contents);
  return path.join(scratch, name);
}

const swing = `[sim]
duration = 2
[[critter]]
name = "bob"
mass = 1
position = [5, 0]
forces = [{ type = "spring", target = [0, 0], intensity = 9 }]
`;

/**
 * @param {Tab} tab
 * @param {string} site
 */
async function openSwing(tab, site) {
  await tab.open(site);
  await tab.drop(write("swing.toml", swing));
  await tab.until(() => tab.fact("scene") === "swing.toml");
}

test("a visitor fetches less than 5 MB, behind a progress bar", async () => {
  const site = path.join(build, "site");
  const files = readdirSync(site).filter((name) => name !== "licences");
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(path.join(site, name))).length, 0);
  assert(bytes < 5e6, `${bytes} bytes`);
  await withTab(async ({ page }, address) => {
    const devtools = await page.context().newCDPSession(page);
    const slow = { offline: false, latency: 0, downloadThroughput: 3e5, uploadThroughput: -1 };
    await devtools.send("Network.emulateNetworkConditions", slow);
    await page.goto(address);
    await page.waitForFunction(() => Number(document.querySelector("progress")?.value) > 0.3);
    await page.screenshot({ path: path.join(build, "pictures", "loading.png") });
    assert(await page.evaluate(() => Number(document.querySelector("progress")?.value) < 1));
  });
});

test("with no WebGL 2, or no program on the server, the page says so", async (t) => {
  const browser = await startChromium(["--disable-3d-apis"]);
  t.after(() => browser.close());
  const tab = new Tab(await browser.newPage());
  await tab.page.goto(await serve(path.join(build, "site")));
  await tab.page.getByText("feelforce needs WebGL 2").waitFor();
  await tab.picture("no-webgl");
  await withTab(async ({ page }, site) => {
    await page.route("**/program.wasm.gz", (route) => route.fulfill({ status: 404 }));
    await page.goto(site);
    await page.getByText("could not be loaded: the server answered 404").waitFor();
  });
});

test("the canvas fills the window in the screen's own pixels, and the pointer keeps to it", () =>
  withTab(
    async (tab, site) => {
      const size = () => tab.page.locator("canvas").evaluate((canvas) => [Object(canvas).width, Object(canvas).height]);
      await tab.open(`${site}#torque-off-centre`);
      assert.deepEqual(await size(), [2560, 1440]);
      await tab.click("pause");
      assert.equal(tab.fact("paused"), "true");
      await tab.picture("dense");
      await tab.page.setViewportSize({ width: 900, height: 600 });
      await tab.frames();
      assert.deepEqual(await size(), [1800, 1200]);
    },
    { deviceScaleFactor: 2 },
  ));

test("every built-in scene opens and steps, with no error from WebGL", () =>
  withTab(async (tab, site) => {
    await tab.open(site);
    const seen = new Set();
    while (!seen.has(tab.fact("scene"))) {
      seen.add(tab.fact("scene"));
      await tab.until(() => tab.number("last-step") > 0);
      if (["flock-3d", "tumble", "vortex"].includes(tab.fact("scene"))) await tab.picture(tab.fact("scene"));
      await tab.press("]");
    }
    assert.equal(seen.size, readdirSync("scenes").filter((name) => name.endsWith(".toml")).length);
    assert.equal(tab.number("gl-error"), 0);
  }));

test("rewinding returns to the same state, and the wheel zooms", () =>
  withTab(async (tab, site) => {
    await tab.open(site);
    await tab.until(() => tab.number("step") > 60);
    await tab.press("Space");
    const [last, hash, zoom] = [tab.number("step"), tab.fact("hash"), tab.number("world:zoom")];
    await tab.drag(await tab.place("timeline end"), await tab.place("timeline start"));
    await tab.until(() => tab.number("step") < last / 4);
    await tab.press("End");
    await tab.until(() => tab.number("step") === last);
    assert.equal(tab.fact("hash"), hash);
    await tab.page.mouse.move(640, 300);
    await tab.page.mouse.wheel(0, -300);
    await tab.until(() => tab.number("world:zoom") > zoom);
  }));

test("keys are held for the player, and what a page cannot do is not offered", () =>
  withTab(async (tab, site) => {
    await tab.open(`${site}#spaceship`);
    await tab.page.keyboard.down("w");
    await tab.until(() => tab.fact("input.up") === "true");
    await tab.page.keyboard.up("w");
    await tab.until(() => tab.fact("input.up") === "false");
    await tab.click("file");
    await tab.picture("menu");
    assert(tab.places.has("file=Copy link"));
    assert(![...tab.places.keys()].some((name) => /^file=(Listen|Quit)/.test(name)));
  }));

test("a fault gets a proved cure", () =>
  withTab(async (tab, site) => {
    await tab.open(`${site}#clinic-jitter`);
    await tab.click("tab Findings");
    await tab.until(() => tab.fact("cure jitter") === "proved");
    await tab.picture("findings");
    await tab.click("keep jitter");
    assert.match(tab.fact("title"), /^\*/);
  }));

test("twins, the lab, a sweep and a tuning give their answers, and a long job can be cancelled", () =>
  withTab(async (tab, site) => {
    const run = async (/** @type {string} */ job) => {
      await tab.click(`${job} run`);
      await tab.until(() => tab.fact(`${job} running`) === "false");
    };
    await openSwing(tab, site);
    await tab.choose("twin", "a copy");
    await tab.click("tab Twins");
    await tab.enter("twin 0", "sim.integrator=explicit-euler");
    await tab.until(() => parseFloat(tab.fact("twin 0 standing")) > 0.2);

    await tab.click("tab Lab");
    await run("lab");
    assert.match(tab.fact("lab verdict"), /is rk4 at dt = 1\/15 s/);
    await tab.picture("lab");
    assert.match((await tab.download(() => tab.click("lab svg"))).bytes.toString(), /<polyline/);
    await tab.enter("lab time", "1000000");
    await tab.click("lab run");
    assert.equal(tab.fact("lab running"), "true");
    await tab.click("lab cancel");
    assert.equal(tab.fact("lab running"), "false");

    await tab.click("tab Sweep");
    await tab.enter("sweep axis 0", "critter.bob.mass=2:4:3");
    await run("sweep");
    await tab.click("sweep load");
    assert.equal(tab.number("critter.bob.mass"), 2);
    await tab.enter("sweep axis 0", "critter.bob.mass=3:5");
    await tab.enter("sweep score", "-speed('bob')");
    await run("tune");
    await tab.click("tune load");
    assert.equal(tab.number("critter.bob.mass"), 5);
  }));

test("text boxes copy, paste and take repeated keys", () =>
  withTab(async (tab, site) => {
    await openSwing(tab, site);
    await tab.page.evaluate(() => navigator.clipboard.writeText("2.7555"));
    await tab.click("critter.bob.mass");
    for (const key of ["Control+a", "Control+v", "Backspace", "Backspace", "Control+a", "Control+c", "Enter"]) {
      await tab.page.keyboard.press(key);
    }
    await tab.until(() => tab.number("critter.bob.mass") === 2.75);
    assert.equal(await tab.clipboard(), "2.75");
  }));

test("a log is opened from the browser's picker and fitted, and nothing is sent anywhere", () =>
  withTab(async (tab, site) => {
    const picking = tab.page.waitForEvent("filechooser");
    await tab.open(site);
    /** @type {string[]} */
    const requests = [];
    tab.page.on("request", (request) => requests.push(request.url()));
    const rows = Array.from({ length: 60 }, (_, frame) => `${frame / 20},camera,${10 - 10 * 0.93 ** frame},0,10,0\n`);
    await tab.press("Control+o");
    const picker = await picking;
    await tab.picture("open");
    await picker.setFiles(write("игра 1.csv", "time,id,x,y,target_x,target_y\n" + rows.join("")));
    await tab.click("log open");
    await tab.click("fit");
    await tab.until(() => tab.places.has("critter.camera.forces.smooth-follow"));
    assert(Math.abs(tab.number("critter.camera.forces.smooth-follow.rate") - 0.07 * 20) < 1e-3);
    assert.deepEqual(requests, []);
  }));

test("a long log is read over many frames, behind a progress bar", () =>
  withTab(async (tab, site) => {
    const rows = Array.from(
      { length: 600_000 },
      (_, row) => `${Math.floor(row / 50)},a${row % 50},${row / 100},${row % 50}\n`,
    );
    await tab.open(site);
    await tab.press("Space");
    await tab.drop(write("long.csv", "time,id,x,y\n" + rows.join("")));
    await tab.until(() => tab.places.has("log open"));
    await tab.page.keyboard.press("Enter");
    await tab.frames(3);
    assert.equal(tab.fact("dialog"), "How to read long.csv");
    await tab.until(() => tab.number("last-step") === 11_999);
  }));

test("a scene is dropped with its script, which reloads when dropped again, and errors are messages", () =>
  withTab(async (tab, site) => {
    const script = (/** @type {string} */ body) => write("pull.lua", `function force() ${body} end\n`);
    await tab.open(site);
    const scene =
      '[[critter]]\nname = "moth"\nmass = 1\nforces = [{ type = "script", name = "pull", file = "pull.lua" }]\n';
    await tab.drop(script("return vec(2, 0)"), write("moth.toml", scene));
    await tab.until(() => tab.number("asked pull") === 2);
    await tab.drop(script("while true do end"));
    await tab.until(() => tab.fact("message").includes("pull.lua:1"));
    await tab.drop(script("return vec(3, 0)"));
    await tab.until(() => tab.number("asked pull") === 3);
    await tab.reload();
    await tab.until(() => tab.number("asked pull") === 3);
    await tab.drop(write("broken.toml", "[sim]\ndt = = 2\n"));
    await tab.until(() => tab.fact("problem").includes("broken.toml:2"));
  }));

test("pictures, animations and recordings are downloaded, and a recording replays", () =>
  withTab(async (tab, site) => {
    await openSwing(tab, site);
    await tab.until(() => tab.number("step") > 20);
    await tab.press("Space");
    const picture = await tab.download(() => tab.choose("file", "Save picture"));
    writeFileSync(path.join(build, "pictures", picture.name), picture.bytes);
    assert.deepEqual([picture.bytes.readUInt32BE(16), picture.bytes.readUInt32BE(20)], [1280, 720]);
    const recording = await tab.download(() => tab.choose("file", "Save recording"));
    await tab.choose("file", "Save animation…");
    const animation = await tab.download(() => tab.click("answer=Save"));
    assert.equal(animation.bytes.toString("latin1", 0, 6), "GIF89a");

    await tab.drop(write("again.toml", recording.bytes));
    await tab.until(() => tab.fact("message").includes("replayed bit for bit"));
    const foreign = recording.bytes
      .toString()
      .replace(/^build = .*\n/m, "")
      .replace(/hash = ".*"/, `hash = "${"0".repeat(16)}"`);
    await tab.drop(write("foreign.toml", foreign));
    await tab.until(() => /made on Linux.* the browser/.test(tab.fact("message")));
  }));

test("a link opens in another browser at the sender's moment, and a damaged or huge one is explained", () =>
  withTab(async (sender, site) => {
    await sender.open(`${site}#scripted`);
    await sender.until(() => sender.number("step") > 30);
    await sender.choose("sim.integrator", "rk4");
    await sender.press("Space");
    await sender.press("n");
    const link = await sender.copyLink();
    await withTab(async (reader) => {
      await reader.open(link.slice(0, -20));
      assert.match(reader.fact("message"), /^This link is damaged: its end is cut off/);
      await reader.picture("damaged-link");
      await reader.open(link + "A".repeat(100_000));
      assert.match(reader.fact("message"), /^This link has \d+ characters/);
      await reader.open(`${site}#flok`);
      assert.match(reader.fact("message"), /did you mean 'flock'/);
      await reader.open(`${link.slice(0, -40)}%20${link.slice(-40)}`);
      await reader.until(() => reader.fact("news").startsWith("This is the link's moment"));
      await reader.picture("link");
      for (const name of ["step", "hash", "selected", "sim.integrator"])
        assert.equal(reader.fact(name), sender.fact(name));
    });
  }));

test("a link that is declined does not take the place of unsaved edits at a reload", () =>
  withTab(async (tab, site) => {
    await openSwing(tab, site);
    const link = await tab.copyLink();
    await tab.enter("critter.bob.mass", "7");
    await tab.page.evaluate((address) => (location.hash = new URL(address).hash), link);
    await tab.click("answer=Cancel");
    await tab.reload();
    assert.equal(tab.number("critter.bob.mass"), 7);
  }));

test("a second tab leaves the first one's edits alone, and is offered them once that is closed", () =>
  withTab(async (first, site) => {
    await openSwing(first, site);
    await first.enter("critter.bob.mass", "7");
    await first.page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes("/drafts/")));
    const second = new Tab(await first.page.context().newPage());
    await second.open(site);
    assert(!second.places.has("offer=Restore"));
    await first.page.close();
    await second.reload();
    await second.click("offer=Restore");
    assert.equal(second.number("critter.bob.mass"), 7);
  }));
