/** @import {Answer, Connection, Replica} from "../client/throng.js" */
/** @import {Person} from "../client/replica.js" */
import { byId, inputById, make, pointText, show } from "./dom.js";

/** The person who has been clicked, and their panel. */
export class Selection {
  id = 0;
  /** @type {Answer | null} The last that found them. */
  answer = null;
  #gone = false;
  #asking = false;

  constructor() {
    byId("deselect").onclick = () => this.choose(0);
  }

  get following() {
    return inputById("follow").checked;
  }

  set following(on) {
    inputById("follow").checked = on;
  }

  /** @param {number} id Zero is nobody. */
  choose(id) {
    this.id = id;
    this.answer = null;
    this.#gone = false;
    byId("person").hidden = true;
  }

  /**
   * Shows what is known, and asks again unless a question is still out.
   * @param {Connection} connection
   */
  refresh(connection) {
    if (!this.id) return;
    const person = connection.replica.people.get(this.id);
    this.#show(connection.replica, person);
    if (this.#asking || this.#gone || person?.player) return;
    this.#asking = true;
    connection
      .inspect(this.id)
      .then((answer) => {
        if (answer.id !== this.id) return;
        this.#gone = !answer.found;
        if (answer.found) this.answer = answer;
      })
      .catch(() => {}) // the header says that the connection is lost
      .finally(() => {
        this.#asking = false;
      });
  }

  /**
   * @param {Replica} replica
   * @param {Person | undefined} person
   */
  #show(replica, person) {
    const { answer } = this;
    const name = person?.player ? "Player" : (person?.config.name ?? answer?.config ?? "");
    byId("person").hidden = false;
    show("who", `${name} #${this.id}${this.#gone ? " (gone)" : ""}`);
    const rows = Object.entries({ ...(answer && thoughts(answer)), ...(person && this.#looks(replica, person)) });
    show("facts", ...rows.flatMap(([term, value]) => (value ? [make("dt", {}, term), make("dd", {}, value)] : [])));
    const transitions = (answer?.transitions ?? []).toReversed().map(({ tick, from, to, why }) => {
      const ago = Math.max(0, replica.tick - (tick ?? 0)) * replica.welcome.tick_seconds;
      const change = make("span", {}, from ? `${from} → ${to}` : `began in ${to}`, make("code", {}, why ?? ""));
      return make(
        "li",
        {},
        make("time", {}, ago < 120 ? `${Math.floor(ago)} s ago` : `${Math.floor(ago / 60)} min ago`),
        change,
      );
    });
    show("transitions", ...transitions);
  }

  /**
   * @param {Replica} replica
   * @param {Person} person
   */
  #looks(replica, { track, mood, clip, link, relation, watching }) {
    const visit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.choose(link);
    };
    return {
      Mood: mood,
      Clip: clip,
      At: pointText(replica.positionAt(track)),
      Speed: `${Math.hypot(track.velocity[0], track.velocity[2]).toFixed(1)} m/s`,
      Link: link ? make("a", { href: "#", onclick: visit }, `${relation} #${link}`) : "",
      Watching: watching ? `player #${watching}` : "",
    };
  }
}

/** @param {Answer} answer */
function thoughts({ state, action, result, going, goal, path, pinned }) {
  const corners = path?.length ?? 0;
  return {
    State: state,
    Action: result ? `${action}: ${result}` : action,
    Goal: going && goal ? pointText(goal) : "none",
    Path: going ? `${corners} ${corners === 1 ? "corner" : "corners"} ahead` : "",
    Pinned: pinned ? "by a host" : "",
  };
}
