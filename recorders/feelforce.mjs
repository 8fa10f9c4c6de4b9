// Sends a game's agents to feelforce, or under Node to a file. Copy this file into your game: it needs nothing else.
//
//   import { Recorder } from "./feelforce.mjs";
//   const trace = new Recorder("yuka");
//   trace.agent(time, "orc 1", position, { velocity, target, forces: { seek } });
//
// A vector is an array, or anything with x, y and perhaps z.

// While this many characters wait for a slow viewer, whole frames are dropped.
const MOST_WAITING = 4 << 20;
const RETRY_MS = 1000;
const CLOSING_MS = 1000;

/** @param {string} name It is a variable, so that bundlers leave the import alone. */
const fromNode = (name) =>
  globalThis.process?.versions?.node && import(/* webpackIgnore: true */ /* @vite-ignore */ name);
/** @type {[typeof import("node:net"), typeof import("node:fs")]} */
const [net, fs] = await Promise.all([fromNode("node:net"), fromNode("node:fs")]);

/**
 * @typedef {object} Output
 * @property {() => "opening" | "open" | "closed"} state
 * @property {() => number} backlog
 * @property {(text: string) => void} write
 * @property {() => void} close
 */

/** @type {(name: string) => Output} */
function openFile(name) {
  const file = fs.openSync(name, "w");
  return {
    state: () => "open",
    backlog: () => 0,
    write: (text) => fs.writeFileSync(file, text),
    close: () => fs.closeSync(file),
  };
}

/** @type {(address: string, port: number, receive: (text: string) => void) => Output} */
function openWebSocket(address, port, receive) {
  const socket = new WebSocket(`ws://${address}:${port}`);
  socket.onmessage = ({ data }) => receive(`${data}\n`);
  return {
    state: () => /** @type {const} */ (["opening", "open"])[socket.readyState] ?? "closed",
    backlog: () => socket.bufferedAmount,
    write: (text) => socket.send(text),
    close: () => socket.close(),
  };
}

/** @type {(address: string, port: number, receive: (text: string) => void) => Output} */
function openTcp(address, port, receive) {
  // Without unref, the link would keep a game that has ended from exiting.
  const socket = net.connect({ host: address, port, noDelay: true }).setEncoding("utf8").unref();
  socket.on("data", receive).on("error", () => socket.destroy());
  return {
    state: () => (socket.connecting ? "opening" : socket.writable ? "open" : "closed"),
    backlog: () => socket.writableLength,
    write: (text) => socket.write(text),
    close() {
      socket.ref().end();
      setTimeout(() => socket.destroy(), CLOSING_MS).unref();
    },
  };
}

/**
 * What JSON can hold. It has no NaN, so that goes as text.
 * @type {(value: any, depth?: number) => unknown}
 */
function plain(value, depth = 0) {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object") return value;
  // The depth is bounded because a game's objects often refer to each other.
  if (value === null || depth > 3) return undefined;
  const inner = (/** @type {unknown} */ item) => plain(item, depth + 1);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(/** @type {any} */ (value), inner);
  if ("x" in value && "y" in value) {
    // In something that has no z, such as a rectangle, w is a width.
    const axes = "z" in value ? ("w" in value ? "xyzw" : "xyz") : "xy";
    return Array.from(axes, (axis) => inner(value[axis]));
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]));
}

export class Recorder {
  /** How many rows were not sent. */
  dropped = 0;
  #engine;
  #open;
  #retries;
  /** @type {Output | undefined} */
  #output;
  #nextTry = -Infinity;
  #waiting = "";
  #received = "";
  /** @type {Map<string, {given: number, value: number, min: number, max: number, declared?: number}>} */
  #params = new Map();
  #time = NaN;
  #keepsRows = false;
  #toldDropped = 0;

  /** Starts `file` afresh, or with no file looks for `feelforce listen` once a second. */
  constructor(engine = "", { file = "", port = 7878, address = "127.0.0.1" } = {}) {
    const connect = globalThis.WebSocket === undefined ? openTcp : openWebSocket;
    this.#engine = engine;
    this.#open = () => (file ? openFile(file) : connect(address, port, (text) => this.#receive(text)));
    // Opening a file again would empty it.
    this.#retries = !file;
    if (fs) process.once("exit", () => this.close());
  }

  /**
   * Call for each agent at each frame, with the frame's time in seconds. The fields are a trace's columns.
   * @param {number} time
   * @param {string | number} id
   * @param {object} position
   * @param {Record<string, unknown>} fields
   */
  agent(time, id, position, fields = {}) {
    if (time !== this.#time || this.#waiting.length > 2 * MOST_WAITING) {
      this.#time = time;
      this.flush();
    }
    if (this.#keepsRows) this.#write({ time, id: String(id), position, ...fields });
    else this.dropped += 1;
  }

  /**
   * Call at each frame. Gives `value`, or what its slider was set to since the game last changed it.
   * @param {string} name
   * @param {number} value
   * @param {number} min
   * @param {number} max
   */
  param(name, value, min, max) {
    const param = this.#params.get(name) ?? { given: value, value, min, max };
    this.#params.set(name, param);
    if (value !== param.given && value !== param.value) param.value = value;
    param.given = value;
    return param.value;
  }

  /** Sends the rows so far. A new frame's first row does this too. */
  flush() {
    try {
      if (this.#output?.state() === "closed") this.#disconnect();
      if (!this.#output && performance.now() >= this.#nextTry) this.#connect();
      if (this.#hasRoom()) this.#declare();
      if (this.#output?.state() === "open" && this.#waiting) {
        this.#output.write(this.#waiting);
        this.#waiting = "";
      }
    } catch (error) {
      console.error(`feelforce: ${error}`);
      this.#retries = false;
      this.#nextTry = Infinity;
      this.#disconnect();
    }
    this.#keepsRows = this.#hasRoom();
  }

  /** Sends the last frame. Under Node, a slow viewer is given a second. */
  close() {
    this.#nextTry = Infinity;
    this.flush();
    this.#disconnect();
  }

  #hasRoom() {
    return this.#output !== undefined && this.#output.backlog() + this.#waiting.length < MOST_WAITING;
  }

  #connect() {
    this.#nextTry = this.#retries ? performance.now() + RETRY_MS : Infinity;
    this.#output = this.#open();
    if (this.#engine) this.#write({ engine: this.#engine });
  }

  #disconnect() {
    this.#output?.close();
    this.#output = undefined;
    this.dropped += this.#waiting.split('{"time":').length - 1;
    this.#waiting = this.#received = "";
    this.#keepsRows = false;
    this.#toldDropped = 0;
    for (const param of this.#params.values()) param.declared = undefined;
  }

  #declare() {
    for (const [name, param] of this.#params) {
      if (param.declared === param.value || !Number.isFinite(param.value)) continue;
      param.declared = param.value;
      this.#write({ param: name, value: param.value, min: param.min, max: param.max });
    }
    if (this.#toldDropped !== this.dropped) this.#write({ dropped: this.dropped });
    this.#toldDropped = this.dropped;
  }

  /** @param {string} text */
  #receive(text) {
    const lines = (this.#received + text).split("\n");
    this.#received = (lines.pop() ?? "").slice(0, MOST_WAITING);
    for (const line of lines) {
      try {
        const message = JSON.parse(line);
        const param = this.#params.get(message.set);
        if (param && Number.isFinite(message.value)) param.value = message.value;
      } catch {
        // What is not understood is passed over.
      }
    }
  }

  /** @param {object} message */
  #write(message) {
    this.#waiting += `${JSON.stringify(plain(message))}\n`;
  }
}
