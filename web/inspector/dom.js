// Names and lines come from the world's files and from other clients, so the page only ever sets them as text.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Sets an element's content only if it differs, so that the reader can select text and click what is in it.
 * @param {string} id
 * @param {(Node | string)[]} children
 */
export function show(id, ...children) {
  const [element, fresh] = [byId(id), make("div", {}, ...children)];
  const same = [...fresh.childNodes].every((node, i) => node.isEqualNode(element.childNodes[i] ?? null));
  if (!same || fresh.childNodes.length !== element.childNodes.length) element.replaceChildren(...fresh.childNodes);
}

/**
 * A row of a legend.
 * @param {string} colour
 * @param {string} name
 * @param {number} [count]
 */
export function swatch(colour, name, count) {
  const dot = make("i", {});
  dot.style.background = colour;
  return make("li", {}, dot, make("span", {}, name), count?.toLocaleString("en") ?? "");
}

/** @param {number} seconds Since midnight. */
export const clockText = (seconds) => new Date(Math.floor(seconds) * 1000).toISOString().slice(11, 19);

/** @param {number[]} point */
export const pointText = (point) => point.map((v) => (Math.round(v * 10) / 10 + 0).toFixed(1)).join(", ");
