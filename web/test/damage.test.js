import assert from "node:assert/strict";
import { test } from "node:test";
import { Playback, ProtocolError, Replica } from "../client/throng.js";
import { decode } from "../inspector/msgpack.js";
import { bytesOf, golden } from "./golden.js";

// Tags of msgpack that change what a value is: maps, lists, text, nil, false, floats and the widest integers.
const TAGS = [0x00, 0x80, 0x81, 0x90, 0x91, 0xa0, 0xa1, 0xc0, 0xc1, 0xc2, 0xca, 0xcb, 0xcf, 0xd3, 0xdd, 0xdf, 0xff];
const ODD = [null, true, "", "a", -1, 0.5, 1e308, Number.NaN, [], [null], ["a"], [[]], {}, { length: 1 }];

/** @param {any[]} messages Plays them as a client would, and fails if anybody is drawn nowhere. */
function play([welcome, ...rest]) {
  try {
    const replica = new Replica(welcome);
    const playback = new Playback(replica);
    for (const [i, message] of rest.entries()) {
      replica.apply(message);
      if (message.kind === "delta") playback.heard(message, i);
      const drawn = playback.poses(i + 0.5).flatMap((pose) => [...pose.position, ...pose.velocity, pose.heading]);
      assert.ok([...drawn, ...(replica.self?.feet ?? [])].every(Number.isFinite), `somebody is at ${drawn}`);
    }
    return "played";
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    return "refused";
  }
}

/**
 * Yields copies of a value, each with one part, however deep, replaced by something odd.
 * @param {any} value
 * @returns {Generator<any>}
 */
function* oddities(value) {
  yield* ODD;
  if (typeof value !== "object" || value === null) return;
  for (const [key, part] of Object.entries(Array.isArray(value) ? value.slice(0, 1) : value)) {
    for (const odd of oddities(part))
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: odd });
  }
}

/** @param {Uint8Array} bytes Yields what they decode to with one byte changed, if they do. */
function* misreadings(bytes) {
  for (let at = 0; at < bytes.length; at += 3) {
    const damaged = Uint8Array.from(bytes);
    damaged[at] = TAGS[(at * 7 + bytes.length) % TAGS.length];
    let message;
    try {
      message = decode(damaged);
    } catch (error) {
      assert.ok(error instanceof RangeError, `${Buffer.from(damaged).toString("hex")} gives ${error}`);
      continue;
    }
    yield message;
  }
}

test("a damaged message is refused, or leaves everybody somewhere", () => {
  const session = golden.session.map((frame) => decode(bytesOf(frame)));
  const outcomes = { played: 0, refused: 0 };
  golden.session.forEach((frame, i) => {
    for (const message of [...oddities(session[i]), ...misreadings(bytesOf(frame))]) {
      try {
        outcomes[play([...session.slice(0, i), message, ...session.slice(i + 1, i + 3)])]++;
      } catch (error) {
        assert.fail(`${frame.note}, as ${JSON.stringify(message)}: ${error}`);
      }
    }
  });
  assert.ok(outcomes.played > 100 && outcomes.refused > 100, JSON.stringify(outcomes));
});
