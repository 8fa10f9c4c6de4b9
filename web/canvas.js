// Keeps the canvas at one of its own pixels to each of the screen's.

/** The least room that the panels fit in. A smaller page shows everything smaller. */
const leastSize = { width: 640, height: 480 };

export class Canvas {
  #canvas;
  /** @type {ResizeObserverSize | undefined} */
  #exactSize;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(([entry]) => (this.#exactSize = entry.devicePixelContentBoxSize?.[0])).observe(canvas);
  }

  /** Gives the size in the screen's pixels, and how many of them make a point. */
  fit() {
    const canvas = this.#canvas;
    const box = canvas.getBoundingClientRect();
    const width = inScreenPixels(box.width, this.#exactSize?.inlineSize);
    const height = inScreenPixels(box.height, this.#exactSize?.blockSize);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const fitting = Math.floor(8 * Math.min(width / leastSize.width, height / leastSize.height)) / 8;
    return { width, height, scale: Math.max(Math.min(devicePixelRatio, fitting, 4), 0.5) };
  }

  /** @param {string} name */
  setCursor(name) {
    if (this.#canvas.style.cursor !== name) this.#canvas.style.cursor = name;
  }
}

/**
 * At a zoom such as 125% only the browser knows which way it rounded. Not all say, and what they said may be stale.
 * @param {number} length
 * @param {number} reported
 */
function inScreenPixels(length, reported = Infinity) {
  const estimate = length * devicePixelRatio;
  return Math.max(Math.abs(reported - estimate) <= 1 ? reported : Math.round(estimate), 1);
}
