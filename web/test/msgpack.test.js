import assert from "node:assert/strict";
import { test } from "node:test";
import * as stock from "@msgpack/msgpack";
import * as ours from "../inspector/msgpack.js";
import { bytesOf, golden } from "./golden.js";

let seed = 1;
/** @param {number} n */
function below(n) {
  seed = (seed * 48271) % 2147483647;
  return seed % n;
}

test("the inspector's codec and the stock one read each other, on both sides of every change of width", () => {
  const numbers = [5, 7, 8, 15, 16, 31, 32, 52].flatMap((bits) => [-1, 0, 1].map((off) => 2 ** bits + off));
  const sized = [0, 15, 16, 31, 32, 255, 256, 65535, 65536].flatMap((n) => [
    "x".repeat(n),
    new Array(n).fill(1),
    Object.fromEntries(Array.from({ length: n }, (_, i) => [`k${i}`, null])),
  ]);
  const others = [0, -1, 0.1, 1e300, true, false, null, "Grüß dich 👋", { a: [[{ b: [] }]] }];
  for (const value of [...numbers, ...numbers.map((n) => -n), ...sized, ...others]) {
    assert.deepEqual(ours.decode(stock.encode(value)), value);
    assert.deepEqual(stock.decode(ours.encode(value)), value);
  }
  assert.equal(ours.decode(stock.encode(0.1, { forceFloat32: true })), Math.fround(0.1));
  for (const bytes of [0, 1, 2, 3, 4, 8, 16, 256, 65536].map((n) => new Uint8Array(n))) {
    assert.deepEqual(ours.decode(stock.encode([bytes, new stock.ExtData(1, bytes), 7])), [null, null, 7]);
  }
});

test("damaged messages are read, or refused with a RangeError", () => {
  for (let i = 0; i < 5000; i++) {
    const bytes = bytesOf(golden.messages[below(golden.messages.length)]);
    assert.throws(() => ours.decode(bytes.subarray(0, below(bytes.length))), RangeError);
    for (let n = 0; n <= below(3); n++) bytes[below(bytes.length)] = below(256);
    try {
      ours.decode(bytes);
    } catch (error) {
      assert.ok(error instanceof RangeError, String(error));
    }
  }
  assert.throws(() => ours.decode(new Uint8Array(100000).fill(0x91)), /nests too deeply/);
  assert.throws(() => ours.decode(Uint8Array.of(0xdd, 0xff, 0xff, 0xff, 0xff)), /cut short/);
  assert.throws(() => ours.decode(Uint8Array.of(1, 2)), /bytes follow/);
});
