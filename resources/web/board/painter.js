// Paints a board on a canvas, at any point of a tick: its cells, the power, and the marks.

import { NONE, STEPS, holds, isWall, placeOf, sideList, turned, xy } from "../engine/level.js";
import { isActive, isOn, turnsOf } from "../engine/power.js";
import { Camera, QUEUE_HEIGHT, clamp } from "./camera.js";
import { WIRE, drawArrows, drawParts, halfWire, looseEnd, tintOf } from "./cells.js";
import { ACTS, QueuePainter } from "./queue.js";
import { Sprites } from "./sprites.js";

/** @import { Cell, Cells, Level } from "../engine/level.js" */
/** @import { Flow } from "../engine/power.js" */
/** @import { Run } from "../engine/run.js" */
/** @import { Pen } from "./sprites.js" */
/**
 * @typedef {object} Scene
 * @property {Run} run
 * @property {number} share How far the tick has come, from 0 to 1.
 * @property {Cells} [hints]
 * @property {number | null} [hovered]
 * @property {number | null} [chosen]
 */

export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Whether a module stands on this side of a place, without a half-wire towards it.
 * @param {Run} run @param {number} place @param {number} side
 */
function isUnmet(run, place, side) {
  const [x, y] = xy(place).map((at, axis) => at + STEPS[side][axis]);
  const other = holds(run.engine.level, x, y) && run.engine.level.cells.get(placeOf(x, y));
  return other && other.module !== "wire" && !(turned(other.wires, turnsOf(run, other)) & turned(1 << side, 2));
}

export class Painter {
  #pen;
  #sprites = new Sprites(0);
  #queue;
  /** @type {{run: Run, tick: number, flow: Flow} | null} */
  #known = null;

  /** @param {HTMLCanvasElement} canvas @param {Level} level */
  constructor(canvas, level) {
    this.canvas = canvas;
    this.camera = new Camera(level);
    this.#pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
    this.#queue = new QueuePainter(this.#pen, this.camera);
  }

  /** Fits the canvas to the room that the page gives it. */
  resize() {
    const { canvas } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.camera.resize(canvas.clientWidth, canvas.clientHeight);
  }

  /** @param {Scene} scene */
  paint({ run, share, hints, hovered, chosen }) {
    if (!this.camera.size) return;
    const [pen, size] = [this.#pen, Math.round(this.camera.size * devicePixelRatio)];
    if (this.#sprites.side !== size || this.#sprites.theme !== document.documentElement.dataset.theme) {
      this.#sprites = new Sprites(size);
    }
    if (run.tick && (this.#known?.run !== run || this.#known.tick !== run.tick)) {
      this.#known = { run, tick: run.tick, flow: run.engine.flow(run) };
    }
    const flow = run.tick ? this.#known?.flow : undefined;
    this.#fill("canvas").fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.#sheet(run.engine.level);
    for (const [place, cell] of hints ?? []) this.#hint(place, cell);
    this.#cells(run, flow, share);
    for (const place of run.engine.level.notes.keys()) {
      const [x, y] = this.#middle(place);
      this.#sprites.stamp(pen, x, y, "note", (own) => this.#sprites.symbol(own, "note", { x: -20, y: 21, scale: 0.34, tint: "accent" }));
    }
    if (typeof hovered === "number") this.#outline(hovered, "disabled", 1.5);
    if (typeof chosen === "number") this.#outline(chosen, "accent", 3);
    this.#fill("canvas").fillRect(0, 0, this.canvas.width, (QUEUE_HEIGHT - 2) * devicePixelRatio);
    this.#queue.paint(run, flow, share);
  }

  /** @param {string} role */
  #fill(role) {
    this.#pen.fillStyle = this.#sprites.colour(role);
    return this.#pen;
  }

  /** @param {number} place */
  #middle(place) {
    return this.camera.middle(place).map((at) => Math.round(at * devicePixelRatio));
  }

