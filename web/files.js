// Carries files between the user's disk and the program's folders, which are in the page's memory.

/** A file is held whole in memory, and read in one go. */
const mostMebibytes = 256;

export class Files {
  settingsFolder = "/settings";
  /** The program's working folder. */
  folder = "/files";
  /** The paths of the files that the user has opened or been given. */
  #onDisk = new Set();
  #fs;
  #announce;
  #picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });

  /**
   * @param {import("./program.js").FileSystem} fs
   * @param {(arrival: import("./page.js").Arrival) => void} announce
   */
  constructor(fs, announce) {
    this.#fs = fs;
    this.#announce = announce;
    for (const folder of [this.settingsFolder, this.folder]) fs.mkdirTree(folder);
    fs.chdir(this.folder);
    this.#picker.addEventListener("change", () => this.#take([...(this.#picker.files ?? [])]));
    this.#picker.addEventListener("cancel", () => announce({ type: "files", names: [] }));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#take([...(event.dataTransfer?.files ?? [])]);
    });
  }

  choose() {
    this.#picker.value = "";
    this.#picker.click();
  }

  /** @param {string} path */
  download(path) {
    const href = URL.createObjectURL(new Blob([this.#fs.readFile(path)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
    // A browser may first ask where to save it.
    setTimeout(() => URL.revokeObjectURL(href), 10 * 60_000);
    this.#onDisk.add(path);
  }

  /** @param {string} path */
  downloadOnce(path) {
    if (!this.#onDisk.has(path) && this.#fs.analyzePath(path).exists) this.download(path);
  }

  /**
   * Copies them in, and tells the program.
   * @param {File[]} files
   */
  async #take(files) {
    for (const file of files) {
      try {
        if (file.size > mostMebibytes * 2 ** 20) {
          throw new Error(`a page takes up to ${mostMebibytes} MiB. The desktop program has no such limit.`);
        }
        const path = `${this.folder}/${file.name}`;
        this.#fs.writeFile(path, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
        this.#onDisk.add(path);
      } catch (error) {
        const cause = error instanceof Error ? error.message : "the page has a folder of that name.";
        return this.#announce({ type: "message", text: `${file.name} cannot be opened: ${cause}` });
      }
    }
    if (files.length > 0) this.#announce({ type: "files", names: files.map((file) => file.name) });
  }
}
