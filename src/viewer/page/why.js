// Why a player did what it did: the choice, the plan, and what it weighed.

import { drawSteering } from "./belief.js";
import { figure, hint, html, meter, row, section, svg, table, words } from "./dom.js";
import { badge } from "./shirts.js";

/** Of each kind of kick but the pass, only the best is listed. */
const LISTED_APART = "pass";

/** @param {Explanation} mind */
function verdict({ player, sentence, commands, recorded }) {
  const differs = recorded !== null && recorded !== commands;
  return html(
    "div",
    { class: "verdict" },
    html("p", { class: "sentence" }, badge(player), sentence),
    html("code", {}, commands),
    differs && html("p", { class: "differs" }, "In the match: ", html("code", {}, recorded)),
  );
}

/** @param {Explanation} mind */
function ranking(mind) {
  const runnable = mind.modules.filter((module) => module.executability > 0);
  const options = [
    ...runnable.map((module) => ({ ...module, score: module.utility })),
    ...mind.evaluators.map((evaluator) => ({ ...evaluator, score: evaluator.desirability })),
  ];
  /** @type {(option: { uses: string[] }) => number} */
  const hasBody = (option) => Number(option.uses.includes("body"));
  options.sort((a, b) => hasBody(b) - hasBody(a) || b.score - a.score);
  const scores = options.map((option) => option.score * hasBody(option));
  const most = Math.max(mind.threshold ?? 0, ...scores) * 1.05 || 1;
  const rows = options.map((option) => {
    const mark = mind.threshold !== null && { "--mark": mind.threshold / most, "data-mark": true };
    const note = option.name === mind.runner_up ? "runner-up" : !hasBody(option) && option.uses[0];
    const name = [option.name, note && html("small", {}, note)];
    const cells = [
      name,
      hasBody(option) > 0 && meter(option.score / most, { ...mark }),
      figure(option.score, 3),
    ];
    return row(cells, { class: option.chosen && (hasBody(option) ? "winner" : "beside") });
  });
  const heads =
    mind.threshold === null
      ? ["Evaluator", "", "Desirability"]
      : ["Module", `│ threshold ${figure(mind.threshold, 3)}`, "Utility"];
  return rows.length > 0 && html("div", { class: "ranking" }, table(heads, rows));
}

/** @param {Explanation} mind */
function plans({ goal_tree, idle }) {
  const lines = [
    ...goal_tree.map((goal) => ({ ...goal, status: goal.suspended ? "suspended" : goal.status })),
    ...Object.entries(idle).map(([resource, name]) => ({
      resource,
      name,
      depth: 0,
      status: "idle",
    })),
  ];
  const rows = [...Map.groupBy(lines, (line) => line.resource)].map(([resource, items]) => {
    const tree = items.map(({ name, depth, status }) =>
      html("li", { "--depth": depth }, name, html("small", { class: status }, status)),
    );
    return row([resource, html("ul", {}, tree)]);
  });
  return rows.length > 0 && html("table", { class: "plans" }, rows);
}

/** @param {Explanation} mind */
function kicks({ kicks }) {
  /** @type {(kick: WeighedKick) => number} */
  const rank = (kick) => kick.worth ?? kick.success - 2;
  /** @type {Map<string, { kick: WeighedKick, tried: number }>} */
  const groups = new Map();
  for (const kick of kicks.toSorted((a, b) => rank(b) - rank(a))) {
    const name = kick.kind === LISTED_APART ? `${kick.kind} to ${kick.receiver}` : kick.kind;
    const group = groups.get(name) ?? { kick, tried: 0 };
    groups.set(name, { ...group, tried: group.tried + 1 });
  }
  const rows = [...groups].map(([name, { kick, tried }]) => {
    const label = [html("i", { class: `swatch ${kick.kind}` }), name];
    const figures = [kick.gain, kick.risk].map((value) => figure(value, 3));
    const cells = [label, String(tried), figure(kick.success), ...figures];
    return row(cells, { class: kick.worth === null && "faint" });
  });
  return rows.length > 0 && table(["Best", "Of", "Success", "Gain", "Risk"], rows);
}

/** @param {Explanation} mind */
function steering({ steering }) {
  if (!steering) return null;
  const keys = ["interest", "danger"].map((name) =>
    html("li", {}, html("i", { class: `swatch ${name}` }), name),
  );
  const attributes = { viewBox: "-11 -11 22 22", role: "img", "aria-label": "Steering maps" };
  const rose = svg("svg", attributes, drawSteering(steering, 10));
  const way = hint(`For ${words(steering.job)}: heading ${figure(steering.heading, 0)}°`);
  return html("div", { class: "steering" }, rose, html("div", {}, html("ul", {}, keys), way));
}

/** @param {Explanation} mind */
function whyNot({ why_not }) {
  const rows = why_not.map(({ name, lacks, reasons }) => {
    const items = reasons.map((reason, index) =>
      html(
        "li",
        {},
        lacks[index] && meter(lacks[index].miss, { title: "The size of the miss" }),
        reason,
      ),
    );
    return row([name, html("ul", {}, items)]);
  });
  return (
    rows.length > 0 &&
    html("div", { class: "barred" }, table(["The nearest first", "Lacks, the most first"], rows))
  );
}

/** @param {Explanation} mind */
function talk({ said, heard }) {
  return [
    said && html("p", { class: "said" }, html("b", {}, "Said: "), said),
    heard && html("p", { class: "heard" }, html("b", {}, `Heard from ${heard[0]}: `), heard[1]),
  ];
}

/** @param {Explanation} mind */
export function why(mind) {
  return [
    verdict(mind),
    section("The choice", ranking(mind)),
    section("Goal tree", plans(mind)),
    section(
      "Errors of scripts so far",
      mind.script_errors.map((error) => html("p", { class: "notice bad" }, error)),
    ),
    section("Kicks weighed", kicks(mind)),
    section("Steering", steering(mind)),
    section("Talk", talk(mind)),
    section("Why not…", whyNot(mind)),
  ];
}
