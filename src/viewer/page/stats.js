// The figures of `reasm stats`, and the choice of a map for the pitch.

import { button, figure, fill, hint, html, row, section, set, svg, table, words } from "./dom.js";
import { heatMap, passNetwork } from "./maps.js";
import { sideOf } from "./shirts.js";

const SHARES = ["possession", "territory", "pass_completion", "tired"];
const FRACTIONS = ["expected_goals", "threat", "standing_offside"];
const NOT_FIGURES = ["teams", "score", "penalties", "players"];

/** @type {(name: string, value: number | null) => string} */
function written(name, value) {
  if (value !== null && SHARES.includes(name)) return `${figure(100 * value, 0)}%`;
  return figure(value, name.endsWith("_m") || FRACTIONS.includes(name) ? 1 : 0);
}

/** @type {(report: MatchReport, teams: Pair<string>) => HTMLElement} */
function figures(report, teams) {
  const rows = Object.entries(report)
    .filter(([name, value]) => Array.isArray(value) && !NOT_FIGURES.includes(name))
    .map(([name, value]) => {
      const [left, right] = /** @type {Pair<number | null>} */ (value);
      const sum = (left ?? 0) + (right ?? 0);
      const bar = sum > 0 && html("span", { class: "split", "--share": (left ?? 0) / sum });
      return row([written(name, left), [words(name), bar], written(name, right)]);
    });
  return html("div", { class: "figures" }, table([teams[0], "", teams[1]], rows));
}

export class StatsView {
  /** @param {import("./footage.js").Footage} footage */
  constructor(footage) {
    this.footage = footage;
    this.layer = svg("g", { class: "maps" });
    /** @type {string | null} */
    this.shown = null;
    /** @type {Shirt | null} */
    this.player = null;
    const { teams, report } = footage.data;
    this.buttons = [
      ["heat-ball", "Ball"],
      ["heat-left", teams[0]],
      ["heat-right", teams[1]],
      ["heat-player", "Chosen player"],
      ["passes-left", teams[0]],
      ["passes-right", teams[1]],
    ].map(([id, label]) =>
      button(label, () => this.showMap(id === this.shown ? null : id), { "data-map": id }),
    );
    const content = report && [
      section("Heat map", html("div", { class: "group" }, this.buttons.slice(0, -2))),
      section("Pass network", html("div", { class: "group" }, this.buttons.slice(-2))),
      section("Figures", figures(report, teams)),
    ];
    const element = html("div", {}, content ?? hint("Statistics need the match's game log."));
    /** @type {import("./tabs.js").Tab} */
    this.tab = { id: "stats", title: "Stats", element };
  }

  /** @param {string | null} id */
  showMap(id) {
    this.shown = id;
    for (const it of this.buttons) set(it, { "aria-pressed": String(it.dataset.map === id) });
    const [kind, of] = id?.split("-") ?? [];
    /** @type {(shirt: Shirt) => boolean} */
    const counts = (shirt) => (of === "player" ? shirt === this.player : sideOf(shirt) === of);
    /** @type {(frame: import("./footage.js").Frame) => Place[]} */
    const places = ({ ball, players }) =>
      of === "ball" && ball ? [ball] : players.filter(({ shirt }) => counts(shirt));
    fill(
      set(this.layer, { "data-kind": kind }),
      kind === "heat" && heatMap(this.footage, places),
      kind === "passes" && passNetwork(this.footage, of === "left" ? "left" : "right"),
    );
  }

  /** @param {Shirt | null} player */
  follow(player) {
    this.player = player;
    if (this.shown === "heat-player") this.showMap(this.shown);
  }
}
