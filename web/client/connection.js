/** @import {Answer, Asset, Camera, Codec, Command, Hello, Intent, PlayerPose, Point, Result, ServerMessage, Welcome, WorldEvent} from "./wire.js" */
import { stepOf } from "./movement.js";
import { Playback } from "./playback.js";
import { Replica } from "./replica.js";
import { SUBPROTOCOL } from "./wire.js";

/**
 * @typedef {object} Transport
 * @property {Codec} codec
 * @property {new (url: string, protocol: string) => any} [WebSocket] For Node.js before 22: the package `ws`.
 * @property {number} [timeout] Seconds to wait for the welcome; the default is 30.
 */

const ACK_EVERY = 2; // deltas
const MOST_PREDICTED = 64; // as many intents as the server lets wait
const LOOK_MS = 50; // between cameras; one each frame of a fast display would pass the server's limit
const MOST_POSES = 1000; // in a message, which keeps it well within the server's limit

/** The end of a connection, with the close code and reason. */
export class ClosedError extends Error {
  name = "ClosedError";

  /**
   * @param {number} code
   * @param {string} reason
   */
  constructor(code, reason) {
    super(reason || (code === 1006 ? "the server cannot be reached, or does not allow this page" : `closed: ${code}`));
    this.code = code;
    /** Whether a player's `welcome.resume` may still get their body back. */
    this.dropped = code === 1006 || code === 4004;
  }
}

/** A command that the server refused. */
export class RefusedError extends Error {
  name = "RefusedError";

  /** @param {Result} result */
  constructor(result) {
    super(result.text || result.refused);
    /** Such as `denied` or `not_found`. */
    this.refused = result.refused;
  }
}

/**
 * Joins a server. It resolves at the welcome, and rejects with a ClosedError if there is none.
 * @param {string | URL} address The socket's, as in ws://127.0.0.1:7777/ws.
 * @param {Hello & Transport} options
 * @returns {Promise<Connection>}
 */
export function connect(address, { codec, WebSocket = globalThis.WebSocket, timeout = 30, ...hello }) {
  return new Promise((resolve, reject) => {
    if (!codec) throw new TypeError('give a codec: import * as codec from "@msgpack/msgpack"');
    if (!WebSocket) throw new TypeError('there is no WebSocket here; give one: import { WebSocket } from "ws"');
    /** @type {globalThis.WebSocket} */
    const socket = new WebSocket(String(address).replace(/^http/, "ws"), SUBPROTOCOL);
    const timer = setTimeout(() => fail(new ClosedError(1006, `no welcome in ${timeout} s`)), timeout * 1000);
    /** @param {unknown} error */
    const fail = (error) => {
      clearTimeout(timer);
      socket.onmessage = null;
      socket.close();
      reject(error);
    };
    socket.binaryType = "arraybuffer";
    socket.onerror = () => {}; // a close follows, and says more
    socket.onclose = ({ code, reason }) => fail(new ClosedError(code, reason));
    socket.onopen = () => send(socket, codec, { ...hello, kind: "hello", role: hello.role ?? "player" });
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      try {
        resolve(new Connection(socket, codec, /** @type {Welcome} */ (codec.decode(new Uint8Array(data)))));
      } catch (error) {
        fail(error);
      }
    };
  });
}

/** A client that has been welcomed. It keeps its replica up to date, and acknowledges. Make one with `connect`. */
export class Connection {
  /** @type {((event: WorldEvent) => void) | null} Called with each event. */
  onevent = null;
  /** @type {((message: ServerMessage) => void) | null} Called with each message, once the replica has it. */
  onmessage = null;
  /** @type {Error | null} Why it ended, once it has. */
  error = null;
  #socket;
  #codec;
  #playback;
  #asked = 0;
  #acknowledged = 0;
  #seq = 0;
  /** @type {Map<number, {resolve(reply: any): void, reject(error: Error): void}>} */
  #awaited = new Map();
  /** @type {(Intent & {seq: number})[]} */
  #unapplied = [];
  /** @type {object | null} The latest, if it has yet to be sent. */
  #camera = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} Runs from each camera that is sent. */
  #cameraTimer;
  /** @type {(error: Error) => void} */
  #ended = () => {};

