// The client library for Throng's wire, version 1. It runs in browsers and in Node.js, and imports nothing:
// connect takes the msgpack codec as a parameter.

export { ClosedError, Connection, connect, RefusedError } from "./connection.js";
export { placeOutline, stepOf } from "./movement.js";
export { Playback } from "./playback.js";
export { Replica } from "./replica.js";
export { ProtocolError } from "./values.js";
export * from "./wire.js";
