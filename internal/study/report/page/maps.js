// Lets the reader enlarge and drag each map, and keeps its labels from covering one another.

const MOST_ZOOM = 32;
/** Square pixels of map for each label shown, so that many names do not hide the plan. */
const LABEL_ROOM = 9000;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * Where a label may stand: inside a shape that has room, above, below, left and right.
 * @param {Box} shape
 * @param {number} width
 * @param {number} height
 * @returns {Box[]}
 */
function sides(shape, width, height) {
  const gap = 4;
  const x = shape.x + (shape.width - width) / 2;
  const y = shape.y + (shape.height - height) / 2;
  return [
    ...(shape.width > width && shape.height > height ? [{ x, y }] : []),
    { x, y: shape.y - height - gap },
    { x, y: shape.y + shape.height + gap },
    { x: shape.x - width - gap, y },
    { x: shape.x + shape.width + gap, y },
  ].map((corner) => ({ ...corner, width, height }));
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function within(a, b) {
  return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
}

/**
 * Sets each label on a side of its shape that is free, if it can clear of other shapes too, and hides one that has no room.
 * @param {HTMLElement} sheet
 */
function placeLabels(sheet) {
  const { clientWidth: across, clientHeight: down } = sheet;
  const whole = { x: 0, y: 0, width: across, height: down };
  const labels = [...sheet.querySelectorAll("span")].map((span) => {
    const [left, top, right, bottom] = (span.dataset.box ?? "").split(" ").map(Number);
    const shape = { x: left * across, y: top * down, width: (right - left) * across, height: (bottom - top) * down };
    return { span, shape, width: span.offsetWidth, height: span.offsetHeight };
  });
  /** @type {Box[]} */
  const taken = [];
  for (const { span, shape, width, height } of labels) {
    const free = sides(shape, width, height).filter((b) => within(b, whole) && !taken.some((t) => overlap(b, t)));
    if (taken.length * LABEL_ROOM > across * down) free.length = 0;
    const box = free.find((b) => labels.every((l) => !overlap(b, l.shape) || within(b, l.shape))) ?? free[0];
    span.style.visibility = box ? "" : "hidden";
    if (box) {
      taken.push(box);
      span.style.left = `${(100 * (box.x + width / 2)) / across}%`;
      span.style.top = `${(100 * (box.y + height / 2)) / down}%`;
    }
  }
}

/**
 * @param {HTMLElement} map
 * @param {HTMLElement} view
 */
function addZoom(map, view) {
  const scale = /** @type {HTMLElement} */ (map.querySelector(".scale"));
  const controls = map.appendChild(Object.assign(document.createElement("div"), { className: "zoom" }));
  let zoom = 1;
  /**
   * @param {string} textContent
   * @param {string} ariaLabel
   * @param {number} factor
   */
  const button = (textContent, ariaLabel, factor) =>
    controls.appendChild(
      Object.assign(document.createElement("button"), { textContent, ariaLabel, onclick: () => enlarge(factor) }),
    );
  const nearer = button("+", "Zoom in", 2);
  const further = button("−", "Zoom out", 0.5);
  further.disabled = true;

  /**
   * Keeps the point at x and y of the view where it is.
   * @param {number} factor
   */
  function enlarge(factor, x = view.clientWidth / 2, y = view.clientHeight / 2) {
    if (zoom * factor > MOST_ZOOM) return;
    const left = (view.scrollLeft + x) * factor - x;
    const top = (view.scrollTop + y) * factor - y;
    zoom *= factor;
    map.style.setProperty("--zoom", String(zoom));
    map.classList.toggle("zoomed", zoom > 1);
    view.scrollTo(left, top);
    nearer.disabled = zoom === MOST_ZOOM;
    further.disabled = zoom === 1;
    scale.children[0].textContent = `${Number((Number(scale.dataset.metres) / zoom).toPrecision(3))} m`;
  }

  view.addEventListener("dblclick", (event) => {
    const corner = view.getBoundingClientRect();
    enlarge(2, event.clientX - corner.x, event.clientY - corner.y);
  });
  view.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) view.scrollBy(-event.movementX, -event.movementY);
  });
}

for (const map of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".map"))) {
  const sheet = /** @type {HTMLElement} */ (map.querySelector(".sheet"));
  addZoom(map, /** @type {HTMLElement} */ (sheet.parentElement));
  new ResizeObserver(() => placeLabels(sheet)).observe(sheet);
}
