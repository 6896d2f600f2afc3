/** @import {Answer, Point, Replica, World} from "../client/throng.js" */
/** @import {Pose} from "../client/playback.js" */
/** @import {Scheme} from "./palette.js" */
/** @import {Pen} from "./pen.js" */
/** @import {View} from "./view.js" */
import { placeOutline } from "../client/throng.js";
import { BACKGROUND, colourOf, PLAYER, ROUTE } from "./palette.js";
import { diamond, disc, fill, labeller, stroke, trace } from "./pen.js";

const BODY = 0.24; // radius, metres
const DETAILED = 4; // the radius in pixels from which a body shows which way it faces
const MOST_ROUND = 5000; // people; squares are much quicker to draw

/** @param {View} view */
const radiusIn = (view) => Math.max(2.5, BODY * view.scale);

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Pose[]} poses Those that the view shows.
 * @param {Scheme} scheme
 * @param {World} world
 */
export function drawPeople(pen, view, poses, scheme, world) {
  const radius = radiusIn(view);
  /** @type {Map<string, string>} */
  const colours = new Map();
  for (const pose of poses) {
    const group = scheme.group(pose.person);
    const colour = colours.get(group) ?? scheme.colour(group, world);
    colours.set(group, colour);
    if (poses.length <= MOST_ROUND) {
      drawBody(pen, view.pixel(pose.position), radius, pose.heading, colour);
      continue;
    }
    const side = Math.max(1.5, 2 * BODY * view.scale);
    pen.fillStyle = colour;
    pen.fillRect(view.across(pose.position[0]) - side / 2, view.down(pose.position[2]) - side / 2, side, side);
  }
  for (const { person, position, heading } of poses) {
    if (person.player) drawBody(pen, view.pixel(position), Math.max(6, radius), heading, PLAYER);
  }
}

/**
 * @param {Pen} pen
 * @param {number[]} pixel
 * @param {number} radius
 * @param {number} heading
 * @param {string} colour
 */
function drawBody(pen, [x, y], radius, heading, colour) {
  pen.beginPath();
  disc(pen, [x, y], radius);
  fill(pen, colour);
  if (radius < DETAILED) return;
  pen.moveTo(x, y);
  pen.lineTo(x + radius * Math.sin(heading), y + radius * Math.cos(heading));
  stroke(pen, BACKGROUND, Math.min(2, radius / 4));
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Pose[]} poses
 * @param {(id: number) => Pose | undefined} find
 */
export function drawLinks(pen, view, poses, find) {
  pen.globalAlpha = 0.45;
  for (const { person, position } of poses) {
    const other = person.link ? find(person.link) : undefined;
    if (!other || !(view.shows(position) || view.shows(other.position))) continue;
    pen.beginPath();
    trace(pen, [view.pixel(position), view.pixel(other.position)]);
    stroke(pen, colourOf(person.relation), 1);
  }
  pen.globalAlpha = 1;
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {World} world
 * @param {{position: Point, heading: number}} player
 */
export function drawAreas(pen, view, world, { position, heading }) {
  for (const area of world.areas) {
    pen.beginPath();
    trace(
      pen,
      placeOutline(area, position, heading).map(([x, z]) => [view.across(x), view.down(z)]),
      true,
    );
    if (area.use === "spawn") fill(pen, colourOf(area.use), 0.05);
    stroke(pen, colourOf(area.use), 1, area.use === "spawn" ? [] : [6, 5]);
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Replica} replica
 */
export function drawHazards(pen, view, { hazards }) {
  const label = labeller(pen);
  for (const { name, look, size, spots } of hazards) {
    const side = Math.max(2, size * view.scale);
    const seen = spots.filter((spot) => view.shows(spot, side));
    pen.beginPath();
    for (const [x, , z] of seen) pen.rect(view.across(x) - side / 2, view.down(z) - side / 2, side, side);
    fill(pen, colourOf(look), 0.6);
    if (seen.length === 0) continue;
    const top = seen.reduce((a, b) => (b[2] < a[2] ? b : a));
    label(name, [view.across(top[0]), view.down(top[2]) - side - 4], colourOf(look));
  }
}

/**
 * Rings somebody, and draws the way that they mean to go.
 * @param {Pen} pen
 * @param {View} view
 * @param {Pose} pose
 * @param {Answer | null} answer
 */
export function drawSelection(pen, view, { position }, answer) {
  if (answer?.going && answer.goal) {
    const corners = [position, ...(answer.path ?? [])].map((point) => view.pixel(point));
    const goal = view.pixel(answer.goal);
    pen.beginPath();
    trace(pen, corners);
    stroke(pen, ROUTE, 2);
    pen.beginPath(); // the answer has only the next corners
    trace(pen, [corners[corners.length - 1], goal]);
    stroke(pen, ROUTE, 1, [3, 4]);
    pen.beginPath();
    diamond(pen, goal, 7);
    fill(pen, ROUTE);
  }
  pen.beginPath();
  disc(pen, view.pixel(position), radiusIn(view) + 5);
  stroke(pen, ROUTE, 2);
}

/**
 * The person nearest to a pixel, if there is one near enough to have been meant.
 * @param {View} view
 * @param {Pose[]} poses
 * @param {number} across
 * @param {number} down
 */
export function pick(view, poses, across, down) {
  let [reach, id] = [radiusIn(view) + 10, 0];
  for (const { person, position } of poses) {
    const distance = Math.hypot(view.across(position[0]) - across, view.down(position[2]) - down);
    if (distance < reach && view.shows(position)) [reach, id] = [distance, person.id];
  }
  return id;
}
