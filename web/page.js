// Everything that the program calls in the page. Its side is in src/ui/shell/browser/ and src/base/browser.cpp.
import { Canvas } from "./canvas.js";
import { Files } from "./files.js";
import { Input } from "./input.js";
import { Store } from "./store.js";

/** @typedef {{ type: "fragment" | "message", text: string } | { type: "files", names: string[] }} Arrival */

/** The address after its "#". Some forums escape characters that need no escaping, and break long words. */
function fragment() {
  const text = location.hash.slice(1);
  try {
    return decodeURIComponent(text).replace(/[\s\u00ad\u200b]/g, "");
  } catch {
    return text;
  }
}

export class Page {
  /** @type {Arrival[]} */
  #arrivals = [];
  #store;
  #napEnds = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./program.js").FileSystem} fs
   */
  static async open(canvas, fs) {
    const page = new Page(canvas, fs);
    await page.#store.load();
    return page;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./program.js").FileSystem} fs
   */
  constructor(canvas, fs) {
    this.canvas = new Canvas(canvas);
    this.input = new Input(canvas);
    this.files = new Files(fs, (arrival) => this.#arrivals.push(arrival));
    this.#store = new Store(fs, this.files, (text) => this.#tell(text));
    addEventListener("hashchange", () => {
      if (fragment()) this.#arrivals.push({ type: "fragment", text: fragment() });
      // If the user declines the link, a reload must not put it before their edits.
      this.#store.noteVisit({ fragment: fragment() });
    });
  }

  /** What to open first. A link comes before the tab's unsaved edits, unless they were made to it. */
  start() {
    const last = this.#store.lastVisit;
    const isNewLink = fragment() !== "" && fragment() !== last.fragment;
    return { fragment: fragment(), scene: last.scene, draft: isNewLink ? "" : last.draft };
  }

  /**
   * Notes the scene for a reload. The address keeps a link only while that link's scene is open.
   * @param {string} scene
   * @param {boolean} isFromLink
   */
  showsScene(scene, isFromLink) {
    const isNamed = fragment() === scene;
    if (!isFromLink && !isNamed) history.replaceState(null, "", location.pathname + location.search);
    this.#store.noteVisit({ scene, fragment: fragment() });
  }

  /** Nothing is changing, so frames can be few until the user does something. */
  nap() {
    this.#napEnds = performance.now() + 100;
  }

  needsFrame() {
    if (this.#arrivals.length > 0 || this.input.isWaiting()) this.#napEnds = 0;
    return performance.now() >= this.#napEnds;
  }

  takeArrivals() {
    return this.#arrivals.splice(0);
  }

  address() {
    return location.origin + location.pathname;
  }

  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page that comes over plain HTTP has only the older way.
      const give = (/** @type {ClipboardEvent} */ event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      };
      addEventListener("copy", give);
      if (!document.execCommand("copy"))
        this.#tell("Nothing was copied: the browser keeps this page from the clipboard.");
      removeEventListener("copy", give);
    }
  }

  /** @param {string} text */
  #tell(text) {
    this.#arrivals.push({ type: "message", text });
  }
}
