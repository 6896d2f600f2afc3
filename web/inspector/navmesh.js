/** @import {Point} from "../client/throng.js" */
/** @import {Pen} from "./pen.js" */
/** @import {View} from "./view.js" */
import { trace } from "./pen.js";

/** @typedef {{corners: Point[], walls: number[], cost: number, reachable: boolean}} Polygon */
/** @typedef {{height: number, reachable: boolean, colour: string, floor: Path2D, walls: Path2D}} Sheet */

export const UNREACHABLE = "#4a2f39";
export const COSTLY = "#1f2c28";
const BAND = 0.5; // metres of height that are drawn as one sheet

/** The walkable ground, as sheets that are drawn from the lowest up. */
export class Navmesh {
  /** @type {Sheet[]} */
  #sheets;
  #origin;
  #reachable;

  /**
   * @param {Polygon[]} polygons
   * @param {Point} origin Paths hold single precision, so they are relative to it.
   */
  constructor(polygons, origin) {
    this.#origin = origin;
    this.#reachable = polygons.filter((polygon) => polygon.reachable).map(middle);
    const [low, high] = this.#reachable.reduce(
      ([a, b], p) => [Math.min(a, p[1]), Math.max(b, p[1])],
      [Infinity, -Infinity],
    );
    const cheapest = polygons.reduce((least, polygon) => Math.min(least, polygon.cost), Infinity);
    /** Whether some ground costs more to walk than the rest. */
    this.costs = polygons.some((polygon) => polygon.cost > cheapest);
    /** @type {Map<string, Sheet>} */
    const sheets = new Map();
    for (const polygon of polygons) {
      const { reachable, corners, walls, cost } = polygon;
      const height = Math.round(middle(polygon)[1] / BAND) * BAND;
      const light = 25 + Math.round((17 * Math.max(0, height - low)) / Math.max(6, high - low));
      const colour = !reachable ? UNREACHABLE : cost > cheapest ? COSTLY : `hsl(216 17% ${light}%)`;
      const sheet = sheets.get(height + colour) ?? {
        height,
        reachable,
        colour,
        floor: new Path2D(),
        walls: new Path2D(),
      };
      sheets.set(height + colour, sheet);
      const flat = corners.map(([x, , z]) => [x - origin[0], z - origin[2]]);
      trace(sheet.floor, flat, true);
      for (const edge of walls) trace(sheet.walls, [flat[edge], flat[(edge + 1) % flat.length]]);
    }
    this.#sheets = [...sheets.values()].sort((a, b) => a.height - b.height);
  }

  /**
   * @param {Pen} pen
   * @param {View} view
   * @param {{unreachable: boolean, edges: boolean}} also
   */
  draw(pen, view, also) {
    pen.save();
    pen.translate(...view.pixel(this.#origin));
    pen.scale(view.scale, view.scale);
    pen.lineWidth = 1 / view.scale;
    pen.lineJoin = "bevel";
    for (const sheet of this.#sheets) {
      if (sheet.height > view.ceiling || !(sheet.reachable || also.unreachable)) continue;
      pen.fillStyle = sheet.colour;
      pen.fill(sheet.floor);
      if (also.edges) {
        pen.strokeStyle = "#62b5ff30";
        pen.stroke(sheet.floor);
      }
      pen.strokeStyle = sheet.reachable ? "#6b7a90" : "#7d5663";
      pen.stroke(sheet.walls);
    }
    pen.restore();
  }

  /**
   * The height of the reachable ground that is nearest to the middle of a view, and under its ceiling.
   * @param {View} view
   */
  heightAt(view) {
    let [least, height] = [Infinity, this.#origin[1]];
    for (const [x, y, z] of this.#reachable) {
      const distance = (x - view.x) ** 2 + (z - view.z) ** 2;
      if (y <= view.ceiling && distance < least) [least, height] = [distance, y];
    }
    return height;
  }
}

/** @param {Polygon} polygon */
function middle({ corners }) {
  return /** @type {Point} */ (
    [0, 1, 2].map((i) => corners.reduce((sum, corner) => sum + corner[i], 0) / corners.length)
  );
}
