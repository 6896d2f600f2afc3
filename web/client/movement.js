/** @import {Intent, Point, World} from "./wire.js" */

/**
 * How far one intent moves a player on open ground.
 * @param {Intent} intent
 * @param {{walk: number, run: number}} avatar
 * @param {number} tickSeconds
 * @returns {[x: number, z: number]}
 */
export function stepOf({ forward = 0, right = 0, run = false, yaw = 0 }, avatar, tickSeconds) {
  const angle = (yaw * 2 * Math.PI) / 65536;
  const x = (Math.sin(angle) * forward - Math.cos(angle) * right) / 127;
  const z = (Math.cos(angle) * forward + Math.sin(angle) * right) / 127;
  const scale = ((run ? avatar.run : avatar.walk) * tickSeconds) / Math.max(1, Math.hypot(x, z));
  return [x * scale, z * scale];
}

/**
 * The corners of one of the world's `areas`, round a player.
 * @param {World["areas"][number]} area
 * @param {Point} feet
 * @param {number} heading
 * @returns {[x: number, z: number][]}
 */
export function placeOutline(area, [x, , z], heading) {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  return area.outline.map(([right, ahead]) => [x - right * cos + ahead * sin, z + right * sin + ahead * cos]);
}
