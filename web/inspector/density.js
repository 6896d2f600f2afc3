/** @import {Pose} from "../client/playback.js" */
/** @import {Pen} from "./pen.js" */
/** @import {View} from "./view.js" */

/** @type {[from: number, colour: string][]} People a square metre. */
export const DENSITIES = [
  [0, "#2c3f8f"],
  [0.1, "#1f78b4"],
  [0.5, "#2fb58b"],
  [1, "#e3d34a"],
  [2, "#f58a2e"],
  [4, "#ee3a43"],
];

/**
 * Metres along a square's side: 2, doubled until it can be seen.
 * @param {View} view
 */
export const squareIn = (view) => 2 ** Math.max(1, Math.ceil(Math.log2(10 / view.scale)));

/**
 * Counts people in squares that are fixed to the level.
 * @param {Pose[]} poses
 * @param {number} side
 * @param {(pose: Pose) => number} weight How many people each stands for.
 */
export function densities(poses, side, weight) {
  /** @type {Map<string, {x: number, z: number, density: number}>} */
  const squares = new Map();
  for (const pose of poses) {
    const [x, z] = [Math.floor(pose.position[0] / side) * side, Math.floor(pose.position[2] / side) * side];
    const square = squares.get(`${x} ${z}`) ?? { x, z, density: 0 };
    squares.set(`${x} ${z}`, square);
    square.density += weight(pose) / side ** 2;
  }
  return [...squares.values()];
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Pose[]} poses
 * @param {(pose: Pose) => number} weight
 */
export function drawDensity(pen, view, poses, weight) {
  const side = squareIn(view);
  const counted = poses.filter((pose) => view.shows(pose.position, side * view.scale));
  pen.globalAlpha = 0.65;
  for (const { x, z, density } of densities(counted, side, weight)) {
    pen.fillStyle = (DENSITIES.findLast(([from]) => density >= from) ?? DENSITIES[0])[1];
    pen.fillRect(view.across(x), view.down(z), side * view.scale, side * view.scale);
  }
  pen.globalAlpha = 1;
}
