// Gathers the mouse's and the keyboard's events for src/ui/shell/browser/page_input.cpp.

/** The letters that are ours with Ctrl. Every other shortcut is left to the browser, and Ctrl+V comes as a paste. */
const controlLetters = "acdfosxyz";
/** The keys that type nothing and are ours. */
const namedKeys = /^(Arrow\w+|Home|End|Delete|Backspace|Enter|Escape|F1|Tab|PageUp|PageDown)$/;
/** How far one notch of a wheel scrolls, in each of WheelEvent's units: pixels, lines and pages. */
const notch = [100, 3, 1];

export class Input {
  /** @type {{ event: { type: string, control: boolean, shift: boolean }, needsOwnFrame: boolean }[]} */
  #queue = [];
  #buttons = 0;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      canvas.addEventListener(type, (event) => this.#seePointer(event));
    }
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#add("leave", event));
    canvas.addEventListener("wheel", (event) => this.#seeWheel(event), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("keydown", (event) => this.#seeKeyDown(event));
    addEventListener("keyup", (event) => this.#add("keyup", event, { name: event.code }));
    addEventListener("blur", () => this.#add("blur", {}));
    addEventListener("paste", (event) => {
      this.#add("paste", { ctrlKey: true }, { text: event.clipboardData?.getData("text/plain") ?? "" }, true);
      this.#add("modifiers", {});
    });
    canvas.focus();
  }

  isWaiting() {
    return this.#queue.length > 0;
  }

  /** One frame's events. Dear ImGui sees only a frame's last state, so a click or an editing key has a frame to itself. */
  take() {
    const first = this.#queue.findIndex((each) => each.needsOwnFrame);
    return this.#queue.splice(0, first < 0 ? Infinity : Math.max(first, 1)).map((each) => each.event);
  }

  /**
   * @param {string} type
   * @param {{ ctrlKey?: boolean, metaKey?: boolean, shiftKey?: boolean }} modifiers
   */
  #add(type, { ctrlKey = false, metaKey = false, shiftKey = false }, details = {}, needsOwnFrame = false) {
    this.#queue.push({ event: { type, control: ctrlKey || metaKey, shift: shiftKey, ...details }, needsOwnFrame });
  }

  /** @param {PointerEvent} event */
  #seePointer(event) {
    if (!event.isPrimary) return;
    const canvas = this.#canvas;
    const place = {
      x: (event.clientX * canvas.width) / canvas.clientWidth,
      y: (event.clientY * canvas.height) / canvas.clientHeight,
    };
    if (event.type === "pointerdown") {
      // A drag goes on outside the page.
      canvas.setPointerCapture(event.pointerId);
      // A finger does not hover first, and Dear ImGui needs that.
      if (event.pointerType !== "mouse") this.#add("pointer", event, { ...place, buttons: 0 });
    }
    this.#add("pointer", event, { ...place, buttons: event.buttons }, event.buttons !== this.#buttons);
    this.#buttons = event.buttons;
  }

  /** @param {WheelEvent} event */
  #seeWheel(event) {
    event.preventDefault();
    const unit = notch[event.deltaMode];
    this.#add("wheel", event, { x: -event.deltaX / unit, y: -event.deltaY / unit });
  }

  /** @param {KeyboardEvent} event */
  #seeKeyDown(event) {
    const stroke = strokeOf(event);
    if (!stroke) return this.#add("modifiers", event);
    event.preventDefault();
    const { control, ...details } = stroke;
    const isUnmodified = !(control || event.shiftKey || event.altKey || event.getModifierState("AltGraph"));
    const modifiers = { ctrlKey: control, shiftKey: event.shiftKey };
    this.#add(
      "keydown",
      modifiers,
      { ...details, repeat: event.repeat, isUnmodified },
      control || stroke.character === 0,
    );
  }
}

/**
 * Gives nothing for a key that is not ours. One that types is named by its place, so that WASD works on any layout.
 * @param {KeyboardEvent} event
 */
function strokeOf(event) {
  // Windows reports AltGr as Ctrl with Alt.
  const control = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (namedKeys.test(event.key)) {
    const isBrowsers = event.altKey || (control && /^(Tab|Page)/.test(event.key));
    return isBrowsers ? undefined : { control, name: event.key, character: 0 };
  }
  if ([...event.key].length !== 1) return undefined;
  if (!control) {
    // On a Mac, Alt types other characters. Elsewhere, with a letter, it is the browser's.
    const isBrowsers = event.altKey && /^\w$/.test(event.key);
    return isBrowsers ? undefined : { control, name: event.code, character: event.key.codePointAt(0) };
  }
  const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (letter.length !== 1 || !controlLetters.includes(letter)) return undefined;
  return { control, name: event.code, character: letter.charCodeAt(0) };
}
