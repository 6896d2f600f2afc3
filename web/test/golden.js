/** @import {Replica, WorldEvent} from "../client/throng.js" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** @type {Record<"messages" | "session" | "refused", {hex: string, note: string, message: any, replica: any}[]>} */
export const golden = JSON.parse(readFileSync(new URL("../../testdata/v1/wire/golden.json", import.meta.url), "utf8"));

/** @param {{hex: string}} frame */
export const bytesOf = (frame) => Uint8Array.from(Buffer.from(frame.hex, "hex"));

/**
 * All that a replica holds, as the golden frames write it.
 * @param {Replica} replica
 * @param {WorldEvent[]} events
 */
export function snapshot(replica, events) {
  const { world, tick, deltas, self, speed, paused, status, hazards } = replica;
  return {
    ...{ world: world.name, tick, deltas, self, speed, paused, hazards },
    ...{ clock: status.clock, live: status.live, pool: status.pool },
    closed: replica.closed.map((closure) => closure.name),
    notices: [...replica.notices.values()].sort((a, b) => (a.topic < b.topic ? -1 : 1)),
    events: events.map(({ kind, tick, who, other, n, text }) => ({ kind, tick, who, other, n, text })),
    people: [...replica.people.values()]
      .sort((a, b) => a.id - b.id)
      .map(({ track, config, ...person }) => ({
        ...person,
        config: config.name,
        position: replica.positionAt(track),
        velocity: track.velocity,
        heading: track.heading,
      })),
  };
}

/**
 * Asserts that two values are the same, but for numbers that differ by a tolerance.
 * @param {any} got
 * @param {any} want
 * @param {string} where
 */
export function assertClose(got, want, where, tolerance = 1e-5) {
  if (typeof got === "number" && typeof want === "number") {
    assert.ok(Math.abs(got - want) <= tolerance, `${where}: got ${got}, want ${want}`);
  } else if (got && want && typeof got === "object" && typeof want === "object") {
    assert.deepEqual(Object.keys(got).sort(), Object.keys(want).sort(), `the keys of ${where}`);
    for (const key of Object.keys(want)) assertClose(got[key], want[key], `${where}.${key}`, tolerance);
  } else assert.equal(got, want, `${where}: got ${got}, want ${want}`);
}
