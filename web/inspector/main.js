/** @import {Connection, Notice, Point, World} from "../client/throng.js" */
/** @import {Pose} from "../client/playback.js" */
import { Controls } from "./controls.js";
import { drawAreas, drawHazards, drawLinks, drawPeople, drawSelection, pick } from "./crowd.js";
import { drawDensity } from "./density.js";
import { byId, inputById, make, show } from "./dom.js";
import { Ground } from "./ground.js";
import { offerCeiling, offerLayers, showKey } from "./layers.js";
import { bestScheme, PLAYER, SCHEMES } from "./palette.js";
import { logEvent, noteWork, showNotices, showRuler, showStatus } from "./panels.js";
import { disc, labeller, stroke } from "./pen.js";
import { Selection } from "./selection.js";
import { Session } from "./session.js";
import { steer, View } from "./view.js";

const PANEL_MS = 250;
const COMPLAINT_MS = 6000;
const SPEECH_TICKS = 80;

const map = /** @type {HTMLCanvasElement} */ (byId("map"));
// The two exports are for the browser's console, and for tests.
export const view = new View();
export const session = new Session(joined);
const layers = offerLayers();
const ground = new Ground(/** @type {HTMLCanvasElement} */ (byId("ground")), complain);
const controls = new Controls(session, complain);
const selection = new Selection();
const scheme = () => SCHEMES[inputById("colour").value];

/** @type {World | undefined} The one that the page is laid out for. */
let world;
let colourChosen = false;
/** @type {Pose[]} */
let poses = [];
/** @type {Point} Of the camera, as last sent. */
let eye = [NaN, NaN, NaN];
/** @type {Notice[]} The page's own. */
let complaints = [];
/** @type {Map<number, {text: string, until: number}>} By who is speaking. */
const speech = new Map();

/** @param {Connection} connection */
function joined(connection) {
  const { replica } = connection;
  eye = [NaN, NaN, NaN];
  speech.clear();
  selection.choose(0); // after a restart, the id is somebody else's
  connection.onmessage = (message) => message.kind === "delta" && message.status && noteWork(replica.status.work);
  connection.onevent = (event) => {
    logEvent(event, replica);
    if (event.kind === "said") speech.set(event.who, { text: event.text, until: event.tick + SPEECH_TICKS });
  };
}

/** @param {Error} error */
function complain(error) {
  const notice = { topic: "page", level: "error", text: error.message };
  complaints = [...complaints.filter((other) => other.text !== notice.text), notice];
  setTimeout(() => {
    complaints = complaints.filter((other) => other !== notice);
  }, COMPLAINT_MS);
}

/** @param {World} next */
function layOut(next) {
  if (next.name !== world?.name) view.fit(next.bounds);
  world = next;
  document.title = `${world.name} · Throng`;
  show("world", world.name);
  show("credit", world.credit);
  offerCeiling(world, view);
}

/** @returns {Point} */
const middle = () => [view.x, ground.navmesh?.heightAt(view) ?? world?.start[1] ?? 0, view.z];

/** @param {Connection} connection */
function draw(connection) {
  const { replica } = connection;
  view.width = Math.max(1, map.clientWidth);
  view.height = Math.max(1, map.clientHeight);
  if (replica.world !== world) layOut(replica.world);
  poses = connection.poses();
  /** @type {Map<number, Pose> | undefined} */
  let index;
  /** @param {number} id */
  const find = (id) => {
    index ??= new Map(poses.map((pose) => [pose.person.id, pose]));
    return index.get(id);
  };
  const chosen = selection.id ? find(selection.id) : undefined;
  if (chosen && selection.following) [view.x, , view.z] = chosen.position;
  showRuler(view);
  ground.draw(connection, view, layers);

  const pen = view.clear(map);
  const label = labeller(pen);
  const players = poses.filter((pose) => pose.person.player && pose.position[1] <= view.ceiling);
  /** @param {Pose} pose */
  const weight = ({ person, position }) =>
    person.player || Math.hypot(position[0] - eye[0], position[2] - eye[2]) < replica.world.range
      ? 1
      : replica.status.one_in;
  if (layers.density) drawDensity(pen, view, poses, weight);
  if (layers.hazards) drawHazards(pen, view, replica);
  if (layers.areas) for (const player of players) drawAreas(pen, view, replica.world, player);
  if (layers.links) drawLinks(pen, view, poses, find);
  if (layers.people)
    drawPeople(
      pen,
      view,
      poses.filter((pose) => view.shows(pose.position)),
      scheme(),
      replica.world,
    );
  if (chosen) drawSelection(pen, view, chosen, selection.answer);
  if (session.visitor) {
    const [x, y] = view.pixel(session.visitor.at);
    pen.beginPath();
    disc(pen, [x, y], 6);
    stroke(pen, PLAYER, 2);
    label("camera", [x, y - 11], PLAYER);
  }
  for (const [id, { text, until }] of speech) {
    const at = find(id)?.position;
    if (until < replica.tick) speech.delete(id);
    else if (layers.people && at && view.shows(at))
      label(`“${text}”`, [view.across(at[0]), view.down(at[2]) - 12], PLAYER);
  }
}

function refresh() {
  const { connection, live, visitor } = session;
  if (!connection || !world) return;
  const { replica } = connection;
  if (!colourChosen) inputById("colour").value = bestScheme(replica);
  showStatus(replica, scheme());
  showNotices([...complaints, ...replica.notices.values()]);
  showKey(layers, ground, replica, view);
  controls.refresh();
  selection.refresh(connection);
  byId("hint").hidden = !live || visitor !== null || replica.people.size > 0 || world.areas.length === 0;
  byId("gather").hidden = world.areas.length === 0;
  byId("gather").ariaPressed = String(visitor !== null);
  show("gather", visitor ? "Stop gathering" : "Gather a crowd here");
  if (eye[0] !== view.x || eye[2] !== view.z) {
    eye = middle();
    connection.look({ eye });
  }
}

/** Selects the next NPC on the map, for those who use no pointer. */
function chooseNext() {
  const ids = poses.filter((pose) => !pose.person.player && view.shows(pose.position, 0)).map((pose) => pose.person.id);
  selection.choose(ids.sort((a, b) => a - b).find((id) => id > selection.id) ?? ids[0] ?? 0);
}

steer(view, map, {
  clicked: (across, down) => selection.choose(pick(view, poses, across, down)),
  panned: () => Object.assign(selection, { following: false }),
});
map.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  const [x, z] = view.ground(offsetX, offsetY);
  show("cursor", `x ${x.toFixed(1)}, z ${z.toFixed(1)}`);
});
map.addEventListener("keydown", ({ key }) => {
  if (key === "n" || key === "N") chooseNext();
  if (key === "Escape") selection.choose(0);
});
byId("colour").append(...Object.keys(SCHEMES).map((name) => make("option", { value: name }, `by ${name}`)));
byId("colour").onfocus = () => {
  colourChosen = true;
};
byId("zoom-in").onclick = () => view.zoom(1.5);
byId("zoom-out").onclick = () => view.zoom(1 / 1.5);
byId("fit").onclick = () => {
  selection.following = false;
  if (world) view.fit(world.bounds);
};
byId("gather").onclick = () => session.gather(session.visitor ? null : middle()).catch(complain);

setInterval(refresh, PANEL_MS);
requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  if (session.connection) draw(session.connection);
});
