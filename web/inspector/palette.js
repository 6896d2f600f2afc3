/** @import {Person} from "../client/replica.js" */
/** @import {Replica, World} from "../client/throng.js" */

export const PLAYER = "#ffffff";
export const CLOSED = "#ff5d73";
export const ROUTE = "#ffe066";
export const BACKGROUND = "#0d1015";

const SERIES = [
  "#62b5ff",
  "#ffb454",
  "#5fd39a",
  "#e58bff",
  "#ff7f7f",
  "#4fdbe0",
  "#d6dd6b",
  "#a49bff",
  "#d9a888",
  "#ff9ecb",
];

/** @type {Record<string, string>} */
const KNOWN = {
  ...{ normal: "#5fd39a", anxious: "#ffc857", endangered: "#ff5d5d", fallen: "#b48cff", "no mood": "#8fa6c4" },
  ...{ fire: "#ff5a1f", smoke: "#a9adb5", gas: "#b5e04a", water: "#3d9bff" },
  ...{ family: "#ff9ecb", friends: "#4fdbe0", coworkers: "#d6dd6b", help: "#ffffff" },
  ...{ spawn: "#5fd39a", despawn: "#ff7f7f", sight: "#ffe066" },
  ...{ exit: "#5fd39a", refuge: "#4fdbe0", door: "#ffb454", place: "#8fa6c4", area: "#8fa6c4" },
  ...{ standing: "#e58bff", "under 0.8 m/s": "#ffb454", "0.8 to 2 m/s": "#62b5ff", "over 2 m/s": "#ff5d5d" },
};

/**
 * The colour of the i-th of a list, however long.
 * @param {number} i
 */
const nth = (i) => SERIES[i] ?? `hsl(${Math.round(i * 137.5) % 360} 70% ${i % 2 ? 62 : 76}%)`;

/**
 * The colour of a mood, a hazard's look, a relation or a kind of place. A world's own word gets one by its letters.
 * @param {string} word
 */
export function colourOf(word) {
  if (Object.hasOwn(KNOWN, word)) return KNOWN[word];
  return nth([...word].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 0) % SERIES.length);
}

/** @typedef {{group(person: Person): string, colour(group: string, world: World): string}} Scheme */

/** @type {Record<string, Scheme>} The ways to colour people. */
export const SCHEMES = {
  state: { group: (person) => person.state, colour: (name, world) => nth(Math.max(0, world.states.indexOf(name))) },
  mood: { group: (person) => person.mood || "no mood", colour: colourOf },
  config: {
    group: (person) => person.config.name,
    colour: (name, world) =>
      nth(
        Math.max(
          0,
          world.configs.findIndex((config) => config.name === name),
        ),
      ),
  },
  speed: { group: (person) => gait(Math.hypot(person.track.velocity[0], person.track.velocity[2])), colour: colourOf },
};

/**
 * By mood while most people have one, and otherwise by state.
 * @param {Replica} replica
 */
export function bestScheme({ people }) {
  const moody = [...people.values()].filter((person) => person.mood).length;
  return moody > people.size / 2 ? "mood" : "state";
}

/** @param {number} speed */
const gait = (speed) =>
  speed < 0.1 ? "standing" : speed < 0.8 ? "under 0.8 m/s" : speed <= 2 ? "0.8 to 2 m/s" : "over 2 m/s";
