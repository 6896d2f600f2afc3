// Plays the recorded runs over their maps.

/**
 * @typedef {object} Tape See Tape in replay.go.
 * @property {number} seconds
 * @property {number} fps
 * @property {number} stride
 * @property {number} oneIn
 * @property {boolean} empties
 * @property {number} grain
 * @property {number} metres
 * @property {{name: string, seconds: number}[]} events
 * @property {number[][][]} tracks
 * @property {number[][][]} dangers
 */

/** From standing to FREE_SPEED. */
const RAMP = ["#c2271d", "#dd5f1f", "#e39b2b", "#8fa45a", "#3b8f9c", "#1565a8"];
const HAZARD = "#f2711c59";
const FREE_SPEED = 1.4;
const BODY_RADIUS = 0.2;
/** Positions further apart than this, in seconds, are not joined: the line would pass through walls. */
const LONGEST_GLIDE = 3;
const PACES = [0.25, 0.5, 1, 2, 5, 10, 30, 100, 300, 1000];

/** One run, and the canvases over its floors. */
class Recording {
  /**
   * @param {HTMLElement} element
   * @param {() => void} redraw
   */
  constructor(element, redraw) {
    /** @type {Tape} */
    this.tape = JSON.parse(element.querySelector("script")?.textContent ?? "");
    for (const track of this.tape.tracks.flat()) {
      for (let i = 4; i < track.length; i++) track[i] += track[i - 2];
    }
    this.glides = this.tape.stride / this.tape.fps <= LONGEST_GLIDE;
    if (this.glides) {
      const key = /** @type {HTMLElement} */ (element.querySelector(".speeds"));
      key.style.setProperty("--ramp", `linear-gradient(to right, ${RAMP})`);
    }
    this.floors = [...element.querySelectorAll(".map")].map((map) => {
      const sheet = /** @type {HTMLElement} */ (map.querySelector(".sheet"));
      new ResizeObserver(redraw).observe(sheet);
      sheet.parentElement?.addEventListener("scroll", redraw);
      const units = /** @type {SVGSVGElement} */ (sheet.firstElementChild).viewBox.baseVal.width;
      return { sheet, units, canvas: map.appendChild(document.createElement("canvas")) };
    });
  }

  /**
   * Returns where a track is at a frame, which need not be whole, and the speed there.
   * @param {number[]} track
   * @param {number} frame
   */
  position(track, frame) {
    const { stride, fps, metres } = this.tape;
    const [first, last] = track;
    const end = track.length / 2 - 2;
    const step = Math.max(0, Math.min(end - 1, Math.floor(frame / stride) - Math.floor(first / stride)));
    const next = Math.min(step + 1, end);
    /** @param {number} n */
    const frameOf = (n) => Math.max(first, Math.min(last, (Math.floor(first / stride) + n) * stride));
    const frames = Math.max(1, frameOf(next) - frameOf(step));
    const share = Math.min(1, (frame - frameOf(step)) / frames);
    const along = this.glides ? share : Math.floor(share);
    const [x, y] = [track[2 + 2 * step], track[3 + 2 * step]];
    const [dx, dy] = [track[2 + 2 * next] - x, track[3 + 2 * next] - y];
    const speed = this.glides ? (Math.hypot(dx, dy) * metres * fps) / frames : FREE_SPEED;
    return { x: x + dx * along, y: y + dy * along, speed };
  }

