// Editing a team's files in the page, and seeing which decisions of the match would change.

import { coalesced, faultOf, get, post } from "./api.js";
import { CodeBox } from "./code_box.js";
import { button, choice, fill, hint, html, row, section, table } from "./dom.js";
import { describeFutures } from "./play_on.js";
import { badge, sideOf } from "./shirts.js";

const MOST_LISTED = 200;

/** @type {(run: ChangedRun) => string} */
const swapOf = ({ from, to }) => `${from ?? "nothing"} → ${to ?? "nothing"}`;

/** @type {(runs: ChangedRun[]) => number} */
const stepsIn = (runs) => runs.reduce((sum, run) => sum + run.steps, 0);

/** @type {(changes: Changes, go: (run: ChangedRun) => void) => Child[]} */
function describe({ decisions, other_commands, runs }, go) {
  const list = html("div");
  /** @type {(shown: ChangedRun[]) => void} */
  const showRuns = (shown) => {
    const rows = shown.slice(0, MOST_LISTED).map((run) => {
      const link = button([badge(run.player), String(run.cycle)], () => go(run), { class: "link" });
      return row([link, swapOf(run), String(run.steps)]);
    });
    const more = shown.length > MOST_LISTED && hint(`The first ${MOST_LISTED} of ${shown.length}.`);
    fill(list, rows.length > 0 && section("Where", table(["From cycle", "", "Steps"], rows), more));
  };
  const swaps = [...Map.groupBy(runs, swapOf)].sort(([, a], [, b]) => stepsIn(b) - stepsIn(a));
  const rows = swaps.map(([swap, own]) =>
    row([button(swap, () => showRuns(own), { class: "link" }), String(stepsIn(own))]),
  );
  showRuns(runs);
  const total = `Of ${decisions} decisions, ${stepsIn(runs)} would have another winner`;
  return [
    html("p", { class: "sentence" }, `${total} and ${other_commands} would send other commands.`),
    hint("Each is decided on what the player knew in the real match. Play on shows what follows."),
    rows.length > 0 && table(["Change", "Steps"], rows),
    list,
  ];
}

/** The edits to one side's team. */
class Draft {
  /**
   * @param {Shirt} player
   * @param {Record<string, string>} files
   * @param {Listener} listener
   */
  constructor(player, files, listener) {
    this.edit = { player, files: { ...files } };
    this.listener = listener;
    this.file = "evaluators" in files ? "evaluators" : "network";
    this.check = coalesced(() => this.findFaults());
    this.box = new CodeBox((text) => {
      this.edit.files[this.file] = text;
      this.check();
    });
    this.box.area.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.run.click();
    });
    const names = Object.keys(files).map((name) => /** @type {Pair<string>} */ ([name, name]));
    const picker = choice("File", names, (name) => this.open(name));
    picker.value = this.file;
    this.run = button("Try it", () => this.tryOut(), { class: "primary", title: "Ctrl+Enter" });
    const revert = button("Revert", () => {
      this.edit.files[this.file] = files[this.file];
      this.open(this.file);
    });
    const download = button("Download", () => this.download());
    this.status = html("div", { role: "status" });
    this.result = html("div", { class: "changed" });
    const tools = html("div", { class: "group" }, picker, this.run, revert, download);
    this.cycles = html("input", { type: "number", class: "short", min: 1, value: 150 });
    this.seeds = html("input", { type: "number", class: "short", min: 2, value: 30 });
    this.onward = button("Play on", () => this.playOn(), { title: "From the cycle that shows" });
    const onward = html(
      "div",
      { class: "group" },
      this.onward,
      html("label", { class: "group" }, "Cycles", this.cycles),
      html("label", { class: "group" }, "Seeds", this.seeds),
    );
    this.element = html(
      "div",
      { class: "draft" },
      tools,
      onward,
      this.box.element,
      this.status,
      this.result,
    );
    this.open(this.file);
  }

  /** @param {string} file */
  open(file) {
    this.file = file;
    this.box.load(this.edit.files[file]);
    this.check();
  }

  async findFaults() {
    try {
      this.showFaults(await post("check", this.edit), "doubtful");
    } catch (error) {
      this.showFaults([faultOf(error)], "bad");
    }
  }

  /** @type {(faults: Fault[], kind: "bad" | "doubtful") => void} */
  showFaults(faults, kind) {
    const own = faults.filter((fault) => fault.file === this.file);
    this.box.mark(own, kind);
    const notices = faults.map(({ file, line, message }) => {
      const place = [file, line].filter(Boolean).join(":");
      const go = () => line && this.box.goTo(line);
      const label = file === this.file ? button(place, go, { class: "link" }) : place;
      return html("p", { class: `notice ${kind}` }, label, ` ${message}`);
    });
    fill(this.status, notices);
  }

  async tryOut() {
    this.run.disabled = true;
    fill(this.result, hint("Replaying the match…"));
    try {
      /** @type {Changes} */
      const changes = await post("try", this.edit);
      fill(this.result, describe(changes, this.listener.go));
      this.listener.tried(sideOf(this.edit.player), changes, () => fill(this.result));
    } catch (error) {
      fill(this.result);
      this.showFaults([faultOf(error)], "bad");
    }
    this.run.disabled = false;
  }

  async playOn() {
    const [cycle, cycles, seeds] = [
      this.listener.cycle(),
      this.cycles.valueAsNumber,
      this.seeds.valueAsNumber,
    ];
    this.onward.disabled = true;
    fill(this.result, hint("Playing on…"));
    try {
      const asked = {
        ...this.edit,
        cycle,
        cycles: Math.max(Math.round(cycles) || 0, 0),
        seeds: Math.max(Math.round(seeds) || 0, 0),
      };
      fill(this.result, describeFutures(cycle, await post("play-on", asked)));
      this.result.scrollIntoView({ block: "nearest" });
    } catch (error) {
      fill(this.result);
      this.showFaults([faultOf(error)], "bad");
    }
    this.onward.disabled = false;
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.edit.files[this.file]]));
    const name = (this.file.includes(".") ? this.file : `${this.file}.toml`).split("/").pop();
    html("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
}

/**
 * @typedef {object} Listener
 * @property {(side: Side, changes: Changes, forget: () => void) => void} tried
 * @property {(run: ChangedRun) => void} go
 * @property {() => number} cycle the one that shows
 */

/**
 * @param {() => Shirt} playerOf gives a player of the team to edit
 * @param {Listener} listener
 * @returns {import("./tabs.js").Tab}
 */
export function whatIfTab(playerOf, listener) {
  const element = html("div");
  /** @type {Map<Side, Draft>} */
  const drafts = new Map();
  const open = coalesced(async () => {
    const player = playerOf();
    try {
      const draft =
        drafts.get(sideOf(player)) ?? new Draft(player, await get("files", { player }), listener);
      drafts.set(sideOf(player), draft);
      if (element.contains(draft.element)) return;
      fill(element, hint(`The ${sideOf(player)} team's files. Nothing is saved.`), draft.element);
    } catch (error) {
      fill(element, hint(faultOf(error).message));
    }
  });
  return { id: "what-if", title: "What if", element, open };
}
