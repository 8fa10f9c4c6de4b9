// Loads the program behind a progress bar, and draws its frames. If it cannot start or go on, the cover says why.
import { Page } from "./page.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));

/** @param {string} message */
function showFailure(message) {
  status.textContent = message;
  progress.hidden = true;
  cover.hidden = false;
}

/** @param {unknown} error */
function causeOf(error) {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}

/** Returns what the browser lacks, or nothing. */
function missingFeature() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl)
    return "WebGL 2, which this browser does not give. Turn on its graphics acceleration, or try another browser";
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  const hasWasm = "WebAssembly" in window && "Exception" in WebAssembly && "DecompressionStream" in window;
  return hasWasm ? "" : "WebAssembly as browsers have had it since 2023. Try a newer browser";
}

async function fetchProgram() {
  const response = await fetch("program.wasm.gz");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for program.wasm.gz`);
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      if (size > 0) progress.value = Math.min(received / size, 1);
      controller.enqueue(chunk);
    },
  });
  const file = await new Response(response.body.pipeThrough(counter)).blob();
  // Some servers label the file as compressed, and the browser has then unpacked it.
  const isPacked = (await file.slice(1, 4).text()) !== "asm";
  return new Response(isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file).arrayBuffer();
}

/** @param {import("./program.js").Program} program */
function drawFrames(program) {
  let failure = "the browser took its graphics away";
  try {
    if (!canvas.dataset.lost) failure = program.page.needsFrame() ? program.frame() : "";
  } catch (error) {
    console.error(error);
    failure = causeOf(error);
  }
  if (failure) return showFailure(`feelforce has stopped: ${failure}. Reload the page to go on with your edits.`);
  cover.hidden = true;
  requestAnimationFrame(() => drawFrames(program));
}

async function start() {
  const missing = missingFeature();
  if (missing) return showFailure(`feelforce needs ${missing}.`);
  status.textContent = "Loading…";
  progress.hidden = false;
  const [wasmBinary, { default: createProgram }] = await Promise.all([fetchProgram(), import("./program.js")]);
  const program = await createProgram({ wasmBinary, preRun: [startProbe] });
  program.page = await Page.open(canvas, program.FS);
  canvas.addEventListener("webglcontextlost", () => (canvas.dataset.lost = "yes"));
  drawFrames(program);
}

/**
 * With `?probe` in the address, the tests can read where the controls are, as they do from the desktop's window.
 * @param {import("./program.js").Program} program
 */
function startProbe(program) {
  if (location.search !== "?probe") return;
  program.ENV.FEELFORCE_PROBE = "/tmp/probe";
  Object.assign(window, { readProbe: () => new TextDecoder().decode(program.FS.readFile("/tmp/probe")) });
}

start().catch((error) => showFailure(`feelforce could not be loaded: ${causeOf(error)}.`));
