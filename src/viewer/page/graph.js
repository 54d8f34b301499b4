// The network as a graph: goals on the left, modules in a column, and their links on the right.

import { figure, hint, html, section, svg } from "./dom.js";

const WIDTH = 440;
const GOAL = { x: 0, width: 108, height: 32 };
const MODULE = { x: 196, width: 176, height: 18 };
const ROW = 21;
/** A larger network shows its most active modules only. */
const MOST_MODULES = 80;
const LONGEST_NAME = 17;

/** @type {(name: string) => string} */
const shortened = (name) =>
  name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;

/**
 * @param {typeof GOAL} box
 * @param {number} y of its middle
 * @param {{ name: string, value: string, share: number, kind: string, title: string }} content
 */
function node({ x, width, height }, y, { name, value, share, kind, title }) {
  const rect = { y: -height / 2, height, rx: 4 };
  const isTall = height > ROW;
  return svg(
    "g",
    { class: `node ${kind}`, transform: `translate(${x} ${y})`, "data-name": name },
    svg("title", {}, title),
    svg("rect", { ...rect, class: "box", width }),
    svg("rect", { ...rect, class: "level", width: width * Math.max(share, 0) }),
    svg("text", { x: 6, y: isTall ? -6 : 0 }, shortened(name)),
    svg("text", { x: width - 5, y: isTall ? 8 : 0, class: "value" }, value),
  );
}

/** @type {(from: number, to: number) => string} */
function fromGoal(from, to) {
  const middle = (GOAL.width + MODULE.x) / 2;
  return `M${GOAL.width} ${from}C${middle} ${from} ${middle} ${to} ${MODULE.x} ${to}`;
}

/** @type {(from: number, to: number, height: number) => string} */
function fromModule(from, to, height) {
  const edge = MODULE.x + MODULE.width;
  const bulge = edge + 20 + (Math.abs(to - from) / height) * (WIDTH - edge);
  return `M${edge} ${from}C${bulge} ${from} ${bulge} ${to} ${edge + 5} ${to}m0 -2l-4 2l4 2z`;
}

export class Graph {
  constructor() {
    /** @type {string | null} the goal or module whose links alone are shown */
    this.focus = null;
  }

  /** @type {(mind: Explanation, redraw: () => void) => Child[]} */
  draw(mind, redraw) {
    if (mind.modules.length === 0) {
      return [hint("No network made this decision. “Why” tells what did.")];
    }
    const strengths = mind.modules.map((it) => Math.abs(it.activation)).sort((a, b) => b - a);
    const modules = mind.modules
      .filter((it) => it.chosen || Math.abs(it.activation) >= (strengths[MOST_MODULES - 1] ?? 0))
      .filter((it, index) => it.chosen || index < MOST_MODULES);
    const height = Math.max(modules.length * ROW, mind.goals.length * (GOAL.height + 4));
    /** @type {(items: { name: string }[]) => Map<string, number>} */
    const spread = (items) =>
      new Map(items.map(({ name }, index) => [name, ((index + 0.5) * height) / items.length]));
    const [goalY, moduleY] = [spread(mind.goals), spread(modules)];

    const strongest = mind.links.reduce((most, it) => Math.max(most, Math.abs(it.activation)), 0);
    const links = mind.links.map(({ goal, from, to, proposition, activation }) => {
      const [start, end] = [from === null ? goalY.get(goal) : moduleY.get(from), moduleY.get(to)];
      if (start === undefined || end === undefined) return null;
      const aside = this.focus !== null && ![goal, from, to].includes(this.focus);
      const attributes = {
        class: `link ${activation < 0 ? "inhibits" : "excites"}`,
        d: from === null ? fromGoal(start, end) : fromModule(start, end, height),
        "stroke-width": 0.5 + (5 * Math.abs(activation)) / strongest,
        opacity: aside ? 0.06 : to === mind.winner || this.focus ? 0.95 : 0.45,
      };
      const title = `${from ?? goal} → ${to}, for ${goal}, by ${proposition}: ${figure(activation, 3)}`;
      return svg("path", attributes, svg("title", {}, title));
    });
    const goals = mind.goals.map(({ name, importance, relevance, weight }) =>
      node(GOAL, goalY.get(name) ?? 0, {
        name,
        value: figure(weight ?? importance),
        share: weight ?? importance,
        kind: "goal",
        title: `${name}: importance ${figure(importance)}, relevance ${figure(relevance)}`,
      }),
    );
    const boxes = modules.map(({ name, activation, executability, chosen }) =>
      node(MODULE, moduleY.get(name) ?? 0, {
        name,
        value: figure(activation, 3),
        share: activation / (strengths[0] || 1),
        kind: chosen ? "chosen" : executability > 0 ? "runnable" : "barred",
        title: `${name}: activation ${figure(activation, 3)}, executability ${figure(executability)}`,
      }),
    );
    for (const element of [...goals, ...boxes]) {
      const name = element.dataset.name ?? null;
      element.classList.toggle("focus", name === this.focus);
      element.addEventListener("pointerdown", () => {
        this.focus = name === this.focus ? null : name;
        redraw();
      });
    }
    const attributes = { class: "graph", viewBox: `-2 -2 ${WIDTH + 4} ${height + 4}`, role: "img" };
    const picture = svg("svg", { ...attributes, "aria-label": "Network" }, links, goals, boxes);
    return [
      picture,
      legend(mind, modules.length),
      section("What reaches the winner", inflow(mind)),
    ];
  }
}

/** @type {(mind: Explanation, shown: number) => Child} */
function legend({ modules }, shown) {
  return hint(
    html("i", { class: "swatch excites" }),
    "activates ",
    html("i", { class: "swatch inhibits" }),
    "inhibits. Faint modules cannot run. Click a box to see its links alone.",
    shown < modules.length && ` These are the ${shown} most active of ${modules.length} modules.`,
  );
}

/** @param {Explanation} mind */
function inflow({ links, winner }) {
  return links
    .filter((link) => link.to === winner)
    .map(({ goal, from, proposition, activation }) =>
      html(
        "p",
        { class: "inflow" },
        html("b", {}, figure(activation, 3)),
        from === null ? ` from ${goal}, by ` : ` from ${goal} through ${from}, by `,
        html("code", {}, proposition),
      ),
    );
}
