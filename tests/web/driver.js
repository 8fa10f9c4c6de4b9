// Serves the built page, and works it in Chromium with real mouse and key events.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

export const build = path.resolve(process.env.FEELFORCE_WEB_BUILD ?? "build/web");
/** In milliseconds. Graphics in software, on a busy machine, are very slow. */
const patience = 90_000;

/**
 * A server as plain as any: it sends no header but a file's type and length.
 * @param {string} folder
 */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://server");
    const file = path.join(folder, pathname === "/" ? "index.html" : pathname);
    const type = { ".html": "text/html", ".js": "text/javascript" }[path.extname(file)] ?? "application/octet-stream";
    const bytes = await readFile(file).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": type, "Content-Length": bytes?.length ?? 0 }).end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)).unref());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}

export function startChromium(args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) {
  const places = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return chromium.launch({ executablePath: places.find(existsSync), args: [...args, "--disable-quic"] });
}

/** Controls and facts have the names that the window writes to its probe. Each action returns once it has been drawn. */
export class Tab {
  /** @type {Map<string, string>} */
  facts = new Map();
  /** @type {Map<string, { x: number, y: number }>} */
  places = new Map();
  /** @type {string[]} What the page has thrown, or the browser has complained of. */
  errors = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" || /GL_|WebGL:/.test(message.text())) this.errors.push(message.text());
    });
  }

  /** @param {string} address */
  async open(address) {
    const [site, ...fragment] = address.split("#");
    await this.page.goto([`${site}?probe`, ...fragment].join("#"));
    await this.#awaitStart();
  }

  async reload() {
    await this.page.reload();
    await this.#awaitStart();
  }

  async #awaitStart() {
    await this.page.waitForFunction(() => document.querySelector("#cover[hidden], #progress[value][hidden]"));
    await this.frames(3);
  }

  async frames(count = 4) {
    const { text, density, failure } = await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; ++frame) await new Promise(requestAnimationFrame);
      const failure = document.querySelector("#cover:not([hidden]) #status")?.textContent;
      return { text: failure ? "" : String(Object(window).readProbe()), density: devicePixelRatio, failure };
    }, count);
    assert.deepEqual([failure, ...this.errors], [undefined]);
    this.facts.clear();
    this.places.clear();
    for (const [sort, name, value] of text.split("\n").map((line) => line.split("\t"))) {
      if (sort === "fact") this.facts.set(name, value);
      if (sort !== "place") continue;
      const [x, y, width, height] = value.split(" ").map((number) => Number(number) / density);
      this.places.set(name, { x: x + width / 2, y: y + height / 2 });
    }
  }

  /** @param {string} name */
  fact(name) {
    return this.facts.get(name) ?? "";
  }

  /** @param {string} name */
  number(name) {
    return Number(this.facts.get(name));
  }

  /** @param {() => unknown} holds */
  async until(holds) {
    const deadline = Date.now() + patience;
    while (!holds()) {
      assert(Date.now() < deadline, `Never came: ${holds}. The last message: ${this.fact("message")}`);
      await this.frames(2);
    }
  }

  /** @param {string} control */
  async place(control) {
    for (let tries = 0; tries < 10 && !this.places.has(control); ++tries) await this.frames(2);
    return this.places.get(control) ?? assert.fail(`No ${control} among ${[...this.places.keys()].join(", ")}`);
  }

  /** @param {string} control */
  async click(control) {
    const { x, y } = await this.place(control);
    await this.page.mouse.click(x, y);
    await this.frames(6);
  }

  /**
   * @param {{ x: number, y: number }} from
   * @param {{ x: number, y: number }} to
   */
  async drag(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 4 });
    await this.page.mouse.up();
    await this.frames(6);
  }

  /** @param {string} key */
  async press(key) {
    await this.page.keyboard.press(key);
    await this.frames();
  }

  /**
   * Opens a menu or a list, and clicks one of its entries.
   * @param {string} control
   * @param {string} entry
   */
  async choose(control, entry) {
    await this.click(control);
    await this.click(`${control}=${entry}`);
  }

  /**
   * Clicks a box and types over it.
   * @param {string} control
   * @param {string} text
   */
  async enter(control, text) {
    await this.click(control);
    await this.press("Control+a");
    await this.page.keyboard.type(text);
    await this.press("Enter");
    await this.frames(2);
  }

  /**
   * Drags files from the desktop onto the page.
   * @param {string[]} files
   */
  async drop(...files) {
    const devtools = await this.page.context().newCDPSession(this.page);
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await devtools.send("Input.dispatchDragEvent", {
        type,
        x: 600,
        y: 300,
        data: { items: [], files: files.map((file) => path.resolve(file)), dragOperationsMask: 1 },
      });
    }
    await this.frames();
  }

  /** @param {() => Promise<unknown>} action */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async copyLink() {
    await this.choose("file", "Copy link");
    return this.clipboard();
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** @param {string} name */
  picture(name) {
    return this.page.screenshot({ path: path.join(build, "pictures", `${name}.png`) });
  }
}

/**
 * Gives `use` a tab in a new browser, which has never seen the page.
 * @param {(tab: Tab, site: string) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function withTab(use, options = {}) {
  const browser = await startChromium();
  try {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions, ...options });
    await use(new Tab(await context.newPage()), await serve(path.join(build, "site")));
  } finally {
    await browser.close();
  }
}
