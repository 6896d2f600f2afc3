// Plays a player, a host and a spectator on a running server, whose address and host token are its arguments.
// It prints what each was sent and what its replica then held.

/** @import {Hello, Point, WorldEvent} from "../client/throng.js" */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import * as stock from "@msgpack/msgpack";
import { WebSocket } from "ws";
import { connect } from "../client/throng.js";
import { assertClose, snapshot } from "./golden.js";

const [address, hostToken] = process.argv.slice(2);
/** @type {{hex: string, replica?: object}[][]} */
const sessions = [];

/** @param {Hello} hello */
async function join(hello) {
  /** @type {(typeof sessions)[number]} */
  const frames = [];
  /** @type {WorldEvent[]} */
  const events = [];
  /** @type {WebSocket[]} */
  const sockets = [];
  class Tapped extends WebSocket {
    /** @param {[string, string]} args */
    constructor(...args) {
      super(...args);
      sockets.push(this);
      this.on("message", (data) =>
        frames.push({ hex: Buffer.from(/** @type {ArrayBuffer} */ (data)).toString("hex") }),
      );
    }
  }
  const connection = await connect(address, { ...hello, codec: stock, WebSocket: Tapped });
  const { replica } = connection;
  connection.onevent = (event) => events.push(event);
  connection.onmessage = () => Object.assign(frames[frames.length - 1], { replica: snapshot(replica, []) });
  sessions.push(frames);
  return Object.assign(connection, { events, socket: sockets[0] });
}

/**
 * @param {string} what
 * @param {() => unknown} ready
 */
async function until(what, ready) {
  for (const began = Date.now(); !ready(); await new Promise((resolve) => setTimeout(resolve, 10))) {
    assert.ok(Date.now() - began < 60000, `waited a minute for ${what}`);
  }
}

await assert.rejects(join({ role: "host", token: "wrong" }), { code: 4001, message: /token/ });
const spectator = await join({ role: "spectator", overview: true });
const { start, level } = spectator.replica.world;
/** @type {(x: number, z: number, y?: number) => Point} */
const from = (x, z, y = 0) => [start[0] + x, start[1] + y, start[2] + z];
spectator.look({ eye: start });
await assert.rejects(spectator.command({ do: "pace", paused: true }), { refused: "denied" });
const glb = Buffer.from(await (await fetch(spectator.assetURL(level))).arrayBuffer());
assert.equal(createHash("sha256").update(glb).digest("hex"), level.hash);
assert.ok((await spectator.layer("spawn-points")).points.length > 0);

const player = await join({ name: "Zoë" });
await until("a body", () => player.replica.self);
for (let i = 0; i < 20; i++) player.move({ forward: 300, right: -40.4, run: i > 9, yaw: -3000.5 });
const predicted = player.predict();
await until("the steps", () => player.replica.self?.seq === 20);
assertClose(player.replica.self?.feet, predicted, "the prediction", 1e-3);
await until("a crowd", () => player.poses().length > 5);
assert.ok((await player.ping()) > 0);

player.socket.terminate();
assert.ok(/** @type {any} */ (await player.closed).dropped);
await assert.rejects(player.ping(), { code: 1006 });
const resumed = await join({ resume: player.welcome.resume });
await until("the body again", () => resumed.replica.self);
assert.ok(resumed.welcome.resumed && resumed.replica.self?.id === player.replica.self?.id);

const host = await join({ role: "host", token: hostToken });
const flyer = () => [...host.replica.people.values()].find((person) => person.key === 7);
host.place([{ key: 7, at: from(20, 0, 30), heading: 1 }]);
await until("the host's player", flyer);
assertClose(flyer()?.track.from, from(20, 0, 30), "in the air", 0.01);
const { id = 0 } = await host.command({ do: "spawn", name: "adult", at: from(2, 0) });
const order = await host.command({ do: "go_to", id, at: from(2, 4), speed: 4 });
await until("the order's end", () => host.events.some((e) => e.kind === "order_ended" && e.n === order.n));
assertClose(host.replica.positionAt(host.replica.people.get(id)?.track ?? assert.fail()), from(2, 4), "the NPC", 0.7);
assert.ok((await host.inspect(id)).pinned);
await host.command({ do: "say", id, text: "Grüß dich" });
await until("the line", () => spectator.events.some((e) => e.kind === "said" && e.text === "Grüß dich"));
await host.command({ do: "fire", name: "outbreak" });
await host.command({ do: "fire", name: "doors" });
await resumed.command({ do: "signal", name: "bell" });
await until("a mood", () => [...spectator.replica.people.values()].some((person) => person.mood === "anxious"));
await until("the fire and the gate", () => spectator.replica.hazards.length && spectator.replica.closed.length);

const corners = [from(-6, 8), from(-4, 8), from(-4, 10)].map(([x, , z]) => /** @type {[number, number]} */ ([x, -z]));
await host.command({ do: "close", name: "crate", area: [corners] });
await until("a reload", () => spectator.replica.world.places.some((place) => place.name === "crate"));
host.place([], [7]);
await until("the host's player to leave", () => !flyer());
const { tick } = host.replica;
await until("a second more", () => spectator.replica.tick > tick + 20);

for (const connection of [spectator, resumed, host]) {
  assert.equal(connection.error, null);
  connection.close();
}
console.log(JSON.stringify(sessions));
