// The page of `reasm edit` for a set play: its roles' places, runs and kicks.

import { post } from "./api.js";
import { CodeBox } from "./code_box.js";
import { button, choice, fill, hint, html, row, section, svg } from "./dom.js";
import { EditedFile, onGrid, placeFields, refill } from "./edited_file.js";
import { bindKeys } from "./keys.js";
import { circle, line, nearest, Pitch } from "./pitch.js";

const CORNER = { x: 51.5, y: 33 };
/** Where a play that counts from the ball is first shown. */
const FREE_KICK = { x: 25, y: 10 };
/** A new role or step lies so far from the last place. */
const NEW_STEP = { x: -5, y: -5 };
const NEW_WAIT = 3;

/** @typedef {Place & { role: number, step: number | null }} Handle */

/** @type {(a: Place, b: Place, sign?: number) => Place} */
const plus = (a, b, sign = 1) => ({ x: a.x + sign * b.x, y: a.y + sign * b.y });

/** @param {EditStart} start */
export function openPlayEditor(start) {
  new PlayEditor(start).open();
}

class PlayEditor {
  /** @param {EditStart} start */
  constructor(start) {
    /** @type {PlaySketch} */
    this.sketch = { relative: false, roles: [] };
    /** @type {Place | null} where the user has put the ball, which is no part of the file */
    this.ballPut = null;
    this.layer = svg("g", { class: "set-play" });
    this.details = html("div", { class: "roles" });
    this.box = new CodeBox(() => {});
    this.file = new EditedFile(start, async () => {
      if (this.box.area.value !== this.file.text) this.box.load(this.file.text);
      this.sketch = await post("sketch", { text: this.file.text });
      this.drawPitch();
      refill(
        this.details,
        this.sketch.roles.map((_, role) => this.describe(role)),
      );
    });
  }

  open() {
    const { file, box } = this;
    const pitch = new Pitch(this.layer);
    pitch.element.classList.add("movable");
    pitch.onPress((at, reach) => this.grip(at, reach));
    box.area.addEventListener("change", () => file.replace(() => box.area.value));
    const name = html("input", {
      placeholder: "A new role's name",
      "aria-label": "A new role's name",
    });
    const add = button("Add role", () => {
      const { roles } = this.sketch;
      const at = onGrid(plus(roles.at(-1)?.at ?? this.written(this.ball()), NEW_STEP));
      this.change({ add_role: { name: name.value.trim() || `role_${roles.length + 1}`, at } });
      name.value = "";
    });
    const header = html(
      "header",
      {},
      html("h1", {}, file.start.title),
      file.state,
      bindKeys(file.bindings()),
    );
    const main = html(
      "main",
      {},
      pitch.element,
      html("div", { class: "group" }, name, add, file.buttons),
      file.status,
    );
    const help = hint(
      "Drag a role, or the end of a run or a kick. Solid lines are runs, and dashed ones the ball's way.",
    );
    fill(
      document.body,
      header,
      main,
      html("aside", {}, html("div", {}, help, this.details, section("The file", box.element))),
    );
    file.refresh();
  }

  ball() {
    return this.ballPut ?? (this.sketch.relative ? FREE_KICK : CORNER);
  }

  /** @type {(written: Place) => Place} */
  onPitch(written) {
    return this.sketch.relative ? plus(written, this.ball()) : written;
  }

  /** @type {(onPitch: Place) => Place} */
  written(onPitch) {
    return this.sketch.relative ? plus(onPitch, this.ball(), -1) : onPitch;
  }

  /** @returns {Handle[]} */
  handles() {
    return this.sketch.roles.flatMap(({ at, steps }, role) => [
      { ...(at ? this.onPitch(at) : this.ball()), role, step: null },
      ...steps.flatMap(({ to }, step) => (to ? [{ ...this.onPitch(to), role, step }] : [])),
    ]);
  }

