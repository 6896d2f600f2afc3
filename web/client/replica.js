/** @import {Closure, Config, Delta, Hazard, Notice, Point, ServerMessage, Status, Table, Welcome, World, WorldEvent} from "./wire.js" */
import { columns, entry, filled, number, numbers, ProtocolError, point, sums } from "./values.js";

/**
 * A straight line. It never changes; the server replaces it.
 * @typedef {object} Track
 * @property {number} start The tick at which the feet are at `from`.
 * @property {number} since The tick of the delta that brought it.
 * @property {Point} from
 * @property {Point} velocity m/s
 * @property {number} heading
 */

/**
 * @typedef {object} Person
 * @property {number} id
 * @property {Config} config
 * @property {number} appearance
 * @property {boolean} player
 * @property {number} key A host's own number for one of its players.
 * @property {string} state
 * @property {string} mood
 * @property {string} clip
 * @property {number} watching
 * @property {number} link
 * @property {string} relation
 * @property {Track} track
 */

/** @type {Track} */
const NO_TRACK = { start: 0, since: 0, from: [0, 0, 0], velocity: [0, 0, 0], heading: 0 };
const NO_STATUS = { clock: 0, live: 0, pool: 0, work: 0, one_in: 1 };
/** @type {Closure} */
const NO_CLOSURE = { name: "", zone: 0, barriers: [] };
const NO_EVENT = { kind: "", tick: 0, who: 0, other: 0, n: 0, text: "" };

/** A client's copy of the crowd. It needs no socket: give it each decoded message, in order. */
export class Replica {
  /** The `n` of the last delta. */
  deltas = 0;
  speed = 1;
  paused = false;
  /** @type {Status} */
  status = NO_STATUS;
  /** @type {{id: number, seq: number, feet: Point} | null} */
  self = null;
  /** @type {Map<number, Person>} Everybody in view, by id. */
  people = new Map();
  /** @type {Closure[]} */
  closed = [];
  /** @type {Hazard[]} */
  hazards = [];
  /** @type {Map<string, Notice>} Those that stand, by topic. */
  notices = new Map();

  /** @param {Welcome} welcome */
  constructor(welcome) {
    if (welcome?.kind !== "welcome") throw new ProtocolError("the first message is not a welcome");
    const { tick_seconds, tick, units } = welcome;
    if (!numbers([tick_seconds, units?.position, units?.velocity, units?.heading], "a unit").every((n) => n > 0)) {
      throw new ProtocolError("the tick and the units must be above zero");
    }
    this.welcome = welcome;
    this.world = wholeWorld(welcome.world);
    /** The tick of the last delta. */
    this.tick = number(tick, "tick");
  }

  /**
   * Applies a message, and returns its events. Kinds that it does not know are skipped.
   * @param {ServerMessage} message
   * @returns {WorldEvent[]}
   * @throws {ProtocolError}
   */
  apply(message) {
    try {
      return this.#apply(message);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      throw new ProtocolError(`a value is of the wrong type: ${error.message}`, { cause: error });
    }
  }

  /** @param {ServerMessage} message */
  #apply(message) {
    switch (message.kind) {
      case "welcome":
        throw new ProtocolError("a second welcome");
      case "delta":
        this.#applyDelta(message);
        return (message.events ?? []).map((event) => filled(NO_EVENT, event));
      case "reload":
        this.world = wholeWorld(message.world);
        this.self = null;
        this.closed = [];
        this.hazards = [];
        break;
      case "pace":
        this.speed = number(message.speed, "speed");
        if (this.speed <= 0) throw new ProtocolError("the speed must be above zero");
        this.paused = message.paused ?? false;
        break;
      case "closed":
        this.closed = (message.places ?? []).map((place) => filled(NO_CLOSURE, place));
        break;
      case "hazards":
        this.hazards = (message.hazards ?? []).map((hazard) => this.#grown(hazard));
        break;
      case "notice":
        if (!message.text) this.notices.delete(message.topic);
        else this.notices.set(message.topic, { topic: message.topic, level: message.level ?? "", text: message.text });
        break;
    }
    return [];
  }

  /**
   * Where a track has the feet at a tick, which need not be whole.
   * @param {Track} track
   * @param {number} [tick]
   * @param {Point} [into]
   */
  positionAt(track, tick = this.tick, into = [0, 0, 0]) {
    const seconds = (tick - track.start) * this.welcome.tick_seconds;
    for (let i = 0; i < 3; i++) into[i] = track.from[i] + track.velocity[i] * seconds;
    return into;
  }

