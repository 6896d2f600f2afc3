// The part of msgpack that the wire uses, so that the page needs no package. A bin or an ext reads as null.

const MOST_DEPTH = 32;
const toBytes = new TextEncoder();
const toText = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * @param {unknown} value
 * @returns {Uint8Array}
 */
export function encode(value) {
  /** @type {number[]} */
  const out = [];
  write(out, value);
  return Uint8Array.from(out);
}

/**
 * @param {number[]} out
 * @param {unknown} value
 */
function write(out, value) {
  if (value == null) out.push(0xc0);
  else if (typeof value === "boolean") out.push(value ? 0xc3 : 0xc2);
  else if (typeof value === "number") writeNumber(out, value);
  else if (typeof value === "string") {
    const bytes = toBytes.encode(value);
    writeLength(out, bytes.length, 0xa0, 32, 0xdb);
    for (const byte of bytes) out.push(byte);
  } else if (Array.isArray(value)) {
    writeLength(out, value.length, 0x90, 16, 0xdd);
    for (const item of value) write(out, item);
  } else if (typeof value === "object") {
    const entries = Object.entries(value);
    writeLength(out, entries.length, 0x80, 16, 0xdf);
    for (const item of entries.flat()) write(out, item);
  } else throw new TypeError(`cannot encode a ${typeof value}`);
}

/**
 * The wire takes any number as a float.
 * @param {number[]} out
 * @param {number} value
 */
function writeNumber(out, value) {
  if (Number.isInteger(value) && value >= -32 && value < 128) {
    out.push(value & 0xff);
    return;
  }
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, value);
  out.push(0xcb, ...new Uint8Array(view.buffer));
}

/**
 * @param {number[]} out
 * @param {number} length
 * @param {number} short The tag that holds a length itself, if that is below the limit.
 * @param {number} limit
 * @param {number} long The tag that four bytes of length follow.
 */
function writeLength(out, length, short, limit, long) {
  if (length < limit) out.push(short | length);
  else out.push(long, length >>> 24, (length >>> 16) & 0xff, (length >>> 8) & 0xff, length & 0xff);
}

/**
 * @param {Uint8Array} bytes One whole value.
 * @returns {unknown}
 */
export function decode(bytes) {
  const reader = new Reader(bytes);
  const value = reader.value(0);
  if (reader.at < bytes.length) throw new RangeError("bytes follow the message");
  return value;
}

class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  /**
   * @param {number} depth
   * @returns {unknown}
   */
  value(depth) {
    if (depth > MOST_DEPTH) throw new RangeError("the message nests too deeply");
    const tag = this.unsigned(1);
    if (tag < 0x80) return tag;
    if (tag < 0x90) return this.map(tag - 0x80, depth);
    if (tag < 0xa0) return this.list(tag - 0x90, depth);
    if (tag < 0xc0) return this.text(tag - 0xa0);
    if (tag >= 0xe0) return tag - 0x100;
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag === 0xca) return this.view.getFloat32(this.take(4));
    if (tag === 0xcb) return this.view.getFloat64(this.take(8));
    if (tag >= 0xcc && tag <= 0xcf) return this.unsigned(1 << (tag - 0xcc));
    if (tag >= 0xd0 && tag <= 0xd3) return this.signed(1 << (tag - 0xd0));
    if (tag >= 0xd9 && tag <= 0xdb) return this.text(this.unsigned(1 << (tag - 0xd9)));
    if (tag === 0xdc || tag === 0xdd) return this.list(this.unsigned(2 << (tag - 0xdc)), depth);
    if (tag === 0xde || tag === 0xdf) return this.map(this.unsigned(2 << (tag - 0xde)), depth);
    if (tag >= 0xc4 && tag <= 0xc6) this.take(this.unsigned(1 << (tag - 0xc4)));
    else if (tag >= 0xc7 && tag <= 0xc9) this.take(this.unsigned(1 << (tag - 0xc7)) + 1);
    else if (tag >= 0xd4 && tag <= 0xd8) this.take((1 << (tag - 0xd4)) + 1);
    else throw new RangeError(`msgpack has no tag 0x${tag.toString(16)}`);
    return null;
  }

  /** @param {number} size Bytes to pass; it returns where they begin. */
  take(size) {
    if (size > this.bytes.length - this.at) throw new RangeError("the message is cut short");
    this.at += size;
    return this.at - size;
  }

  /** @param {number} size */
  unsigned(size) {
    const from = this.take(size);
    if (size === 8) return Number(this.view.getBigUint64(from));
    return size === 1 ? this.bytes[from] : size === 2 ? this.view.getUint16(from) : this.view.getUint32(from);
  }

  /** @param {number} size */
  signed(size) {
    const from = this.take(size);
    if (size === 8) return Number(this.view.getBigInt64(from));
    return size === 1 ? this.view.getInt8(from) : size === 2 ? this.view.getInt16(from) : this.view.getInt32(from);
  }

  /** @param {number} size */
  text(size) {
    return toText.decode(this.bytes.subarray(this.take(size), this.at));
  }

  /**
   * @param {number} length
   * @param {number} depth
   */
  list(length, depth) {
    const items = [];
    while (items.length < length) items.push(this.value(depth + 1));
    return items;
  }

  /**
   * @param {number} length
   * @param {number} depth
   */
  map(length, depth) {
    const entries = [];
    while (entries.length < length) entries.push([this.value(depth + 1), this.value(depth + 1)]);
    return Object.fromEntries(entries);
  }
}
