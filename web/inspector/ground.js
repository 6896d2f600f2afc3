/** @import {Connection, Place, Point, Replica} from "../client/throng.js" */
/** @import {Layers} from "./layers.js" */
/** @import {Pen} from "./pen.js" */
/** @import {View} from "./view.js" */

import { Navmesh } from "./navmesh.js";
import { CLOSED, colourOf } from "./palette.js";
import { diamond, fill, labeller, stroke, trace } from "./pen.js";
import { tally } from "./tally.js";

export const KEPT = "#4fae82";
const RETRY_MS = 3000;
const MOST_OF_A_KIND = 20; // in view, beyond which their names would hide the map

/** @param {string} why A reason for which a spawn point was rejected. */
export const rejectedColour = (why) => colourOf(`rejected: ${why}`);

/** What seldom changes on the map: the bake, the places and what is closed. It is drawn again only when it must be. */
export class Ground {
  /** @type {Navmesh | undefined} */
  navmesh;
  /** @type {{points: Point[], rejected: {at: Point, why: string}[]} | undefined} */
  spawning;
  /** @type {{at: Point, colour: string}[] | undefined} */
  probes;
  #canvas;
  #complain;
  /** @type {Map<string, string>} The hash of the bake that each layer was last fetched for. */
  #fetched = new Map();
  /** @type {unknown[]} All that the last drawing depended on. */
  #drawn = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(error: Error) => void} complain
   */
  constructor(canvas, complain) {
    this.#canvas = canvas;
    this.#complain = complain;
  }

  /**
   * @param {Connection} connection
   * @param {View} view
   * @param {Layers} layers
   */
  draw(connection, view, layers) {
    const { replica } = connection;
    this.#fetch(connection, "navmesh", ({ polygons }) => ({ navmesh: new Navmesh(polygons, replica.world.origin) }));
    if (layers.points) this.#fetch(connection, "spawn-points", (spawning) => ({ spawning }));
    if (layers.probes) this.#fetch(connection, "probes", ({ probes }) => ({ probes: tinted(probes) }));
    const inputs = [this.navmesh, this.spawning, this.probes, replica.world, replica.closed, devicePixelRatio];
    inputs.push(...Object.values(view), ...Object.values(/** @type {{}} */ (layers)).map(Number));
    if (inputs.every((input, i) => input === this.#drawn[i])) return;
    this.#drawn = inputs;

    const pen = view.clear(this.#canvas);
    this.navmesh?.draw(pen, view, layers);
    if (layers.points && this.spawning) {
      for (const { at, why } of this.spawning.rejected) drawSpeck(pen, view, at, rejectedColour(why), 0.25);
      for (const at of this.spawning.points) drawSpeck(pen, view, at, KEPT, 0.3);
    }
    if (layers.probes) for (const { at, colour } of this.probes ?? []) drawSpeck(pen, view, at, colour, 0.7);
    drawPlaces(pen, view, replica, layers.places);
  }

  /**
   * @param {Connection} connection
   * @param {Parameters<Connection["layer"]>[0]} name
   * @param {(json: any) => Partial<Ground>} read
   */
  async #fetch(connection, name, read) {
    const { hash } = connection.replica.world.bake;
    if (this.#fetched.get(name) === hash || connection.error) return;
    this.#fetched.set(name, hash);
    try {
      const json = await connection.layer(name);
      if (this.#fetched.get(name) === hash) Object.assign(this, read(json));
    } catch (error) {
      // A reload may have overtaken it, and will be heard of in a moment.
      setTimeout(() => {
        if (this.#fetched.get(name) !== hash) return;
        this.#fetched.delete(name);
        this.#complain(/** @type {Error} */ (error));
      }, RETRY_MS);
    }
  }
}

/**
 * Gives each probe the colour of its mean light, exposed for the brighter ones. The highest are drawn last.
 * @param {{at: Point, sh: number[]}[]} probes
 */
function tinted(probes) {
  const levels = probes.map(({ sh }) => Math.max(sh[0], sh[1], sh[2])).sort((a, b) => a - b);
  const white = levels[Math.floor(levels.length * 0.95)] || 1;
  /** @param {number} linear */
  const shown = (linear) => Math.round(255 * Math.min(1, Math.max(0, linear) / white) ** (1 / 2.2));
  return probes
    .map(({ at, sh }) => ({ at, colour: `rgb(${sh.slice(0, 3).map(shown).join(" ")})` }))
    .sort((a, b) => a.at[1] - b.at[1]);
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Point} at
 * @param {string} colour
 * @param {number} metres
 */
function drawSpeck(pen, view, at, colour, metres) {
  if (!view.shows(at)) return;
  const size = Math.min(metres * 20, Math.max(1.5, metres * view.scale));
  pen.fillStyle = colour;
  pen.fillRect(view.across(at[0]) - size / 2, view.down(at[2]) - size / 2, size, size);
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Replica} replica
 * @param {boolean} all Whether to draw the open ones too.
 */
function drawPlaces(pen, view, { world, closed }, all) {
  const shut = new Set(closed.map((closure) => closure.name));
  const places = world.places.filter((place) => (all || shut.has(place.name)) && (place.at?.[1] ?? 0) <= view.ceiling);
  /** @param {Place} place */
  const colour = (place) => (shut.has(place.name) ? CLOSED : colourOf(place.kind || "place"));
  for (const place of places) {
    pen.beginPath();
    for (const ring of place.area ?? []) {
      trace(
        pen,
        ring.map(([east, north]) => [view.across(east), view.down(-north)]),
        true,
      );
    }
    if (!place.area?.length) diamond(pen, view.pixel(place.at ?? [0, 0, 0]), Math.min(6, Math.max(2.5, view.scale)));
    fill(pen, colour(place), shut.has(place.name) ? 0.35 : 0.06, "evenodd");
    pen.globalAlpha = 0.6;
    stroke(pen, colour(place), 1, place.area?.length ? [4, 3] : []);
    pen.globalAlpha = 1;
  }
  pen.beginPath();
  for (const { barriers } of closed) {
    for (const [i, end] of (barriers ?? []).entries()) pen[i % 2 ? "lineTo" : "moveTo"](...view.pixel(end));
  }
  stroke(pen, CLOSED, 3);

  const label = labeller(pen);
  const seen = places.filter((place) => view.shows(place.at ?? [0, 0, 0]));
  const kinds = new Map(tally(seen.map((place) => place.kind ?? "")));
  for (const place of seen.sort((a, b) => Number(shut.has(b.name)) - Number(shut.has(a.name)))) {
    const [x, y] = view.pixel(place.at ?? [0, 0, 0]);
    if (shut.has(place.name)) label(`${place.name} (closed)`, [x, y - 9], CLOSED);
    else if ((kinds.get(place.kind ?? "") ?? 0) <= MOST_OF_A_KIND) label(place.name, [x, y - 9], colour(place));
  }
}
