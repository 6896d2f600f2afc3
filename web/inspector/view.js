/** @import {Point} from "../client/throng.js" */

const LEAST_SCALE = 0.005;
const MOST_SCALE = 400;
const CLICK_SLOP = 4; // pixels

/** What part of the level the map shows, with north up. Pixels are CSS pixels from the map's top left corner. */
export class View {
  /** The middle, in the level's own coordinates. */
  x = 0;
  z = 0;
  /** Pixels a metre. */
  scale = 1;
  width = 1;
  height = 1;
  /** Whatever is higher than this is not shown. */
  ceiling = Infinity;

  /** @param {number} x */
  across(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} z */
  down(z) {
    return (z - this.z) * this.scale + this.height / 2;
  }

  /**
   * @param {Point} point
   * @returns {[number, number]}
   */
  pixel(point) {
    return [this.across(point[0]), this.down(point[2])];
  }

  /**
   * @param {number} across
   * @param {number} down
   * @returns {[x: number, z: number]}
   */
  ground(across, down) {
    return [this.x + (across - this.width / 2) / this.scale, this.z + (down - this.height / 2) / this.scale];
  }

  /**
   * @param {Point} point
   * @param {number} [margin] Pixels.
   */
  shows(point, margin = 20) {
    return (
      point[1] <= this.ceiling &&
      Math.abs(point[0] - this.x) * this.scale < this.width / 2 + margin &&
      Math.abs(point[2] - this.z) * this.scale < this.height / 2 + margin
    );
  }

  /** @param {[Point, Point]} bounds */
  fit([low, high]) {
    this.x = (low[0] + high[0]) / 2;
    this.z = (low[2] + high[2]) / 2;
    this.scale = 0.9 * Math.min(this.width / (high[0] - low[0] + 1), this.height / (high[2] - low[2] + 1));
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    this.x -= across / this.scale;
    this.z -= down / this.scale;
  }

  /**
   * Keeps the ground under a pixel where it is.
   * @param {number} factor
   */
  zoom(factor, across = this.width / 2, down = this.height / 2) {
    const [x, z] = this.ground(across, down);
    this.scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, this.scale * factor));
    this.pan(across - this.across(x), down - this.down(z));
  }

  /**
   * Fits a canvas to the map, and clears it.
   * @param {HTMLCanvasElement} canvas
   */
  clear(canvas) {
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width + 1, this.height + 1);
    pen.font = "12px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.lineJoin = "round";
    return pen;
  }
}

/**
 * Lets the mouse, fingers and keys move a view.
 * @param {View} view
 * @param {HTMLElement} map
 * @param {{clicked(across: number, down: number): void, panned(): void}} tell
 */
export function steer(view, map, tell) {
  /** @type {Map<number, PointerEvent>} */
  const held = new Map();
  let travelled = 0;
  map.onpointerdown = (event) => {
    if (event.button !== 0) return;
    travelled = held.size > 0 ? Infinity : 0;
    held.set(event.pointerId, event);
    map.setPointerCapture(event.pointerId);
  };
  map.onpointermove = (event) => {
    const last = held.get(event.pointerId);
    if (!last) return;
    const other = [...held.values()].find((pointer) => pointer !== last);
    held.set(event.pointerId, event);
    travelled += apart(event, last);
    if (other) view.zoom(apart(event, other) / Math.max(1, apart(last, other)), other.offsetX, other.offsetY);
    else view.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    if (!other && travelled > CLICK_SLOP) tell.panned();
  };
  map.onpointerup = (event) => {
    if (held.delete(event.pointerId) && travelled <= CLICK_SLOP) tell.clicked(event.offsetX, event.offsetY);
  };
  map.onpointercancel = (event) => held.delete(event.pointerId);
  map.onwheel = (event) => {
    event.preventDefault();
    view.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)), event.offsetX, event.offsetY);
  };
  map.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || factor)) return;
    event.preventDefault();
    if (factor) view.zoom(factor);
    if (!step) return;
    view.pan(step[0], step[1]);
    tell.panned();
  });
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
