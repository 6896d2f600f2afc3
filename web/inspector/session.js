/** @import {Connection, Hello, Point} from "../client/throng.js" */
import { ClosedError, connect, RefusedError } from "../client/throng.js";
import { byId, inputById, show } from "./dom.js";
import * as codec from "./msgpack.js";

const BAD_TOKEN = 4001;
const RETRY_MS = [500, 1000, 2000, 5000];
const STORED = `throng token ${location.pathname}`;

/** The page's connections: it joins, asks for a token when one is needed, and joins again after a loss. */
export class Session {
  /** @type {Connection | null} The latest. Once lost it stays, to be looked at. */
  connection = null;
  /** Whether the token is the host's. */
  host = false;
  /** @type {{at: Point, connection: Connection} | null} A second spectator, since an overview's camera gathers nobody. */
  visitor = null;
  #token;
  #joined;
  #failures = 0;
  #attempt = 0;
  #gate = /** @type {HTMLDialogElement} */ (byId("gate"));

  /** @param {(connection: Connection) => void} joined */
  constructor(joined) {
    this.#joined = joined;
    const given = /^#token=(.*)/.exec(location.hash)?.[1];
    if (given) history.replaceState(null, "", location.pathname + location.search);
    this.#token = given ? unescaped(given) : (sessionStorage.getItem(STORED) ?? "");
    this.#gate.onsubmit = (event) => {
      event.preventDefault();
      this.#join(inputById("token").value, true);
    };
    byId("cancel").onclick = () => this.#gate.close();
    byId("unlock").onclick = () => this.#askForToken("The controls need the server's host token (--host-token).");
    this.#join(this.#token, false);
  }

  get live() {
    return this.connection !== null && !this.connection.error;
  }

  /** @param {Point | null} at Where to gather a crowd; null stops. */
  async gather(at) {
    const connection = at && (await this.#dial({ token: this.#token, range: 1 }));
    this.visitor?.connection.close();
    this.visitor = at && connection && { at, connection };
    if (!at || !connection) return;
    // Nobody appears in a camera's view, so it looks at the sky.
    const eye = /** @type {Point} */ ([at[0], at[1] + connection.replica.world.avatar.eye_height, at[2]]);
    connection.look({ eye, pitch: Math.PI / 2, fov: 0.01 });
    connection.closed.then(() => {
      if (this.visitor?.connection === connection) this.visitor = null;
    });
  }

  /** @param {Hello} hello */
  #dial(hello) {
    return connect(new URL("ws", location.href), { ...hello, codec, role: "spectator", name: "inspector" });
  }

  /**
   * @param {string} token
   * @param {boolean} typed
   */
  async #join(token, typed) {
    const attempt = ++this.#attempt;
    const wasLive = this.live;
    try {
      const connection = await this.#dial({ token, overview: true });
      const host = token !== "" && (await mayCommand(connection));
      if (attempt !== this.#attempt) return connection.close();
      if (typed && wasLive && !host) {
        connection.close();
        return this.#askForToken("That is not the host token. A server has one only if it was given --host-token.");
      }
      this.#adopt(connection, token, host);
    } catch (error) {
      if (attempt !== this.#attempt) return;
      if (typed) show("why", /** @type {Error} */ (error).message);
      if (!this.live) this.#lost(/** @type {Error} */ (error));
    }
  }

  /**
   * @param {Connection} connection
   * @param {string} token
   * @param {boolean} host
   */
  #adopt(connection, token, host) {
    this.connection?.close();
    this.connection = connection;
    this.host = host;
    this.#token = token;
    this.#failures = 0;
    sessionStorage.setItem(STORED, token);
    this.#gate.close();
    inputById("token").value = "";
    showLink("Live", true);
    connection.closed.then((error) => this.connection === connection && this.#lost(error));
    this.#joined(connection);
  }

  /** @param {Error} error */
  #lost(error) {
    if (error instanceof ClosedError && error.code === BAD_TOKEN) {
      showLink("Needs a token", false);
      this.#askForToken(`The server says: ${error.message}.`);
      return;
    }
    showLink(`Not connected: ${error.message}. Trying again…`, false);
    const attempt = this.#attempt;
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    setTimeout(() => attempt === this.#attempt && this.#join(this.#token, false), wait);
  }

  /** @param {string} why */
  #askForToken(why) {
    show("why", why);
    if (!this.#gate.open) this.#gate.showModal();
    inputById("token").select();
  }
}

/**
 * @param {string} text
 * @param {boolean} live
 */
function showLink(text, live) {
  show("link", text);
  byId("link").dataset.live = String(live);
}

/** @param {string} text From an address. A token's own "+" and stray "%" stay as they are. */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * A route changes nothing, and is answered even in a pause.
 * @param {Connection} connection
 */
async function mayCommand(connection) {
  const { start } = connection.replica.world;
  try {
    await connection.command({ do: "route", at: start, to: start });
    return true;
  } catch (error) {
    if (error instanceof RefusedError) return error.refused !== "denied";
    throw error;
  }
}
