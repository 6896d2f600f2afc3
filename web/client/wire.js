// The types of the wire, under its own names. docs/protocol.md says what each key means.

export const SUBPROTOCOL = "throng.v1";

/**
 * @typedef {[x: number, y: number, z: number]} Point Metres, right-handed, Y up.
 * @typedef {[east: number, north: number][][]} Area
 * @typedef {{hash: string, size: number}} Asset
 * @typedef {{encode(message: unknown): Uint8Array, decode(bytes: Uint8Array): unknown}} Codec
 *   What the package `@msgpack/msgpack` exports.
 */

/**
 * @typedef {object} Config
 * @property {string} name
 * @property {string} model
 * @property {Asset} asset
 * @property {number} scale
 * @property {[number, number, number][]} [colors]
 * @property {[ours: string, its: string][]} [clips]
 * @property {string[]} [hide]
 * @property {number} [height]
 * @property {string} [facing]
 */

/**
 * @typedef {object} World
 * @property {string} name
 * @property {string} credit
 * @property {Point} start
 * @property {Point} origin
 * @property {[Point, Point]} bounds
 * @property {number} sight
 * @property {number} range
 * @property {Asset} level
 * @property {Asset} bake
 * @property {{walk: number, run: number, eye_height: number}} avatar
 * @property {Config[]} configs
 * @property {string[]} states
 * @property {string[]} moods
 * @property {string[]} clips
 * @property {string[]} relations
 * @property {{population: string, use: string, outline: [right: number, ahead: number][]}[]} areas
 * @property {Place[]} places
 * @property {string[]} events
 * @property {{name: string, players?: boolean}[]} signals
 */

/**
 * @typedef {{name: string, kind?: string, at?: Point, area?: Area, closable?: boolean}} Place
 * @typedef {{name: string, zone?: number, barriers?: Point[]}} Closure
 * @typedef {{name: string, look: string, size: number, spots: Point[]}} Hazard
 * @typedef {{topic: string, level: string, text: string}} Notice
 * @typedef {{clock: number, live: number, pool: number, work: number, one_in: number}} Status
 * @typedef {{kind: string, tick: number, who: number, other: number, n: number, text: string, at?: Point}} WorldEvent
 * @typedef {Record<string, number[] | null | undefined>} Table
 */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} kind
 * @property {number} tick_seconds
 * @property {number} [tick]
 * @property {{position: number, velocity: number, heading: number}} units
 * @property {{within?: number, horizontal: number, vertical: number, heading: number}[]} tiers
 * @property {string[]} [capabilities]
 * @property {string} [resume]
 * @property {boolean} [resumed]
 * @property {Partial<World>} world
 */

/**
 * @typedef {object} Delta
 * @property {"delta"} kind
 * @property {number} n
 * @property {number} [tick]
 * @property {{id: number, seq?: number, at?: Point, poly?: number}} [self]
 * @property {Partial<Status>} [status]
 * @property {number[]} [left]
 * @property {Table} [entered]
 * @property {Table} [states]
 * @property {Table} [tracks]
 * @property {Partial<WorldEvent>[]} [events]
 */

/**
 * @typedef {object} Answer
 * @property {"answer"} kind
 * @property {number} n
 * @property {number} id
 * @property {boolean} [found]
 * @property {string} [config]
 * @property {string} [state]
 * @property {string} [action]
 * @property {string} [result]
 * @property {boolean} [going]
 * @property {Point} [goal]
 * @property {Point[]} [path]
 * @property {boolean} [pinned]
 * @property {{tick?: number, from?: string, to: string, why?: string}[]} [transitions]
 */

/**
 * @typedef {object} Result
 * @property {"result"} kind
 * @property {number} n
 * @property {number} [tick]
 * @property {string} [refused]
 * @property {string} [text]
 * @property {number} [id]
 * @property {Point[]} [path]
 * @property {number} [length]
 */

/**
 * @typedef {Welcome | Delta | Answer | Result
 *   | {kind: "reload", tick?: number, world: Partial<World>}
 *   | {kind: "pace", speed?: number, paused?: boolean}
 *   | {kind: "closed", tick?: number, places?: Closure[]}
 *   | {kind: "hazards", tick?: number, hazards?: (Partial<Hazard> & {name: string, kept?: number})[]}
 *   | {kind: "notice", topic: string, level?: string, text?: string}
 *   | {kind: "pong", n: number}} ServerMessage
 */

/**
 * @typedef {object} Hello
 * @property {"player" | "spectator" | "host"} [role] The default is a player.
 * @property {string} [token]
 * @property {string} [name]
 * @property {number} [range]
 * @property {boolean} [overview]
 * @property {string} [resume]
 */

/**
 * @typedef {{forward?: number, right?: number, run?: boolean, yaw?: number, pitch?: number, fov?: number}} Intent
 * @typedef {{eye: Point, heading?: number, pitch?: number, fov?: number}} Camera
 * @typedef {{key: number, at: Point, heading?: number, pitch?: number, fov?: number, eye?: Point}} PlayerPose
 */

/**
 * @typedef {object} Command
 * @property {"spawn" | "pin" | "release" | "remove" | "go_to" | "follow" | "face" | "stand" | "play" | "say" | "behave"
 *   | "set" | "signal" | "fire" | "close" | "open" | "route" | "pace"} do
 * @property {number} [id]
 * @property {number} [other]
 * @property {string} [name]
 * @property {string} [text]
 * @property {number} [value]
 * @property {Point} [at]
 * @property {Point} [to]
 * @property {number} [heading]
 * @property {number} [distance]
 * @property {number} [speed]
 * @property {number} [seconds]
 * @property {Area} [area]
 * @property {[low: number, high: number]} [heights]
 * @property {boolean} [hidden]
 * @property {boolean} [paused]
 */
