/** @import {Notice, Replica, WorldEvent} from "../client/throng.js" */
/** @import {Scheme} from "./palette.js" */
/** @import {View} from "./view.js" */
import { byId, clockText, make, show, swatch } from "./dom.js";
import { tally } from "./tally.js";

const HISTORY = 60;
const MOST_LOGGED = 100;

/** @type {Record<string, string>} */
const TITLES = {
  "reload error": "The last edit has mistakes, so the world runs on without it",
  "reload warning": "Warnings about the world's files",
};

/** @type {number[]} Seconds that recent ticks took. */
const work = [];

/** @param {number} seconds */
export function noteWork(seconds) {
  if (work.push(seconds) > HISTORY) work.shift();
  const most = Math.max(...work, 1e-6);
  byId("work-history").setAttribute("points", work.map((w, i) => `${i},${12 * (1 - w / most)}`).join(" "));
}

/**
 * @param {Replica} replica
 * @param {Scheme} scheme
 */
export function showStatus({ world, status, tick, people }, scheme) {
  const npcs = [...people.values()].filter((person) => !person.player);
  const pool = Math.max(1, status.pool);
  show("clock", clockText(status.clock));
  show("tick", `tick ${tick.toLocaleString("en")}`);
  show("pool", `${status.live.toLocaleString("en")} of ${status.pool.toLocaleString("en")}`);
  Object.assign(byId("pool-use"), { max: pool, value: status.live });
  show("work", `${(status.work * 1000).toFixed(status.work < 0.01 ? 2 : 1)} ms`);
  show("players", String(people.size - npcs.length));
  show(
    "legend",
    ...tally(npcs.map(scheme.group)).map(([name, count]) => swatch(scheme.colour(name, world), name, count)),
  );
  const thinned = `Away from the middle of the map, one in ${status.one_in} is drawn and counted here.`;
  show("sampled", status.one_in > 1 ? thinned : npcs.length > 0 ? "Click somebody to inspect them." : "Nobody is out.");
}

let noticesShown = "";

/** @param {Notice[]} notices */
export function showNotices(notices) {
  // While they are the same, they stay folded as the reader has left them.
  if (noticesShown === JSON.stringify(notices)) return;
  noticesShown = JSON.stringify(notices);
  const cards = notices.map(({ topic, level, text }) => {
    const title = TITLES[`${topic} ${level}`];
    const content = title
      ? make("details", { open: level === "error" }, make("summary", {}, title), make("pre", {}, text))
      : text;
    return make("div", { className: level }, content);
  });
  show("notices", ...cards);
}

/**
 * @param {WorldEvent} event
 * @param {Replica} replica
 */
export function logEvent({ kind, who, other, text }, replica) {
  const line = {
    said: `#${who}: “${text}”`,
    fired: `The event ${text} happened`,
    trigger_entered: `#${who} noticed player #${other}`,
  }[kind];
  if (!line) return;
  const log = byId("log");
  log.prepend(make("li", {}, make("time", {}, clockText(replica.status.clock)), make("span", {}, line)));
  log.children[MOST_LOGGED]?.remove();
}

/** @param {View} view */
export function showRuler(view) {
  const power = 10 ** Math.floor(Math.log10(140 / view.scale));
  const metres = [5, 2, 1].map((n) => n * power).find((length) => length * view.scale <= 140) ?? power;
  show("ruler", metres < 1000 ? `${Number(metres.toPrecision(1))} m` : `${metres / 1000} km`);
  byId("ruler").style.width = `${metres * view.scale}px`;
}
