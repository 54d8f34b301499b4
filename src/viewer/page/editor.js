// The page of `reasm edit`. It holds the formation's text, which the server reads and rewrites.

import { Actors } from "./actors.js";
import { post } from "./api.js";
import {
  button,
  choice,
  figure,
  fill,
  hint,
  html,
  row,
  section,
  svg,
  table,
  words,
} from "./dom.js";
import { EditedFile, onGrid, placeFields, refill } from "./edited_file.js";
import { bindKeys } from "./keys.js";
import { circle, distance, nearest, Pitch } from "./pitch.js";
import { badge, SHIRTS } from "./shirts.js";

/** A dragged ball goes to a sample that is this near, in metres. */
const SNAP_M = 1.5;
const ON_SAMPLE_M = 0.01;

/** @type {(place: Place) => Place} */
const mirrored = ({ x, y }) => ({ x, y: -y });

/** @param {EditStart} start */
export function openEditor(start) {
  new Editor(start).open();
}

class Editor {
  /** @param {EditStart} start */
  constructor(start) {
    this.start = start;
    this.phase = start.phases[0];
    this.ball = { x: 0, y: 0 };
    /** @type {Sketch} */
    this.sketch = {
      roles: [],
      written: true,
      partners: null,
      samples: [],
      triangles: [],
      places: [],
    };
    /** @type {Set<number>} the players who move together, counted from 0 */
    this.selected = new Set();
    this.actors = new Actors();
    this.mesh = svg("g", { class: "mesh" });
    this.marks = svg("g", { class: "selection left" });
    this.details = html("div");
    this.remove = button("Remove sample", () => this.change("remove"));
    this.file = new EditedFile(start, async () => {
      this.sketch = await post("sketch", {
        text: this.file.text,
        phase: this.phase,
        ball: this.ball,
      });
      this.draw();
    });
    this.refresh = this.file.refresh;
  }

  open() {
    const { file } = this;
    const pitch = new Pitch(this.mesh, this.marks, this.actors.element);
    pitch.element.classList.add("movable", "formation");
    pitch.onPress((at, reach, shifted) => this.grip(at, reach, shifted));
    this.actors.onNudge((shirt, to) =>
      shirt === "ball" ? this.moveBall(to) : this.place(this.moves(SHIRTS.indexOf(shirt), to)),
    );
    const phases = this.start.phases.map((it) => /** @type {Pair<string>} */ ([it, words(it)]));
    const phase = choice("Phase", phases, (name) => {
      this.phase = name;
      this.refresh();
    });
    const keys = bindKeys([
      { keys: ["p", "n"], does: "Put the ball on another sample", act: (on) => this.browse(on) },
      { keys: ["Delete"], does: "Remove the sample", act: () => this.remove.click() },
      { keys: ["Escape"], does: "Select nobody", act: () => this.select([]) },
      ...file.bindings(),
    ]);
    const header = html("header", {}, html("h1", {}, this.start.title), file.state, keys);
    const tools = html("div", { class: "group" }, phase, this.remove, file.buttons);
    const main = html("main", {}, pitch.element, tools, file.status);
    fill(document.body, header, main, html("aside", {}, this.details));
    this.refresh();
  }

  /** @type {(at: Place, reach: number, shifted: boolean) => import("./pitch.js").Grip} */
  grip(at, reach, shifted) {
    const player = SHIRTS.indexOf(nearest(this.actors.things(), at, reach)?.shirt ?? "ball");
    if (player < 0 && shifted) return this.lasso(at);
    if (player < 0) {
      /** @type {(to: Place) => void} */
      const drag = (to) => this.moveBall(nearest(this.sketch.samples, to, SNAP_M) ?? onGrid(to));
      return { drag, click: () => drag(at) };
    }
    const others = shifted ? [...this.selected].filter((it) => it !== player) : [];
    return {
      click: () => this.select(this.selected.has(player) ? others : [...others, player]),
      drag: (to) => {
        const moves = this.moves(player, to);
        for (const [moved, place] of moves) this.sketch.places[moved] = place;
        this.drawPitch(moves.map(([moved]) => moved));
      },
      drop: (to) => this.place(this.moves(player, to)),
    };
  }

