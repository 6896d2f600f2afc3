/** @import {Person, Replica, Track} from "./replica.js" */
/** @import {Delta, Point} from "./wire.js" */
import { sums } from "./values.js";

/**
 * Somebody as they are drawn. The object is used again for the next frame.
 * @typedef {{person: Person, position: Point, velocity: Point, heading: number}} Pose
 */

/**
 * @typedef {object} Figure
 * @property {Pose} pose
 * @property {Track} track The one that is being drawn.
 * @property {Track[]} waiting Those whose time has not come.
 * @property {Point} offset What is left to fade of the differences between tracks.
 * @property {number} fade m/s
 */

const LAG_TICKS = 2.5;
const HOLD_TICKS = 20;
const MOST_WAITING = 8;
const FADE_SECONDS = 0.3;
const FASTEST_FADE = 1.5; // m/s
const HEIGHT_FADE = 3; // m/s
const JUMP = 4; // metres
const TURN_RATE = 12; // of what is left to turn, a second

/** Turns a replica's tracks into smooth motion: it runs a little behind, and fades from one track to the next. */
export class Playback {
  #replica;
  /** @type {WeakMap<Person, Figure>} */
  #figures = new WeakMap();
  /** @type {Pose[]} */
  #poses = [];
  /** @type {Point} */
  #scratch = [0, 0, 0];
  #heardAt = 0;
  #drawnAt = 0;

  /** @param {Replica} replica */
  constructor(replica) {
    this.#replica = replica;
    /** The tick that was last drawn; it need not be whole. */
    this.tick = replica.tick;
  }

  /**
   * Call it after the replica has applied a delta.
   * @param {Delta} delta
   * @param {number} now Seconds, on any steady clock.
   */
  heard(delta, now) {
    this.#heardAt = now;
    for (const id of sums(delta.tracks?.id ?? [])) {
      const person = this.#replica.people.get(id);
      const figure = person && this.#figures.get(person);
      if (figure && figure.waiting.push(person.track) > MOST_WAITING) figure.waiting.shift();
    }
  }

  /**
   * Everybody in view. The list and its poses hold until the next call.
   * @param {number} now On the clock of `heard`.
   */
  poses(now) {
    const seconds = Math.max(0, now - this.#drawnAt);
    this.#drawnAt = now;
    this.#advance(now, seconds);
    this.#poses.length = 0;
    for (const person of this.#replica.people.values()) {
      const figure = this.#figures.get(person) ?? this.#introduce(person);
      this.#move(figure, seconds * Math.max(1, this.#replica.speed));
      this.#poses.push(figure.pose);
    }
    return this.#poses;
  }

  /**
   * @param {number} now
   * @param {number} seconds
   */
  #advance(now, seconds) {
    const { tick, speed, paused, welcome } = this.#replica;
    const rate = speed / welcome.tick_seconds;
    const ticksADelta = Math.max(1, speed);
    const running = this.tick + seconds * rate;
    if (paused) {
      this.tick = Math.min(running, tick);
      return;
    }
    const behind = tick + (now - this.#heardAt) * rate - LAG_TICKS * ticksADelta - running;
    const caughtUp = Math.abs(behind) > HOLD_TICKS * ticksADelta ? behind : behind * Math.min(1, 2 * seconds);
    this.tick = Math.min(running + caughtUp, tick + HOLD_TICKS);
  }

  /** @param {Person} person */
  #introduce(person) {
    const { track } = person;
    /** @type {Figure} */
    const figure = {
      pose: { person, position: [0, 0, 0], velocity: track.velocity, heading: track.heading },
      track,
      waiting: [],
      offset: [0, 0, 0],
      fade: 0,
    };
    this.#figures.set(person, figure);
    return figure;
  }

  /**
   * @param {Figure} figure
   * @param {number} seconds
   */
  #move(figure, seconds) {
    const { pose, offset, waiting } = figure;
    while (waiting.length > 0 && waiting[0].since <= this.tick) {
      this.#replace(figure, waiting[0]);
      waiting.shift();
    }
    const across = Math.hypot(offset[0], offset[2]);
    const kept = across > 0 ? Math.max(0, 1 - (figure.fade * seconds) / across) : 0;
    offset[0] *= kept;
    offset[2] *= kept;
    offset[1] = Math.sign(offset[1]) * Math.max(0, Math.abs(offset[1]) - HEIGHT_FADE * seconds);
    this.#replica.positionAt(figure.track, this.tick, pose.position);
    for (let i = 0; i < 3; i++) pose.position[i] += offset[i];
    pose.velocity = figure.track.velocity;
    const turn = figure.track.heading - pose.heading;
    pose.heading += (turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI))) * Math.min(1, TURN_RATE * seconds);
  }

  /**
   * @param {Figure} figure
   * @param {Track} track
   */
  #replace(figure, track) {
    const { offset } = figure;
    const was = this.#replica.positionAt(figure.track, this.tick, figure.pose.position);
    const is = this.#replica.positionAt(track, this.tick, this.#scratch);
    for (let i = 0; i < 3; i++) offset[i] += was[i] - is[i];
    if (Math.hypot(...offset) > JUMP) offset.fill(0);
    figure.fade = Math.min(FASTEST_FADE, Math.hypot(offset[0], offset[2]) / FADE_SECONDS);
    figure.track = track;
  }
}
