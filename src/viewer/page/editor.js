// The page of `reasm edit`. It holds the formation's text, which the server reads and rewrites.

import { Actors } from "./actors.js";
import { coalesced, faultOf, post } from "./api.js";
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
import { bindKeys } from "./keys.js";
import { circle, distance, nearest, Pitch } from "./pitch.js";
import { badge, numberOf, SHIRTS } from "./shirts.js";

/** A dragged ball goes to a sample that is this near, in metres. */
const SNAP_M = 1.5;
const ON_SAMPLE_M = 0.01;

/** @type {(place: Place) => Place} */
const onGrid = ({ x, y }) => ({ x: Math.round(x * 10) / 10, y: Math.round(y * 10) / 10 });

/** @param {EditStart} start */
export function openEditor(start) {
  new Editor(start).open();
}

class Editor {
  /** @param {EditStart} start */
  constructor(start) {
    this.start = start;
    this.text = start.text;
    this.saved = start.saved;
    /** @type {Pair<string[]>} the texts that undo and redo lead to */
    this.history = [[], []];
    this.phase = start.phases[0];
    this.ball = { x: 0, y: 0 };
    /** @type {Sketch} */
    this.sketch = { roles: [], written: true, samples: [], triangles: [], places: [] };
    /** Edits and saves happen in the order in which they were asked for. */
    this.queue = Promise.resolve();
    this.actors = new Actors();
    this.mesh = svg("g", { class: "mesh" });
    this.details = html("div");
    this.status = html("div", { class: "notices", role: "status" });
    this.state = html("span", { class: "mode" });
    this.undo = button("Undo", () => this.travel(0));
    this.redo = button("Redo", () => this.travel(1));
    this.remove = button("Remove sample", () => this.change("remove"));
    this.refresh = coalesced(() =>
      this.attempt(async () => {
        this.sketch = await post("sketch", this.draft());
        this.draw();
      }),
    );
  }

  open() {
    const pitch = new Pitch(this.mesh, this.actors.element);
    pitch.element.classList.add("movable", "formation");
    pitch.onPress((at, reach) => this.grip(at, reach));
    this.actors.onNudge((shirt, to) =>
      shirt === "ball" ? this.moveBall(to) : this.place(shirt, to),
    );
    const phases = this.start.phases.map((it) => /** @type {Pair<string>} */ ([it, words(it)]));
    const phase = choice("Phase", phases, (name) => {
      this.phase = name;
      this.refresh();
    });
    const save = button("Save", () => this.save(false), { class: "primary" });
    const tools = [phase, this.remove, this.undo, this.redo, save];
    const keys = bindKeys([
      { keys: ["p", "n"], does: "Put the ball on another sample", act: (on) => this.browse(on) },
      { keys: ["Delete"], does: "Remove the sample", act: () => this.remove.click() },
      { keys: ["Ctrl+z", "Ctrl+y"], does: "Undo, redo", act: (index) => this.travel(index) },
      { keys: ["Ctrl+s"], does: "Save", act: () => this.save(false) },
    ]);
    const header = html("header", {}, html("h1", {}, this.start.title), this.state, keys);
    const main = html(
      "main",
      {},
      pitch.element,
      html("div", { class: "group" }, tools),
      this.status,
    );
    fill(document.body, header, main, html("aside", {}, this.details));
    document.title = this.start.title;
    addEventListener("beforeunload", (event) => {
      if (this.text !== (this.saved ?? this.start.text)) event.preventDefault();
    });
    this.refresh();
  }

  draft() {
    return { text: this.text, phase: this.phase, ball: this.ball };
  }

  /** @type {(at: Place, reach: number) => import("./pitch.js").Grip} */
  grip(at, reach) {
    const shirt = nearest(this.actors.things(), at, reach)?.shirt ?? "ball";
    if (shirt === "ball") {
      /** @type {(to: Place) => void} */
      const drag = (to) => this.moveBall(nearest(this.sketch.samples, to, SNAP_M) ?? onGrid(to));
      return { drag, click: () => drag(at) };
    }
    /** @type {(to: Place) => void} */
    const drag = (to) => {
      this.sketch.places[SHIRTS.indexOf(shirt)] = to;
      this.draw();
    };
    return { drag, drop: (to) => this.place(shirt, to) };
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

  /** @type {(shirt: Shirt, to: Place) => void} */
  place(shirt, to) {
    this.change({ place: { unum: Number(numberOf(shirt)), to: onGrid(to) } });
  }

  /** @param {() => Promise<void>} task */
  async attempt(task) {
    try {
      await task();
    } catch (error) {
      fill(this.status, html("p", { class: "notice bad" }, faultOf(error).message));
    }
  }

  /** @param {() => Promise<void>} task */
  enqueue(task) {
    this.queue = this.queue.then(async () => {
      fill(this.status);
      await this.attempt(task);
      this.refresh();
    });
  }

  /** @param {unknown} change */
  change(change) {
    const { phase, ball } = this;
    this.enqueue(async () => {
      const text = await post("change", { text: this.text, phase, ball, change });
      this.history = [[...this.history[0], this.text], []];
      this.text = text;
    });
  }

  /** @param {number} direction 0 undoes, 1 redoes */
  travel(direction) {
    this.enqueue(async () => {
      const text = this.history[direction].pop();
      if (text === undefined) return;
      this.history[1 - direction].push(this.text);
      this.text = text;
    });
  }

  /** @param {boolean} overwrite */
  save(overwrite) {
    this.enqueue(async () => {
      const { text, saved } = this;
      if (await post("save", { text, saved, overwrite })) {
        this.saved = text;
        return;
      }
      const warning = "Not saved: the file has changed on disk since it was read. ";
      const anyway = button("Overwrite it", () => this.save(true), { class: "link" });
      const rest = ", or reload this page to take the file as it is now.";
      fill(this.status, html("p", { class: "notice bad" }, warning, anyway, rest));
    });
  }

  draw() {
    const { samples, triangles, places, roles, written } = this.sketch;
    const players = places.map(({ x, y }, index) => {
      const flags = index === 0 ? ["goalie"] : [];
      return { shirt: SHIRTS[index], x, y, body: 0, face: 0, view: 0, stamina: 1, flags };
    });
    this.actors.show({ ball: this.ball, players }, null);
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
    fill(this.state, this.text === this.saved ? "Saved" : "Not saved");
    [this.undo.disabled, this.redo.disabled] = this.history.map((texts) => texts.length === 0);
    this.remove.disabled = !current || !written;
    const rows = places.map(({ x, y }, index) =>
      row([[badge(SHIRTS[index]), words(roles[index])], figure(x, 1), figure(y, 1)]),
    );
    fill(
      this.details,
      html("p", { class: "sentence" }, this.describe(current)),
      !written &&
        hint("Another phase stands in for this one. An edit gives it samples of its own."),
      section("Places", table(["Player", "x", "y"], rows)),
      hint("The team attacks to the right. Drag the ball, or click, to see the places change."),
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