  /** @param {Level} level */
  #sheet({ width, height, cells }) {
    const size = this.#sprites.side;
    const [left, top] = this.#middle(0).map((at) => at - size / 2);
    const line = Math.max(Math.round(devicePixelRatio), 1);
    this.#fill("border").fillRect(left - line, top - line, width * size + 2 * line, height * size + 2 * line);
    this.#fill("sheet").fillRect(left, top, width * size, height * size);
    const pen = this.#fill("locked");
    for (const [place, cell] of cells) {
      if (!cell.locked || isWall(cell)) continue;
      const [x, y] = this.#middle(place);
      pen.fillRect(x - size / 2, y - size / 2, size, size);
    }
    this.#fill("rule");
    for (let x = 1; x < width; x++) pen.fillRect(left + x * size, top, line, height * size);
    for (let y = 1; y < height; y++) pen.fillRect(left, top + y * size, width * size, line);
  }

  /** @param {Run} run @param {Flow | undefined} flow @param {number} time */
  #cells(run, flow, time) {
    const [pen, sprites, size] = [this.#pen, this.#sprites, this.#sprites.side];
    const front = flow ? clamp((time - ACTS.spreads) / (ACTS.emits - ACTS.spreads), 0, 1) * flow.length : 0;
    const lag = 1 - clamp(time / ACTS.spreads, 0, 1);
    const inView = run.engine.cells.flatMap((cell, index) => {
      const [x, y] = this.#middle(run.engine.places[index]);
      if (x < -size || y < -size || x > this.canvas.width + size || y > this.canvas.height + size) return [];
      const fires = Boolean(flow && !lag && flow.fired[index] !== NONE && flow.fired[index] <= front);
      return { cell, index, x, y, fires };
    });
    for (const { cell, x, y, fires } of inView) {
      if (fires && cell.module !== "bridge") sprites.glow(pen, x, y, tintOf(cell));
    }
    for (const { cell, index, x, y } of inView) {
      const [turns, on, isTurning] = [turnsOf(run, cell), isOn(run, cell), lag && isActive(run, cell.rotator)];
      if (isTurning) {
        const [cos, sin] = [Math.cos((lag * Math.PI) / 2), -Math.sin((lag * Math.PI) / 2)];
        pen.setTransform(cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos);
      }
      const sides = sideList(turned(cell.wires, turns));
      const loose = sides.filter((side) => isUnmet(run, run.engine.places[index], side));
      this.#fill("wire");
      for (const side of sides) halfWire(pen, x, y, size, cell, side, on ? WIRE.dark : WIRE.off, loose.includes(side));
      if (flow?.powered[index]) {
        this.#fill("power");
        for (const side of sideList(flow.powered[index])) {
          const distance = flow.reached[4 * index + side];
          const lit = clamp(front - distance, 0, 1);
          if (lit) halfWire(pen, x, y, size, cell, side, WIRE.live, loose.includes(side), distance % 2 ? 1 - lit : 0, distance % 2 ? 1 : lit);
        }
      }
      for (const side of loose) looseEnd(this.#fill("ink"), x, y, size, side);
      drawArrows(pen, sprites, x, y, cell, turns);
      if (isTurning) pen.resetTransform();
    }
    for (const { cell, x, y, fires } of inView) {
      drawParts(pen, sprites, x, y, cell, turnsOf(run, cell), isOn(run, cell), fires);
    }
  }

  /** @param {number} place @param {Cell} cell */
  #hint(place, cell) {
    const [[x, y], pen, sprites] = [this.#middle(place), this.#fill("accent"), this.#sprites];
    for (const side of sideList(cell.wires)) halfWire(pen, x, y, sprites.side, cell, side, WIRE.hinted);
    pen.globalAlpha = 0.55;
    drawParts(pen, sprites, x, y, cell, 0, cell.startsOn, false);
    pen.globalAlpha = 1;
    pen.setLineDash([sprites.side / 8]);
    this.#outline(place, "accent", 2);
    pen.setLineDash([]);
  }

  /** @param {number} place @param {string} role @param {number} width */
  #outline(place, role, width) {
    const [[x, y], pen] = [this.#middle(place), this.#pen];
    const size = this.#sprites.side - width * devicePixelRatio;
    Object.assign(pen, { strokeStyle: this.#sprites.colour(role), lineWidth: width * devicePixelRatio });
    pen.beginPath();
    pen.roundRect(x - size / 2, y - size / 2, size, size, size / 10);
    pen.stroke();
  }
}