  /** @param {Delta} delta */
  #applyDelta(delta) {
    const tick = number(delta.tick, "tick");
    if (delta.n !== this.deltas + 1) throw new ProtocolError(`delta ${delta.n} follows delta ${this.deltas}`);
    if (tick < this.tick) throw new ProtocolError(`tick ${tick} follows tick ${this.tick}`);
    this.deltas = delta.n;
    this.tick = tick;
    if (delta.self) {
      const { id, seq } = delta.self;
      const at = point(delta.self.at, "self.at");
      this.self = {
        id,
        seq: seq ?? 0,
        feet: /** @type {Point} */ (this.world.origin.map((o, i) => o + at[i])),
      };
    }
    if (delta.status) this.status = filled(NO_STATUS, delta.status);
    for (const id of sums(numbers(delta.left ?? [], "left"))) this.people.delete(this.#person(id).id);
    const entered = this.#enter(delta.entered);
    const stated = new Set(this.#applyStates(delta.states));
    this.#applyTracks(delta.tracks);
    for (const id of entered) {
      if (!stated.has(id) || this.#person(id).track === NO_TRACK) {
        throw new ProtocolError(`${id} enters without a state and a track`);
      }
    }
  }

  /** @param {Table} [table] */
  #enter(table) {
    const [ids, config, appearance, player, key] = columns(table, "config", "appearance", "player", "key");
    ids.forEach((id, row) => {
      this.people.set(id, {
        id,
        config: entry(this.world.configs, config[row], "config"),
        appearance: appearance[row],
        player: player[row] !== 0,
        key: key[row],
        state: "",
        mood: "",
        clip: "",
        watching: 0,
        link: 0,
        relation: "",
        track: NO_TRACK,
      });
    });
    return ids;
  }

  /** @param {Table} [table] */
  #applyStates(table) {
    const [ids, state, clip, watching, link, relation] = columns(
      table,
      "state",
      "clip",
      "watching",
      "link",
      "relation",
    );
    const { states, moods, clips, relations } = this.world;
    ids.forEach((id, row) => {
      const person = this.#person(id);
      person.state = entry(states, state[row], "state");
      person.mood = moods[state[row]] ?? "";
      person.clip = entry(clips, clip[row], "clip");
      person.watching = watching[row];
      person.link = link[row];
      person.relation = link[row] ? entry(relations, relation[row], "relation") : "";
    });
    return ids;
  }

  /** @param {Table} [table] */
  #applyTracks(table) {
    const [ids, age, vx, vy, vz, h, ...steps] = columns(table, "age", "vx", "vy", "vz", "h", "x", "y", "z");
    const [x, y, z] = steps.map(sums);
    const { position, velocity, heading } = this.welcome.units;
    const { origin } = this.world;
    ids.forEach((id, row) => {
      this.#person(id).track = {
        start: this.tick - age[row],
        since: this.tick,
        from: [origin[0] + x[row] * position, origin[1] + y[row] * position, origin[2] + z[row] * position],
        velocity: [vx[row] * velocity, vy[row] * velocity, vz[row] * velocity],
        heading: h[row] * heading,
      };
    });
  }

  /** @param {Partial<Hazard> & {name: string, kept?: number}} change */
  #grown({ name, look, size, kept, spots }) {
    const before = this.hazards.find((hazard) => hazard.name === name)?.spots ?? [];
    if ((kept ?? 0) > before.length) throw new ProtocolError(`${name} keeps ${kept} of ${before.length} spots`);
    return { name, look: look ?? "", size: size ?? 0, spots: before.slice(0, kept ?? 0).concat(spots ?? []) };
  }

  /** @param {number} id */
  #person(id) {
    const person = this.people.get(id);
    if (!person) throw new ProtocolError(`${id} is not in view`);
    return person;
  }
}

/**
 * @param {Partial<World>} world
 * @returns {World}
 */
function wholeWorld(world) {
  /** @type {Point} */
  const zero = [0, 0, 0];
  const asset = { hash: "", size: 0 };
  /** @type {World} */
  const zeros = {
    ...{ name: "", credit: "", start: zero, origin: zero, bounds: [zero, zero], sight: 0, range: 0 },
    ...{ level: asset, bake: asset, avatar: { walk: 0, run: 0, eye_height: 0 } },
    ...{ configs: [], states: [], moods: [], clips: [], relations: [], areas: [], places: [], events: [], signals: [] },
  };
  const whole = filled(zeros, world ?? {});
  return { ...whole, origin: point(whole.origin, "origin") };
}
