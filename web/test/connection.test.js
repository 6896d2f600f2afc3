/** @import {PlayerPose} from "../client/throng.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as codec from "@msgpack/msgpack";
import { Connection } from "../client/throng.js";
import { bytesOf, golden } from "./golden.js";

/** A connection with no server, and the frames that it sends. */
function tapped() {
  /** @type {Uint8Array[]} */
  const frames = [];
  /** @type {(frame: Uint8Array) => any} */
  const read = codec.decode;
  const socket = /** @type {any} */ ({ send: frames.push.bind(frames) });
  const connection = new Connection(socket, codec, read(bytesOf(golden.session[0])));
  return { connection, frames, sent: () => frames.map((frame) => read(frame)) };
}

test("a camera that moves every frame is sent 20 times a second, and the last is never lost", (t) => {
  t.mock.timers.enable(); // with no argument, since Node.js 18 and 20 take different ones
  const { connection, sent } = tapped();
  for (let frame = 0; frame < 500; frame++) {
    connection.look({ eye: [frame, 0, 0] });
    t.mock.timers.tick(2);
  }
  connection.look(null);
  t.mock.timers.tick(50);
  const cameras = sent();
  assert.equal(cameras.length, 22);
  assert.deepEqual([cameras[0].eye, cameras[20].eye, cameras[21].off], [[0, 0, 0], [499, 0, 0], true]);
});

test("the most players that a host may have fit in messages that the server takes", () => {
  const { connection, frames, sent } = tapped();
  /** @type {PlayerPose[]} */
  const poses = Array.from({ length: 4096 }, (_, i) => ({
    key: 2 ** 31 + i,
    at: [0.1, 0.1, 0.1],
    eye: [0.1, 0.1, 0.1],
    heading: 0.1,
    pitch: 0.1,
    fov: 0.1,
  }));
  connection.place(poses, [2 ** 31]);
  assert.ok(frames.every((frame) => frame.length <= 256 << 10));
  assert.deepEqual(
    sent().flatMap((message) => [...(message.gone ?? []), ...message.poses]),
    [2 ** 31, ...poses],
  );
});
