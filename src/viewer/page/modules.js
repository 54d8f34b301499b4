// What each of a team's modules did over the match: in a table, on the pitch and on the timeline.

import { coalesced, faultOf, get } from "./api.js";
import { button, figure, fill, hint, html, row, section, set, svg, table } from "./dom.js";
import { circle } from "./pitch.js";
import { badge, shirtOf, sideOf } from "./shirts.js";

const PLAYERS_NAMED = 2;
/** Of more runs than this, an even sample is drawn on the pitch. */
const MOST_DOTS = 1500;
const FOLLOWED =
  "Of a module's runs: how often we had touched the ball last 30 cycles later, and how often a " +
  "goal for us, or against us, came within 100. Choose a module to see where and when it ran.";

export class ModulesView {
  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.layer = svg("g", { class: "runs" });
    this.element = html("div", { class: "modules" });
    /** @type {Shirt | undefined} a player of the side that shows */
    this.player = undefined;
    /** @type {string | null} */
    this.chosen = null;
    /** @type {import("./tabs.js").Tab} */
    this.tab = {
      id: "modules",
      title: "Modules",
      element: this.element,
      open: coalesced(() => this.open()),
    };
  }

  async open() {
    const { minds } = this.view.start;
    const player = minds.find((it) => it[0] === this.view.player?.[0]) ?? minds[0];
    if (player === this.player) return;
    this.player = player;
    this.choose(null);
    fill(this.element, hint("Replaying the match…"));
    try {
      this.draw(sideOf(player), await get("usage", { player }));
    } catch (error) {
      fill(this.element, hint(faultOf(error).message));
    }
  }

  /** @type {(side: Side, usage: [ModuleUse, string][]) => void} */
  draw(side, usage) {
    const ran = usage
      .filter(([module]) => module.steps > 0)
      .map(([module]) => this.line(side, module));
    const idle = usage
      .filter(([module]) => module.steps === 0)
      .map(([{ name }, excuse]) =>
        html("p", { class: "notice doubtful" }, html("b", {}, name), `: ${excuse}`),
      );
    const heads = ["Module", "Most for", "Steps", "Runs", "Ours", "For", "Against"];
    const team = this.view.footage.data.teams[side === "left" ? 0 : 1];
    fill(
      this.element,
      section("Never ran", idle),
      section(`The modules of ${team}`, hint(FOLLOWED), table(heads, ran)),
    );
  }

  /** @type {(side: Side, module: ModuleUse) => HTMLTableRowElement} */
  line(side, module) {
    const { name, steps, runs, runs_followed: known } = module;
    const players = module.steps_by_player
      .map((count, index) => ({ count, shirt: shirtOf(side, index + 1) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count);
    const link = button(name, () => this.choose(name === this.chosen ? null : name), {
      class: "link",
    });
    const followed = [module.then_ball_ours, module.then_goal_for, module.then_goal_against];
    const shares = followed.map((count) => (known ? `${figure((100 * count) / known, 0)}%` : "–"));
    const most = players.slice(0, PLAYERS_NAMED).map(({ shirt }) => badge(shirt));
    return row([link, most, String(steps), String(runs), ...shares]);
  }

  /** @param {string | null} module */
  async choose(module) {
    const { player, view } = this;
    this.chosen = module;
    for (const it of this.element.querySelectorAll("button")) {
      set(it, { "aria-pressed": String(it.textContent === module) });
    }
    /** @type {ModuleRun[]} */
    let runs = [];
    try {
      if (module !== null && player) runs = await get("runs", { player, module });
    } catch (error) {
      this.element.prepend(html("p", { class: "notice bad" }, faultOf(error).message));
    }
    if (module !== this.chosen) return;
    const side = sideOf(player ?? "l");
    const [sign, period] = [side === "left" ? 1 : -1, Math.ceil(runs.length / MOST_DOTS)];
    const drawn = runs.filter((_, index) => index % period === 0);
    const dots = drawn.map(({ place: [x, y] }) => circle({ x: x * sign, y: y * sign }, 0.45));
    fill(set(this.layer, { class: `runs ${side}` }), dots);
    view.timeline.showRuns(module, runs);
  }
}
