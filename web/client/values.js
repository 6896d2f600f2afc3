// Reads the values in a decoded message, which may hold anything.

/** @import {Point, Table} from "./wire.js" */

/** A message that breaks the protocol. The replica is no use afterwards: close, and join again. */
export class ProtocolError extends Error {
  name = "ProtocolError";
}

/**
 * Returns a number from the wire, which is zero if it is absent or nil. No sum or product of a few is infinite.
 * @param {unknown} value
 * @param {string} what
 */
export function number(value, what) {
  if (value == null) return 0;
  if (typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  throw new ProtocolError(`${what} is not a number, or is too large`);
}

/**
 * @param {unknown} list
 * @param {string} what
 */
export function numbers(list, what) {
  if (!Array.isArray(list)) throw new ProtocolError(`${what} is not a list`);
  return list.map((value) => number(value, what));
}

/**
 * @param {unknown} list
 * @param {string} what
 */
export function point(list, what) {
  const xyz = numbers(list ?? [0, 0, 0], what);
  if (xyz.length !== 3) throw new ProtocolError(`${what} is not a point`);
  return /** @type {Point} */ (xyz);
}

/**
 * The running totals of a column of steps.
 * @param {number[]} steps
 */
export function sums(steps) {
  let total = 0;
  return steps.map((step) => (total += step));
}

/**
 * A table's ids, and then the named columns, with zeros for any that is left out.
 * @param {Table | undefined} table
 * @param {string[]} names
 */
export function columns(table, ...names) {
  const ids = sums(numbers(table?.id ?? [], "id"));
  const named = names.map((name) => {
    const column = table?.[name];
    if (!column?.length) return ids.map(() => 0);
    if (column.length !== ids.length)
      throw new ProtocolError(`${name} has ${column.length} rows for ${ids.length} ids`);
    return numbers(column, name);
  });
  return [ids, ...named];
}

/**
 * @template T
 * @param {T[]} list
 * @param {number} index
 * @param {string} what
 */
export function entry(list, index, what) {
  if (list[index] === undefined) throw new ProtocolError(`${what} ${index} is beyond the world's ${list.length}`);
  return list[index];
}

/**
 * Gives the keys that are absent or nil their zero values.
 * @template {object} T
 * @param {T} zeros
 * @param {Partial<T>} given
 * @returns {T}
 */
export function filled(zeros, given) {
  return { ...zeros, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value != null)) };
}
