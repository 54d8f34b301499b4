// The teams, the score and the play mode.

import { fill, html, words } from "./dom.js";

export class Scoreboard {
  /** @param {Pair<string>} teams */
  constructor(teams) {
    this.teams = teams;
    this.score = html("b", { class: "score" });
    this.mode = html("span", { class: "mode" });
    const [left, right] = ["left", "right"].map((side, index) =>
      html("span", { class: `team ${side}` }, teams[index] || side),
    );
    this.element = html("div", { class: "scoreboard" }, left, this.score, right, this.mode);
  }

  /** @param {Scene} scene */
  show({ score, penalties, mode }) {
    fill(this.score, score.join(" : "), penalties && html("small", {}, penalties.join(" : ")));
    fill(this.mode, describeMode(mode, this.teams));
  }
}

/** @type {(mode: string, teams: Pair<string>) => string} */
export function describeMode(mode, teams) {
  const [, name, side] = mode.match(/^(.*)_([lr])$/) ?? [];
  return side ? `${words(name)}, ${teams[side === "l" ? 0 : 1]}` : words(mode);
}
