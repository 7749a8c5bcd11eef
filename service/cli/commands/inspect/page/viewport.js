// Where tiles lie on the canvas, under zoom and pan.

/** @import { Point } from "inspector/types.js" */
import { setting, tiles } from "inspector/data.js";
import { part } from "inspector/dom.js";

const { hex, width, height } = setting;
/** From one row to the next, in tile widths. */
export const ROW = hex ? Math.sqrt(3) / 2 : 1;
const WIDEST_TILE_PX = 96;
const CLICK_SLIP_PX = 4;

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

/** @type {(handlers: { moved(): void, hovered(tile: number | null): void, clicked(tile: number | null): void }) => void} */
export function listen({ moved, hovered, clicked }) {
  /** @type {(event: MouseEvent) => number | null} */
  const under = (event) => tileAt([(event.offsetX - left) / scale, (event.offsetY - top) / scale]);
  let dragged = 0;
  canvas.onpointerdown = (event) => {
    dragged = 0;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!event.buttons) return hovered(under(event));
    dragged += Math.hypot(event.movementX, event.movementY);
    [left, top] = [left + event.movementX, top + event.movementY];
    moved();
  };
  canvas.onpointerleave = () => hovered(null);
  canvas.onclick = (event) => dragged < CLICK_SLIP_PX && clicked(under(event));
  canvas.onwheel = (event) => {
    event.preventDefault();
    const factor = Math.min(Math.max(Math.exp(-event.deltaY / 400), 1 / scale), WIDEST_TILE_PX / scale);
    [left, top] = [event.offsetX + (left - event.offsetX) * factor, event.offsetY + (top - event.offsetY) * factor];
    scale *= factor;
    moved();
  };
  new ResizeObserver(() => {
    fit();
    moved();
  }).observe(canvas);
}
