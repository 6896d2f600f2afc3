/** @import {Replica, World} from "../client/throng.js" */
/** @import {Ground} from "./ground.js" */
/** @import {View} from "./view.js" */
import { DENSITIES, squareIn } from "./density.js";
import { byId, inputById, make, show, swatch } from "./dom.js";
import { KEPT, rejectedColour } from "./ground.js";
import { COSTLY, UNREACHABLE } from "./navmesh.js";
import { colourOf } from "./palette.js";
import { tally } from "./tally.js";

const NAMES = {
  people: "People",
  density: "Density",
  links: "Links",
  hazards: "Hazards",
  areas: "Players' areas",
  places: "Places",
  edges: "Navmesh",
  unreachable: "Unreachable",
  points: "Spawn points",
  probes: "Light probes",
};
const AT_FIRST = ["people", "links", "hazards", "areas", "places"];
const STOREY = 2; // metres of height below which a level has no floors to choose between

/** @typedef {Record<keyof typeof NAMES, boolean>} Layers */

/** Makes the layers' switches, and returns what they say from then on. */
export function offerLayers() {
  /** @type {Record<string, boolean>} */
  const layers = {};
  for (const [key, name] of Object.entries(NAMES)) {
    layers[key] = AT_FIRST.includes(key);
    const box = make("input", { type: "checkbox", id: `layer-${key}`, checked: layers[key] });
    box.onchange = () => Object.assign(layers, { [key]: box.checked });
    byId("layers").append(make("label", {}, box, ` ${name}`));
  }
  return /** @type {Layers} */ (layers);
}

/**
 * Makes the slider that cuts off upper floors span a world.
 * @param {World} world
 * @param {View} view
 */
export function offerCeiling({ bounds: [low, high] }, view) {
  const slider = inputById("ceiling");
  byId("storeys").hidden = high[1] - low[1] < STOREY;
  slider.min = String(Math.floor(low[1]));
  slider.max = String(Math.ceil(high[1]) + 1);
  slider.value = String(byId("storeys").hidden ? slider.max : Math.min(view.ceiling, Number(slider.max)));
  const read = () => {
    view.ceiling = slider.value === slider.max ? Infinity : slider.valueAsNumber;
    show("height", view.ceiling === Infinity ? "the top" : `${view.ceiling} m`);
  };
  slider.oninput = read;
  read();
}

/**
 * Says what the colours of the layers that are on mean.
 * @param {Layers} layers
 * @param {Ground} ground
 * @param {Replica} replica
 * @param {View} view
 */
export function showKey(layers, { navmesh, spawning, probes }, replica, view) {
  const people = [...replica.people.values()];
  const rows = [];
  if (layers.density) {
    rows.push(make("li", { className: "faint" }, `People a square metre, in squares of ${squareIn(view)} m`));
    rows.push(...DENSITIES.map(([from, colour]) => swatch(colour, from ? `from ${from}` : `under ${DENSITIES[1][0]}`)));
  }
  if (layers.links) {
    const relations = tally(people.filter((person) => person.link).map((person) => person.relation));
    rows.push(...relations.map(([name, count]) => swatch(colourOf(name), `Link: ${name}`, count)));
  }
  if (layers.hazards) rows.push(...replica.hazards.map(({ name, look }) => swatch(colourOf(look), `Hazard: ${name}`)));
  if (layers.areas && people.some((person) => person.player)) {
    rows.push(
      ...tally(replica.world.areas.map((area) => area.use)).map(([use]) => swatch(colourOf(use), `Area: ${use}`)),
    );
  }
  if (layers.points && spawning) {
    rows.push(swatch(KEPT, "Spawn points", spawning.points.length));
    const reasons = tally(spawning.rejected.map((rejection) => rejection.why));
    rows.push(
      ...reasons.map(([why, count]) => swatch(rejectedColour(why), `Rejected: ${why.replaceAll("_", " ")}`, count)),
    );
  }
  if (layers.probes && probes) rows.push(swatch("#f4ecd8", "Probes, in the colour of their light", probes.length));
  if (layers.unreachable) rows.push(swatch(UNREACHABLE, "Ground with no way to the start"));
  if (navmesh?.costs) rows.push(swatch(COSTLY, "Ground that costs more to walk"));
  show("key", ...rows);
}
