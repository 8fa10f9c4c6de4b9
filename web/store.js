// Keeps the program's settings, drafts, scenes and scripts in the browser's storage, from one visit to the next.
//
// Each file has a key of its own, and a tab writes only what it has changed, so that tabs do not undo each other's work.

const prefix = "feelforce:";
const keptFiles = /\.(toml|lua)$/i;
const draftFiles = /\/drafts\/[^/]+\.toml$/;
/** In milliseconds. The page also saves as it is left, so this matters only if the tab crashes. */
const interval = 1000;

export class Store {
  /** What this tab had open before it was reloaded. */
  lastVisit = { scene: "", fragment: "", draft: "" };
  #visit = { ...this.lastVisit };
  /** @type {Map<string, string>} By path, which version of each file this tab last read or wrote. */
  #stamps = new Map();
  /** @type {Map<string, (value?: unknown) => void>} By path, what frees each draft that this tab works on. */
  #claims = new Map();
  #hasFailed = false;
  #fs;
  #files;
  #tell;

  /**
   * @param {import("./program.js").FileSystem} fs
   * @param {import("./files.js").Files} files
   * @param {(message: string) => void} tell
   */
  constructor(fs, files, tell) {
    this.#fs = fs;
    this.#files = files;
    this.#tell = tell;
  }

  /** Copies in what was kept, but for the drafts that other tabs are working on, and keeps changes from then on. */
  async load() {
    try {
      Object.assign(this.lastVisit, JSON.parse(sessionStorage.getItem(prefix + "visit") ?? "{}"));
      const claimed = ((await navigator.locks?.query())?.held ?? []).map((lock) => lock.name);
      for (const path of storedPaths().filter((each) => !claimed.includes(prefix + each))) {
        const bytes = Uint8Array.from(localStorage.getItem(prefix + path) ?? "", (letter) => letter.charCodeAt(0));
        this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.#fs.writeFile(path, bytes);
      }
      this.#stamps = this.#presentStamps();
    } catch {
      // The user has turned storage off, and is told once there are edits to lose.
    }
    setInterval(() => this.#save(), interval);
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#save());
  }

  /** @param {Partial<Store["lastVisit"]>} news */
  noteVisit(news) {
    Object.assign(this.#visit, news);
  }

  #save() {
    const before = this.#stamps;
    this.#stamps = this.#presentStamps();
    for (const path of before.keys()) {
      if (!this.#stamps.has(path)) this.#attempt(path, () => this.#forget(path));
    }
    for (const [path, stamp] of this.#stamps) {
      if (stamp !== before.get(path)) this.#attempt(path, () => this.#keep(path));
    }
    this.#attempt("", () => sessionStorage.setItem(prefix + "visit", JSON.stringify(this.#visit)));
  }

  /**
   * @param {string} path
   * @param {() => void} action
   */
  #attempt(path, action) {
    try {
      action();
    } catch {
      if (!draftFiles.test(path) || this.#hasFailed) return;
      this.#hasFailed = true;
      this.#tell("Your edits would not outlast a reload, since the browser's storage is full or off. Save the scene.");
    }
  }

  /** @param {string} path */
  #keep(path) {
    const bytes = this.#fs.readFile(path);
    // Storage holds about 5 MB, and a scene or script is only a copy of a file that the user has.
    const isCopy = path.startsWith(this.#files.folder);
    if (isCopy && bytes.length > 2 ** 20) return localStorage.removeItem(prefix + path);
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    try {
      localStorage.setItem(prefix + path, text);
    } catch {
      const copies = storedPaths().filter((each) => each.startsWith(this.#files.folder));
      for (const copy of copies) localStorage.removeItem(prefix + copy);
      localStorage.setItem(prefix + path, text);
    }
    if (draftFiles.test(path)) this.#claim(path);
  }

  /** @param {string} path */
  #forget(path) {
    this.#claims.get(path)?.();
    localStorage.removeItem(prefix + path);
  }

  /**
   * The browser lifts the lock when the tab ends, however it ends. A page that comes over plain HTTP has no locks.
   * @param {string} path
   */
  #claim(path) {
    // Drafts' names sort by age, and the newest is the one that holds the open scene's edits.
    if (path > this.#visit.draft) this.#visit.draft = path;
    if (this.#claims.has(path)) return;
    const freed = new Promise((free) => this.#claims.set(path, free));
    navigator.locks?.request(prefix + path, () => freed);
  }

  #presentStamps(folders = [this.#files.settingsFolder, this.#files.folder], stamps = new Map()) {
    for (const folder of folders) {
      for (const name of this.#fs.readdir(folder).filter((each) => each !== "." && each !== "..")) {
        const path = `${folder}/${name}`;
        const { mode, ino, size, mtime } = this.#fs.stat(path);
        if (this.#fs.isDir(mode)) this.#presentStamps([path], stamps);
        else if (keptFiles.test(name)) stamps.set(path, `${ino} ${size} ${mtime.getTime()}`);
      }
    }
    return stamps;
  }
}

function storedPaths() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix + "/"))
    .map((key) => key.slice(prefix.length));
}
