import { BACKGROUND } from "./palette.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Adds a line through pixels to a path.
 * @param {CanvasPath} path
 * @param {number[][]} pixels
 */
export function trace(path, pixels, closed = false) {
  for (const [i, [x, y]] of pixels.entries()) path[i ? "lineTo" : "moveTo"](x, y);
  // Going back to the start is the same as closePath, which is slow in a long path.
  if (closed && pixels.length > 0) path.lineTo(pixels[0][0], pixels[0][1]);
}

/**
 * @param {CanvasPath} path
 * @param {number[]} pixel
 * @param {number} radius
 */
export function disc(path, [x, y], radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {CanvasPath} path
 * @param {number[]} pixel
 * @param {number} radius
 */
export function diamond(path, [x, y], radius) {
  path.moveTo(x, y - radius);
  path.lineTo(x + radius, y);
  path.lineTo(x, y + radius);
  path.lineTo(x - radius, y);
  path.lineTo(x, y - radius);
}

/**
 * Strokes the pen's path.
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} width
 * @param {number[]} [dashes]
 */
export function stroke(pen, colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/**
 * Fills the pen's path.
 * @param {Pen} pen
 * @param {string} colour
 * @param {CanvasFillRule} [rule]
 */
export function fill(pen, colour, opacity = 1, rule = "nonzero") {
  pen.fillStyle = colour;
  pen.globalAlpha = opacity;
  pen.fill(rule);
  pen.globalAlpha = 1;
}

/**
 * Returns a function that writes a label, unless it would cover an earlier one.
 * @param {Pen} pen
 */
export function labeller(pen) {
  /** @type {{x: number, y: number, half: number}[]} */
  const written = [];
  return (/** @type {string} */ text, /** @type {number[]} */ [x, y], /** @type {string} */ colour) => {
    const half = pen.measureText(text).width / 2 + 4;
    if (written.some((other) => Math.abs(other.y - y) < 16 && Math.abs(other.x - x) < half + other.half)) return;
    written.push({ x, y, half });
    pen.strokeStyle = BACKGROUND;
    pen.lineWidth = 3;
    pen.strokeText(text, x, y);
    pen.fillStyle = colour;
    pen.fillText(text, x, y);
  };
}
