// What an edit leads to: the match played on from a cycle, many times, with the edit and without.

import { figure, hint, html, row, svg, table } from "./dom.js";
import { circle, Pitch, polyline } from "./pitch.js";

const TITLES = ["As it was", "With your edit"];

/** @type {(estimate: Estimate, digits: number) => string} */
function withInterval({ mean, ci95 }, digits) {
  return (
    figure(mean, digits) +
    (ci95 ? ` (${figure(ci95[0], digits)} to ${figure(ci95[1], digits)})` : "")
  );
}

/** @type {(title: string, endings: Ending[]) => HTMLElement} */
function drawn(title, endings) {
  const ways = endings.flatMap(({ goal, way }) => {
    const places = way.map(([x, y]) => ({ x, y }));
    const [end, kind] = [places.at(-1), ["conceded", "open", "scored"][goal + 1]];
    return end ? [polyline(places, { class: kind }), circle(end, 0.9, { class: kind })] : [];
  });
  const { element } = new Pitch(svg("g", { class: "ways" }, ways));
  return html("figure", {}, element, html("figcaption", {}, title));
}

/** @type {(cycle: number, futures: Futures) => Child[]} */
export function describeFutures(cycle, { knows_opponent, outcomes, goals, metres }) {
  /** @type {(name: string, of: (endings: Ending[]) => string) => HTMLTableRowElement} */
  const both = (name, of) => row([name, ...outcomes.map(of)]);
  /** @type {(goal: number) => (endings: Ending[]) => string} */
  const count = (goal) => (endings) => String(endings.filter((it) => it.goal === goal).length);
  const rows = [
    both("Scored", count(1)),
    both("Conceded", count(-1)),
    both("The ball ends, metres up the pitch", (all) =>
      figure(all.reduce((sum, it) => sum + it.ball_x, 0) / all.length, 1),
    ),
  ];
  const gain = `${withInterval(goals, 2)} goals and ${withInterval(metres, 1)} m`;
  return [
    html(
      "p",
      { class: "sentence" },
      `Over ${outcomes[0].length} seeds from cycle ${cycle}, the edit gains ${gain}.`,
    ),
    table(["", ...TITLES], rows),
    html(
      "div",
      { class: "futures" },
      outcomes.map((endings, index) => drawn(TITLES[index], endings)),
    ),
    hint(
      "The lines are the ball's ways: green to a goal for this team, red to one against it. The " +
        "brackets are 95% intervals. The players start from a fresh look round, as the standard type.",
    ),
    !knows_opponent &&
      html(
        "p",
        { class: "notice doubtful" },
        "The other team's files are not known, so the default team stands in.",
      ),
  ];
}