  /**
   * @param {WebSocket} socket
   * @param {Codec} codec
   * @param {Welcome} welcome
   */
  constructor(socket, codec, welcome) {
    this.#socket = socket;
    this.#codec = codec;
    this.welcome = welcome;
    this.replica = new Replica(welcome);
    this.#playback = new Playback(this.replica);
    /** @type {Promise<Error>} Resolves with `error`, and never rejects. */
    this.closed = new Promise((resolve) => {
      this.#ended = resolve;
    });
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ code, reason }) => this.#end(new ClosedError(code, reason));
  }

  /** Everybody in view, smoothed for drawing now. The list and its poses hold until the next call. */
  poses() {
    return this.#playback.poses(performance.now() / 1000);
  }

  /**
   * Sends a player's intent, which is one tick of movement, and returns its `seq`. In a pause it sends none, and returns 0.
   * @param {Intent} intent Its `forward`, `right` and `yaw` are rounded and brought into range.
   */
  move({ forward = 0, right = 0, yaw = 0, ...rest }) {
    if (this.replica.paused) return 0;
    /** @param {number} value */
    const axis = (value) => Math.max(-127, Math.min(127, Math.round(value)));
    const intent = {
      ...rest,
      seq: ++this.#seq,
      forward: axis(forward),
      right: axis(right),
      yaw: Math.round(yaw) & 0xffff,
    };
    if (this.#unapplied.push(intent) > MOST_PREDICTED) this.#unapplied.shift();
    this.#acknowledged = this.replica.deltas;
    this.#send({ ...intent, kind: "intent", ack: this.#acknowledged });
    return intent.seq;
  }

  /**
   * Where the player's feet will be once the intents on their way are applied; null until there is a body.
   * @param {(from: Point, to: Point) => Point} [slide] Your engine's collision; without it, the ground is open.
   */
  predict(slide = (_, to) => to) {
    const { self, world } = this.replica;
    if (!self) return null;
    let feet = self.feet;
    for (const intent of this.#unapplied) {
      if (intent.seq <= self.seq) continue;
      const [x, z] = stepOf(intent, world.avatar, this.welcome.tick_seconds);
      feet = slide(feet, [feet[0] + x, feet[1], feet[2] + z]);
    }
    return feet;
  }

  /**
   * May be called every frame: the latest is sent, 20 times a second at most.
   * @param {Camera | null} camera It holds until the next; null puts it away.
   */
  look(camera) {
    this.#camera = camera ? { ...camera, kind: "camera" } : { kind: "camera", off: true };
    if (this.#cameraTimer === undefined) this.#sendCamera();
  }

  /**
   * Reports a host's players.
   * @param {PlayerPose[]} poses
   * @param {number[]} [gone] The keys of those who have left.
   */
  place(poses, gone = []) {
    this.#send({ kind: "players", poses: poses.slice(0, MOST_POSES), gone });
    for (let from = MOST_POSES; from < poses.length; from += MOST_POSES) {
      this.#send({ kind: "players", poses: poses.slice(from, from + MOST_POSES) });
    }
  }

  /**
   * Rejects with a RefusedError if the server refuses it.
   * @param {Command} command
   * @returns {Promise<Result>}
   */
  command(command) {
    return this.#ask({ ...command, kind: "command" });
  }

  /**
   * @param {number} id
   * @returns {Promise<Answer>}
   */
  inspect(id) {
    return this.#ask({ kind: "inspect", id });
  }

  /** Resolves with the seconds of a round trip. */
  async ping() {
    const began = performance.now();
    await this.#ask({ kind: "ping" });
    return (performance.now() - began) / 1000;
  }

  /** @param {Asset} asset */
  assetURL(asset) {
    return this.#beside(`assets/${asset.hash}`);
  }

  /**
   * Fetches a part of the bake, as JSON.
   * @param {"navmesh" | "spawn-points" | "probes"} name
   */
  async layer(name) {
    const response = await fetch(this.#beside(`layers/${this.replica.world.bake.hash}/${name}.json`));
    if (!response.ok) throw new Error(`cannot fetch the ${name}: ${(await response.text()).trim()}`);
    return response.json();
  }

  /** Says goodbye. A player's body leaves at once. */
  close() {
    this.#end(new ClosedError(1000, "the connection was closed"));
  }

  /** @param {string} path */
  #beside(path) {
    return new URL(path, this.#socket.url.replace(/^ws/, "http")).href;
  }

  /** @param {object} message */
  #send(message) {
    if (!this.error) send(this.#socket, this.#codec, message);
  }

  #sendCamera() {
    this.#cameraTimer = undefined;
    if (!this.#camera) return;
    this.#send(this.#camera);
    this.#camera = null;
    this.#cameraTimer = setTimeout(() => this.#sendCamera(), LOOK_MS);
  }

  /**
   * @param {object} question
   * @returns {Promise<any>}
   */
  #ask(question) {
    return new Promise((resolve, reject) => {
      if (this.error) throw this.error;
      this.#send({ ...question, n: ++this.#asked });
      this.#awaited.set(this.#asked, { resolve, reject });
    });
  }

  /** @param {ArrayBuffer} data */
  #receive(data) {
    let message;
    let events;
    try {
      message = /** @type {ServerMessage} */ (this.#codec.decode(new Uint8Array(data)));
      events = this.replica.apply(message);
    } catch (error) {
      this.#end(/** @type {Error} */ (error));
      return;
    }
    if (message.kind === "delta") {
      this.#playback.heard(message, performance.now() / 1000);
      this.#acknowledge();
    } else if (message.kind === "pong" || message.kind === "answer" || message.kind === "result") {
      const asker = this.#awaited.get(message.n);
      this.#awaited.delete(message.n);
      if (message.kind === "result" && message.refused) asker?.reject(new RefusedError(message));
      else asker?.resolve(message);
    }
    for (const event of events) this.onevent?.(event);
    this.onmessage?.(message);
  }

  // It counts deltas, not time, because a hidden page's timers hardly run.
  #acknowledge() {
    if (this.replica.deltas - this.#acknowledged < ACK_EVERY) return;
    this.#acknowledged = this.replica.deltas;
    this.#send({ kind: "ack", n: this.#acknowledged });
  }

  /** @param {Error} error */
  #end(error) {
    if (this.error) return;
    this.error = error;
    this.#socket.onmessage = null;
    this.#socket.close(1000);
    for (const asker of this.#awaited.values()) asker.reject(error);
    this.#awaited.clear();
    this.#ended(error);
  }
}

/**
 * @param {WebSocket} socket
 * @param {Codec} codec
 * @param {object} message
 */
function send(socket, codec, message) {
  socket.send(/** @type {Uint8Array<ArrayBuffer>} */ (codec.encode(message)));
}
