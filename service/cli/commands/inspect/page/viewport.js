// Where tiles lie on the canvas, under zoom and pan.

/** @import { Point } from "inspector/types.js" */
import { setting, tiles } from "inspector/data.js";
import { part } from "inspector/dom.js";

const { hex, width, height } = setting;
/** From one row to the next, in tile widths. */
export const ROW = hex ? Math.sqrt(3) / 2 : 1;
const WIDEST_TILE_PX = 96;
const CLICK_SLIP_PX = 8;

export const canvas = part("board", HTMLCanvasElement);
let [scale, left, top] = [1, 0, 0];

/**
 * A tile's centre, in tile widths.
 * @type {(tile: number) => Point}
 */
export function centre(tile) {
  const row = Math.floor(tile / width);
  return [(tile % width) + (hex && row % 2 ? 0.5 : 0), row * ROW];
}

/**
 * The tile that holds a point, if one does.
 * @type {(point: Point) => number | null}
 */
export function tileAt([x, y]) {
  const near = [Math.floor(y / ROW), Math.ceil(y / ROW)].map((row) => {
    const shift = hex && row % 2 ? 0.5 : 0;
    const column = Math.round(x - shift);
    return { row, column, gap: Math.hypot(column + shift - x, row * ROW - y) };
  });
  const { row, column } = near[0].gap <= near[1].gap ? near[0] : near[1];
  return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : null;
}

/**
 * Shows the whole board.
 * @type {() => void}
 */
export function fit() {
  const [across, down] = [width - (hex ? 0.5 : 1), (height - 1) * ROW];
  scale = Math.min(canvas.clientWidth / (across + 1.5), canvas.clientHeight / (down + 1.6), WIDEST_TILE_PX);
  [left, top] = [(canvas.clientWidth - across * scale) / 2, (canvas.clientHeight - down * scale) / 2];
}

/**
 * Clears the canvas, and gives a pen that measures in tile widths, with the tiles that it can reach.
 * @type {() => { pen: CanvasRenderingContext2D, shown: number[] }}
 */
export function begin() {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [across, down, dots] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  [canvas.width, canvas.height] = [across * dots, down * dots];
  pen.setTransform(scale * dots, 0, 0, scale * dots, left * dots, top * dots);
  const shown = tiles.filter((tile) => {
    const [x, y] = centre(tile);
    const [onX, onY] = [left + x * scale, top + y * scale];
    return onX > -scale && onX < across + scale && onY > -scale && onY < down + scale;
  });
  return { pen, shown };
}

/**
 * Runs `draw` with the pen's origin on `tile`.
 * @type {(pen: CanvasRenderingContext2D, tile: number, draw: () => void) => void}
 */
export function on(pen, tile, draw) {
  pen.save();
  pen.translate(...centre(tile));
  draw();
  pen.restore();
}

/**
 * Zooms about a point of the canvas, by default its middle.
 * @type {(wanted: number, about?: Point) => void}
 */
export function zoom(wanted, [x, y] = [canvas.clientWidth / 2, canvas.clientHeight / 2]) {
  const factor = Math.min(Math.max(wanted, 1 / scale), WIDEST_TILE_PX / scale);
  [left, top, scale] = [x + (left - x) * factor, y + (top - y) * factor, scale * factor];
}

/**
 * Pans no further than it takes to show `tile`.
 * @type {(tile: number) => void}
 */
export function reveal(tile) {
  const [x, y] = centre(tile);
  left = Math.min(Math.max(left, (0.6 - x) * scale), canvas.clientWidth - (x + 0.6) * scale);
  top = Math.min(Math.max(top, (0.6 - y) * scale), canvas.clientHeight - (y + 0.6) * scale);
}

/** @type {(handlers: { moved(): void, hovered(tile: number | null): void, clicked(tile: number | null): void }) => void} */
export function listen({ moved, hovered, clicked }) {
  /** @type {(event: MouseEvent) => number | null} */
  const under = (event) => tileAt([(event.offsetX - left) / scale, (event.offsetY - top) / scale]);
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let dragged = 0;
  canvas.onpointerdown = (event) => {
    dragged = fingers.size > 0 ? Infinity : 0;
    fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    const [from, [x, y]] = [fingers.get(event.pointerId), [event.offsetX, event.offsetY]];
    if (!from) return hovered(under(event));
    fingers.set(event.pointerId, [x, y]);
    dragged += Math.hypot(x - from[0], y - from[1]);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) zoom(Math.hypot(x - other[0], y - other[1]) / (Math.hypot(from[0] - other[0], from[1] - other[1]) || 1), other);
    else [left, top] = [left + x - from[0], top + y - from[1]];
    moved();
  };
  canvas.onpointerleave = (event) => event.pointerType === "mouse" && hovered(null);
  canvas.onclick = (event) => dragged < CLICK_SLIP_PX && clicked(under(event));
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]);
    moved();
  };
  new ResizeObserver(() => {
    fit();
    moved();
  }).observe(canvas);
}