  /** @type {(at: Place, reach: number) => import("./pitch.js").Grip} */
  grip(at, reach) {
    const handle = nearest(this.handles(), at, reach);
    if (!handle) return {};
    const { role, step } = handle;
    const isBall = role === 0 && step === null;
    /** @type {(to: Place) => void} */
    const drag = (to) => {
      if (isBall) this.ballPut = to;
      else if (step === null) this.sketch.roles[role].at = this.written(to);
      else this.sketch.roles[role].steps[step].to = this.written(to);
      this.drawPitch();
    };
    return {
      drag,
      drop: (to) => isBall || this.change({ move: { role, step, to: onGrid(this.written(to)) } }),
    };
  }

  /** @param {unknown} change */
  change(change) {
    this.file.change({ change });
  }

  /** Where a role stands before a step. */
  placeBefore(/** @type {number} */ role, /** @type {number} */ step) {
    const { at, steps } = this.sketch.roles[role];
    const last = steps.slice(0, step).findLast(({ kind }) => kind === "run")?.to ?? at;
    return last ? this.onPitch(last) : this.ball();
  }

  drawPitch() {
    const { roles } = this.sketch;
    const ways = roles.flatMap(({ steps }, role) =>
      steps.map(({ kind, to, role: receiver }, step) => {
        const from = this.placeBefore(role, step);
        if (to) return line(from, this.onPitch(to), { class: kind });
        if (receiver === undefined) return null;
        const waits = roles[receiver].steps.findIndex((it) => it.kind === "receive");
        return line(from, this.placeBefore(receiver, waits < 0 ? Infinity : waits), {
          class: "kick",
        });
      }),
    );
    const handles = this.handles().map(({ x, y, role, step }) => {
      if (step !== null) return circle({ x, y }, 0.6, { class: "end" });
      const label = svg("text", { x, y: y - 2.4 }, roles[role].name);
      return svg(
        "g",
        { class: "role left", "data-role": roles[role].name },
        circle({ x, y }, 1.25),
        label,
      );
    });
    fill(this.layer, ways, handles, circle(this.ball(), 0.5, { class: "its-ball" }));
  }

  /** @param {number} role */
  describe(role) {
    const { name, at, steps } = this.sketch.roles[role];
    /** @type {(label: string, place: Place | null | undefined, step: number | null) => Child[]} */
    const fields = (label, place, step) =>
      place
        ? placeFields(label, place, (to) => this.change({ move: { role, step, to: onGrid(to) } }))
        : ["", ""];
    /** @type {(label: string, change: unknown) => HTMLButtonElement} */
    const remover = (label, change) =>
      button("×", () => this.change(change), {
        title: `Remove ${label}`,
        "aria-label": `Remove ${label}`,
      });
    const start = row([
      at ? "waits at" : "has the ball",
      ...fields(name, at, null),
      role > 0 && remover(name, { remove_role: role }),
    ]);
    const rows = steps.map(({ text, to }, step) => {
      const label = `step ${step + 1} of ${name}`;
      return row([
        `${step + 1}. ${text}`,
        ...fields(label, to, step),
        remover(label, { remove_step: { role, step } }),
      ]);
    });
    return section(name, html("table", {}, start, rows), this.stepAdder(role));
  }

  /** @param {number} role */
  stepAdder(role) {
    const { roles } = this.sketch;
    const place = onGrid(plus(this.written(this.placeBefore(role, Infinity)), NEW_STEP));
    const others = roles.filter((_, other) => other !== role);
    /** @type {Map<string, unknown>} */
    const steps = new Map(
      Object.entries({
        "go to": { go_to: place },
        "kick to": { kick_to: place },
        wait: { wait: NEW_WAIT },
      }),
    );
    for (const named of ["receive", "shoot"]) steps.set(named, { named });
    for (const { name } of others) steps.set(`pass to ${name}`, { pass_to: name });
    const options = [...steps.keys()].map((text) => /** @type {Pair<string>} */ ([text, text]));
    return choice(`Add a step for ${roles[role].name}`, [["", "Add a step…"], ...options], (text) =>
      this.change({ add_step: { role, step: steps.get(text) } }),
    );
  }
}