  /**
   * Draws a moment, and returns how many people it shows.
   * @param {number} seconds
   */
  draw(seconds) {
    const { tape } = this;
    const frame = seconds * tape.fps + 1e-6;
    const over = tape.empties && seconds >= tape.seconds;
    let shown = 0;
    this.floors.forEach(({ sheet, units, canvas }, floor) => {
      const present = over ? [] : tape.tracks[floor].filter((track) => track[0] <= frame && frame < track[1] + 1);
      const [whole, seen] = [sheet.getBoundingClientRect(), canvas.getBoundingClientRect()];
      const scale = (whole.width / units) * tape.grain;
      const radius = Math.max(1.6, (BODY_RADIUS / tape.metres) * scale);
      canvas.width = seen.width * devicePixelRatio;
      canvas.height = seen.height * devicePixelRatio;
      const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      pen.scale(devicePixelRatio, devicePixelRatio);
      pen.translate(whole.x - seen.x, whole.y - seen.y);
      pen.fillStyle = HAZARD;
      for (const [from, until, x, y, side] of tape.dangers[floor]) {
        // One path, and a little overlap, leave no seams between the squares.
        const width = side * scale + 0.5;
        if (from <= seconds && seconds < until) pen.rect(x * scale - width / 2, y * scale - width / 2, width, width);
      }
      pen.fill();
      pen.strokeStyle = "#fff";
      pen.lineWidth = 0.75;
      for (const track of present) {
        const { x, y, speed } = this.position(track, frame);
        pen.fillStyle = RAMP[Math.round(Math.min(1, speed / FREE_SPEED) * (RAMP.length - 1))];
        pen.beginPath();
        pen.arc(x * scale, y * scale, radius, 0, 2 * Math.PI);
        pen.fill();
        if (radius > 3) pen.stroke();
      }
      shown += present.length;
    });
    return shown;
  }

  /**
   * Draws a moment, and says what it holds.
   * @param {number} seconds
   */
  show(seconds) {
    const { oneIn, events } = this.tape;
    const present = (this.draw(seconds) * oneIn).toLocaleString("en");
    const event = events.findLast((e) => e.seconds <= seconds);
    const time = this.tape.seconds < 600 ? `${seconds.toFixed(1)} s` : clock(seconds);
    return `${time} · ${oneIn > 1 ? "about " : ""}${present} present${event ? ` · after ${event.name}` : ""}`;
  }
}

/** @param {number} seconds */
function clock(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part, i) => String(Math.floor(part)).padStart(i ? 2 : 1, "0")).join(":");
}

/** @param {HTMLElement} replay */
function setUp(replay) {
  const play = /** @type {HTMLButtonElement} */ (replay.querySelector(".play"));
  const slider = /** @type {HTMLInputElement} */ (replay.querySelector("input"));
  const status = /** @type {HTMLOutputElement} */ (replay.querySelector("output"));
  const pace = /** @type {HTMLSelectElement} */ (replay.querySelector(".pace"));
  const run = /** @type {HTMLSelectElement} */ (replay.querySelector(".run"));
  const elements = /** @type {NodeListOf<HTMLElement>} */ (replay.querySelectorAll(".recording"));
  /** @type {Recording[]} */
  const opened = [];
  let request = 0;

  function current() {
    opened[run.selectedIndex] ??= new Recording(elements[run.selectedIndex], redraw);
    return opened[run.selectedIndex];
  }
  function redraw() {
    status.value = current().show(slider.valueAsNumber);
    status.title = status.value;
    slider.ariaValueText = status.value;
  }
  function choose() {
    elements.forEach((element, i) => {
      element.hidden = i !== run.selectedIndex;
    });
    slider.max = String(current().tape.seconds);
    redraw();
  }
  /** @param {number} [before] The time of the frame before, in milliseconds. */
  function advance(before) {
    request = requestAnimationFrame((now) => {
      slider.valueAsNumber += (Math.min(now - (before ?? now), 250) / 1000) * Number(pace.value);
      redraw();
      if (slider.valueAsNumber < Number(slider.max)) advance(now);
      else pause();
    });
  }
  function pause() {
    cancelAnimationFrame(request);
    request = 0;
    play.textContent = "Play";
  }

  play.addEventListener("click", () => {
    if (request) return pause();
    if (slider.valueAsNumber >= Number(slider.max)) slider.value = "0";
    play.textContent = "Pause";
    advance();
  });
  slider.addEventListener("input", redraw);
  run.addEventListener("change", choose);
  choose();
  const seconds = current().tape.seconds;
  const usual = PACES.find((p) => p >= 1 && seconds / p <= 60) ?? PACES[PACES.length - 1];
  pace.append(...PACES.filter((p) => p <= 10 * usual).map((p) => new Option(`${p}×`, String(p), false, p === usual)));
}

for (const replay of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".replay"))) setUp(replay);