  /** @type {(from: Place) => import("./pitch.js").Grip} */
  lasso(from) {
    /** @type {(to: Place) => DOMRect} */
    const box = (to) => new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y);
    return {
      drag: (to) => {
        const { left: x, top: y, right, bottom } = box(to);
        fill(this.marks, svg("rect", { x, y, width: right - x, height: bottom - y }));
      },
      drop: (to) => {
        const { left, top, right, bottom } = box(to);
        const inside = [...this.sketch.places.entries()].filter(
          ([, { x, y }]) => left <= x && x <= right && top <= y && y <= bottom,
        );
        this.select(inside.map(([player]) => player));
      },
    };
  }

  /** @param {number[]} players */
  select(players) {
    this.selected = new Set(players);
    this.drawPitch(players);
  }

  /**
   * Where a player goes, with all who are selected together with it.
   * @type {(player: number, to: Place) => [number, Place][]}
   */
  moves(player, to) {
    const { places } = this.sketch;
    const [dx, dy] = [to.x - places[player].x, to.y - places[player].y];
    const players = this.selected.has(player) ? [...this.selected] : [player];
    return players.map((it) => [it, { x: places[it].x + dx, y: places[it].y + dy }]);
  }

  /** @param {Place} to */
  moveBall({ x, y }) {
    this.ball = { x, y };
    this.refresh();
  }

  /** @param {number} forward */
  browse(forward) {
    const { samples } = this.sketch;
    const now = samples.findIndex((sample) => distance(sample, this.ball) < ON_SAMPLE_M);
    const next = samples.at((now + (forward ? 1 : -1)) % samples.length);
    if (next) this.moveBall(next);
  }

  /** @param {[number, Place][]} moves */
  place(moves) {
    this.change({ places: moves.map(([player, to]) => [player + 1, onGrid(to)]) });
  }

  /** @param {unknown} change */
  change(change) {
    this.file.change({ phase: this.phase, ball: this.ball, change });
  }

  /** @param {number[]} moving those whose partners show, where they stand with the ball on the other wing */
  drawPitch(moving) {
    const { places, partners } = this.sketch;
    const players = places.map(({ x, y }, index) => {
      const flags = index === 0 ? ["goalie"] : [];
      return { shirt: SHIRTS[index], x, y, body: 0, face: 0, view: 0, stamina: 1, flags };
    });
    this.actors.show({ ball: this.ball, players }, null);
    const rings = [...this.selected].map((it) => circle(places[it], 2, { class: "selected" }));
    const images = (partners ? moving : []).map((it) => {
      const { x, y } = mirrored(places[it]);
      const label = svg("text", { x, y }, String((partners?.[it] ?? it) + 1));
      return svg("g", { class: "partner" }, circle({ x, y }, 1.25), label);
    });
    fill(this.marks, rings, images, images.length > 0 && circle(mirrored(this.ball), 0.6));
  }

  draw() {
    const { samples, triangles, places, roles, written } = this.sketch;
    this.drawPitch([...this.selected]);
    const current = nearest(samples, this.ball, ON_SAMPLE_M);
    const faces = triangles.map((corners) => {
      const [a, b, c] = corners.map((corner) => samples[corner]);
      /** @type {(from: Place, to: Place) => boolean} */
      const hasBall = (from, to) =>
        (from.x - this.ball.x) * (to.y - this.ball.y) >=
        (from.y - this.ball.y) * (to.x - this.ball.x);
      const blended = !current && hasBall(a, b) && hasBall(b, c) && hasBall(c, a);
      const points = [a, b, c].map(({ x, y }) => `${x},${y}`).join(" ");
      return svg("polygon", { points, class: blended && "blended" });
    });
    const dots = samples.map((it) =>
      circle(it, it === current ? 1.3 : 0.5, { class: it.mirrored && "mirrored" }),
    );
    fill(this.mesh, faces, dots);
    this.remove.disabled = !current || !written;
    const rows = places.map((place, index) =>
      row([
        [badge(SHIRTS[index]), words(roles[index])],
        ...placeFields(String(index + 1), place, (to) => this.place([[index, to]])),
      ]),
    );
    rows.unshift(
      row(["The ball", ...placeFields("the ball", this.ball, (to) => this.moveBall(to))]),
    );
    refill(
      this.details,
      html("p", { class: "sentence" }, this.describe(current)),
      !written &&
        hint("Another phase stands in for this one. An edit gives it samples of its own."),
      section("Places", table(["Player", "x", "y"], rows)),
      hint(
        "The team attacks to the right. Drag the ball, or click, to see the places change. Hold Shift to select several players, by clicks or with a box.",
      ),
    );
  }

  /** @param {Sketch["samples"][number] | undefined} sample */
  describe(sample) {
    const ball = `The ball is at (${figure(this.ball.x, 1)}, ${figure(this.ball.y, 1)})`;
    if (!sample) return `${ball}, between samples. Moving a player adds a sample here.`;
    return sample.mirrored
      ? `${ball}, on the mirror image of a sample. Moving a player changes both sides.`
      : `${ball}, on a sample. Moving a player changes it.`;
  }
}
