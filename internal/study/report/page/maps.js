// Lets the reader enlarge and drag each map, and keeps its labels from covering one another.

const MOST_ZOOM = 32;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * Where a label may stand: inside a shape that has room, above, below, left and right.
 * @param {Box} shape
 * @param {number} width
 * @param {number} height
 * @returns {Box[]}
 */
function sides(shape, width, height) {
  const gap = 3;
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

/** @param {HTMLElement} sheet */
function placeLabels(sheet) {
  const { clientWidth: across, clientHeight: down } = sheet;
  const labels = [...sheet.querySelectorAll("span")].map((span) => ({
    span,
    width: span.offsetWidth,
    height: span.offsetHeight,
  }));
  /** @type {Box[]} */
  const taken = [];
  /** @param {Box} box */
  const free = (box) =>
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= across &&
    box.y + box.height <= down &&
    !taken.some((other) => overlap(box, other));
  for (const { span, width, height } of labels) {
    const [left, top, right, bottom] = (span.dataset.box ?? "").split(" ").map(Number);
    const shape = { x: left * across, y: top * down, width: (right - left) * across, height: (bottom - top) * down };
    const box = sides(shape, width, height).find(free);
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
