// Draws one cell's wires and parts, as the studio does.

import { NONE, isWall, sideList, turned } from "../engine/level.js";
import { CHIPS } from "../game/content.js";
import { CELL } from "./sprites.js";

/** @import { Cell } from "../engine/level.js" */
/** @import { Pen, Sprites } from "./sprites.js" */

/** The widths of wires. */
export const WIRE = { off: 2.5, hinted: 4, dark: 6, live: 11 };
/** From the middle of a cell to a wire that passes under a bridge. */
const GAP = 14;
/** From the middle of a cell to the bar across a loose half-wire, and half of that bar's length. */
const [LOOSE_END, BAR] = [26, 10];
const BADGE = 19;
const FAINT = 0.35;

/** @param {Cell} cell */
export const tintOf = (cell) => (cell.channel === NONE ? "power" : CHIPS[cell.channel].colour);

/**
 * Fills a part of a half-wire, from `from` to `to` of the way from the cell's middle to its edge.
 * @param {Pen} pen @param {number} x @param {number} y @param {number} size Of the cell.
 * @param {Cell} cell @param {number} side @param {number} width One of `WIRE`.
 */
export function halfWire(pen, x, y, size, cell, side, width, isLoose = false, from = 0, to = 1) {
  const half = Math.max(Math.round((width * size) / CELL / 2), 1);
  const gap = width === WIRE.off ? GAP / 2 : cell.module === "bridge" && side % 2 === 0 ? GAP : 0;
  const [start, end] = [gap ? (gap * size) / CELL : -half, isLoose ? (LOOSE_END * size) / CELL : size / 2];
  fillAlong(pen, x, y, side, half, start + from * (end - start), start + to * (end - start));
}

/**
 * Fills the bar in which a half-wire ends if the module beside it has none towards it.
 * @param {Pen} pen @param {number} x @param {number} y @param {number} size @param {number} side
 */
export function looseEnd(pen, x, y, size, side) {
  const unit = size / CELL;
  fillAlong(pen, x, y, side, Math.round(BAR * unit), (LOOSE_END - 1.5) * unit, (LOOSE_END + 1.5) * unit);
}

/**
 * @param {Pen} pen @param {number} x @param {number} y @param {number} side
 * @param {number} half Of the width. @param {number} start @param {number} end From the middle.
 */
function fillAlong(pen, x, y, side, half, start, end) {
  const [near, far] = [Math.round(start), Math.round(end)];
  const along = side === 0 || side === 3 ? -far : near;
  if (side % 2) pen.fillRect(x + along, y - half, far - near, 2 * half);
  else pen.fillRect(x - half, y + along, 2 * half, far - near);
}

/**
 * Draws what turns with a cell, over its wires: a rotator's arrows.
 * @param {Pen} pen @param {Sprites} sprites @param {number} x @param {number} y
 * @param {Cell} cell @param {number} turns
 */
export function drawArrows(pen, sprites, x, y, { rotator }, turns) {
  if (rotator === NONE) return;
  const how = { turns: (turns + 1) % 2, tint: CHIPS[rotator].colour };
  sprites.stamp(pen, x, y, `arrows ${rotator} ${how.turns}`, (own) => sprites.symbol(own, "turning", how));
}

/**
 * Draws a cell's module and badges.
 * @param {Pen} pen @param {Sprites} sprites @param {number} x @param {number} y @param {Cell} cell
 * @param {number} turns @param {boolean} isOn @param {boolean} fires
 */
export function drawParts(pen, sprites, x, y, cell, turns, isOn, fires) {
  const { module, channel, toggle, rotator, locked } = cell;
  if (isWall(cell)) return sprites.stamp(pen, x, y, "wall", (own) => sprites.symbol(own, "wall"));
  if (module === "wire" && toggle === NONE && rotator === NONE && !locked) return;
  const [outputs, wired] = [turned(cell.outputs, turns), turned(cell.outputs & cell.wires, turns)];
  const key = `${module} ${channel} ${toggle} ${rotator} ${locked} ${outputs} ${wired} ${isOn} ${outputs && fires}`;
  sprites.stamp(pen, x, y, key, (own) => {
    own.globalAlpha = isOn ? 1 : FAINT;
    if (module !== "wire") sprites.symbol(own, module, { tint: tintOf(cell) });
    for (const side of sideList(wired)) sprites.symbol(own, "output", { turns: side, tint: fires ? "power" : "ink" });
    own.globalAlpha = FAINT; // An arrow reaches the edge, and would look joined to a wire beyond it.
    for (const side of sideList(outputs & ~wired)) sprites.symbol(own, "output", { turns: side, tint: "ink" });
    own.globalAlpha = 1;
    if (channel !== NONE) sprites.letters(own, channel, 0, module === "receiver" ? 2.5 : 0, 17, isOn ? undefined : "text");
    if (locked) sprites.symbol(own, "lock", { x: 23, y: 23, scale: 0.3 });
    if (toggle !== NONE) {
      sprites.symbol(own, isOn ? "toggle" : "toggle-off", { x: -BADGE, y: -BADGE, scale: 0.44, tint: CHIPS[toggle].colour });
      sprites.letters(own, toggle, -BADGE, -BADGE, 17, isOn ? undefined : "text");
    }
    if (rotator !== NONE) {
      sprites.symbol(own, "rotator", { x: BADGE, y: -BADGE, scale: 0.45, tint: CHIPS[rotator].colour });
      sprites.letters(own, rotator, BADGE, -BADGE, 17);
    }
  });
}
