/** @import {Command} from "../client/throng.js" */
/** @import {Session} from "./session.js" */
import { byId, inputById, make, show } from "./dom.js";

const SPEEDS = [1 / 16, 1 / 4, 1 / 2, 1, 2, 4, 8, 16];

/** The buttons that command the world. They show what the server last said, never what was asked for. */
export class Controls {
  #session;
  #complain;

  /**
   * @param {Session} session
   * @param {(error: Error) => void} complain
   */
  constructor(session, complain) {
    this.#session = session;
    this.#complain = complain;
    const paused = () => session.connection?.replica.paused;
    const speed = inputById("speed");
    byId("pause").onclick = () => this.#send({ do: "pace", paused: !paused() });
    speed.onchange = async () => {
      await this.#send({ do: "pace", speed: Number(speed.value), paused: paused() });
      speed.value = String(session.connection?.replica.speed); // an overloaded server may stay as it was
    };
  }

  refresh() {
    const { connection, live } = this.#session;
    if (!connection) return;
    const { world, closed, speed, paused } = connection.replica;
    const host = live && this.#session.host;
    byId("unlock").hidden = host;
    inputById("pace").disabled = !host;
    byId("pace").title = host ? "" : "Needs the host token";
    byId("pause").ariaPressed = String(paused);
    show("pause", paused ? "Resume" : "Pause");
    show("speed", ...speedOptions(speed));

    const shut = new Set(closed.map((closure) => closure.name));
    const doors = new Set([...world.places.filter((place) => place.closable).map((place) => place.name), ...shut]);
    show("events", ...world.events.map((name) => this.#button("fire", name, host)));
    show(
      "signals",
      ...world.signals.map(({ name, players }) => this.#button("signal", name, host || (live && !!players))),
    );
    show("doors", ...[...doors].map((name) => this.#button(shut.has(name) ? "open" : "close", name, host)));
    byId("controls").hidden = world.events.length + world.signals.length + doors.size === 0;
  }

  /**
   * @param {"fire" | "signal" | "open" | "close"} verb
   * @param {string} name
   * @param {boolean} allowed
   */
  #button(verb, name, allowed) {
    const word = { fire: "Run", signal: "Signal", open: "Open", close: "Close" }[verb];
    const onclick = () => this.#send({ do: verb, name });
    const title = allowed ? "" : "Needs the host token";
    return make(
      "button",
      { type: "button", value: `${verb} ${name}`, disabled: !allowed, title, onclick },
      `${word} ${name}`,
    );
  }

  /** @param {Command} command */
  #send(command) {
    return this.#session.connection?.command(command).catch(this.#complain);
  }
}

/** @param {number} now An overloaded server, or a game, may have chosen one that is not on the list. */
function speedOptions(now) {
  return [...new Set([...SPEEDS, now])]
    .sort((a, b) => a - b)
    .map((speed) =>
      make("option", { value: String(speed), defaultSelected: speed === now }, `${Number(speed.toPrecision(3))}×`),
    );
}
