/** @import {Codec} from "../client/throng.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as stock from "@msgpack/msgpack";
import { Playback, placeOutline, Replica, stepOf } from "../client/throng.js";
import * as ours from "../inspector/msgpack.js";
import { assertClose, bytesOf, golden, snapshot } from "./golden.js";

/** @type {Record<string, Codec>} */
const codecs = { "the stock codec": stock, "the inspector's codec": ours };

for (const [name, codec] of Object.entries(codecs)) {
  /** @type {(frame: {hex: string}) => any} */
  const read = (frame) => codec.decode(bytesOf(frame));

  test(`${name} reads and writes every golden message`, () => {
    for (const frame of golden.messages) {
      assertClose(read(frame), frame.message, frame.message.kind);
      assert.deepEqual(stock.decode(codec.encode(frame.message)), frame.message);
    }
  });

  test(`a replica on ${name} follows the golden session`, () => {
    const [welcome, ...rest] = golden.session;
    const replica = new Replica(read(welcome));
    assertClose(snapshot(replica, []), welcome.replica, welcome.note);
    for (const frame of rest) assertClose(snapshot(replica, replica.apply(read(frame))), frame.replica, frame.note);
  });

  test(`a replica on ${name} refuses what it should`, () => {
    for (const frame of golden.refused) {
      const replica = new Replica(read(golden.session[0]));
      replica.apply(read(golden.session[1]));
      assert.throws(() => replica.apply(read(frame)), /^(ProtocolError|RangeError)/, frame.note);
    }
  });
}

test("a step is as the protocol's table has it", () => {
  const avatar = { walk: 1.6, run: 4.5 };
  assertClose(stepOf({ forward: 127 }, avatar, 0.05), [0, 0.08], "forward");
  assertClose(stepOf({ right: 127 }, avatar, 0.05), [-0.08, 0], "right");
  assertClose(stepOf({ forward: 127, right: 127, run: true, yaw: 16384 }, avatar, 0.05), [0.1591, 0.1591], "both");
  assertClose(stepOf({ forward: -64, yaw: 8192 }, avatar, 0.05), [-0.0285, -0.0285], "back", 1e-4);
});

test("an area turns with its player", () => {
  const area = { population: "", use: "spawn", outline: /** @type {[number, number][]} */ ([[1, 5]]) };
  assertClose(placeOutline(area, [10, 0, 20], 0), [[9, 25]], "facing +Z");
  assertClose(placeOutline(area, [10, 0, 20], Math.PI / 2), [[15, 21]], "facing +X");
});

/** Somebody who walks along +X at 1 m/s, and is drawn at 60 frames a second. */
function walker() {
  const replica = new Replica(/** @type {any} */ (stock.decode(bytesOf(golden.session[0]))));
  const playback = new Playback(replica);
  const { origin } = replica.world;
  let now = 0;
  /** @param {object} [rows] */
  const deliver = (rows) => {
    const delta = { kind: /** @type {const} */ ("delta"), n: replica.deltas + 1, tick: replica.tick + 1, ...rows };
    replica.apply(delta);
    playback.heard(delta, now);
  };
  const frame = () => {
    now += 1 / 60;
    return playback.poses(now)[0].position.map((v, i) => v - origin[i]);
  };
  /** @param {object} [rows] */
  const tick = (rows) => {
    deliver(rows);
    return [frame(), frame(), frame()];
  };
  tick({ entered: { id: [1] }, states: { id: [1] }, tracks: { id: [1], vx: [50] } });
  for (let i = 1; i < 60; i++) tick();
  return { replica, playback, frame, tick };
}

test("playback runs behind, and fades a correction out", () => {
  const { replica, playback, tick } = walker();
  assert.ok(playback.tick < replica.tick - 1 && playback.tick > replica.tick - 3, `at ${playback.tick}`);
  const drawn = tick({ tracks: { id: [1], x: [300], z: [25], vx: [50] } });
  for (let i = 0; i < 20; i++) drawn.push(...tick());
  for (let i = 1; i < drawn.length; i++) {
    assertClose(drawn[i][0] - drawn[i - 1][0], 1 / 60, "a frame's way", 0.002);
    assert.ok(Math.abs(drawn[i][2] - drawn[i - 1][2]) <= 1.5 / 60);
  }
  assertClose(drawn[0][2], 0, "before its time");
  assertClose(drawn[drawn.length - 1][2], 0.25, "afterwards");
});

test("playback jumps a long way, stops at a pause's tick, and holds people when deltas stop", () => {
  const far = walker();
  far.tick({ tracks: { id: [1], z: [900] } });
  assertClose([far.tick(), far.tick(), far.tick()][2][2], [0, 0, 9], "after a jump");

  const paused = walker();
  paused.replica.apply({ kind: "pace", speed: 1, paused: true });
  assertClose(Array.from({ length: 60 }, paused.frame)[59][0], 59 * 0.05, "in a pause");
  assertClose(Array.from({ length: 300 }, walker().frame)[299][0], 79 * 0.05, "with no deltas");
});
