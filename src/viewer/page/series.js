// The page of `reasm view DIR`: a directory's matches, with links to each and to its goals.

import { figure, fill, hint, html, row, section, svg, table, words } from "./dom.js";
import { shirtOf } from "./shirts.js";

const PLOTTED = ["goals", "expected_goals", "threat", "shots"];
const [WIDTH, HEIGHT, MARGIN] = [420, 120, 24];

/** @typedef {{ number: number, report: MatchReport, ours: number }} Played */

/** @type {(game: Played, name: string) => Pair<number>} */
function pairOf({ report, ours }, name) {
  const pair = /** @type {Pair<number | null> | undefined} */ (
    report[name === "goals" ? "score" : name]
  );
  return [pair?.[ours] ?? 0, pair?.[1 - ours] ?? 0];
}

/** A bar for each game's difference, and a line for the mean so far. */
function plot(/** @type {Played[]} */ games, /** @type {string} */ name) {
  const values = games.map((game) => pairOf(game, name)).map(([ours, theirs]) => ours - theirs);
  const widest = Math.ceil(values.reduce((most, value) => Math.max(most, Math.abs(value)), 1));
  const step = (WIDTH - MARGIN) / games.length;
  /** @type {(value: number) => number} */
  const level = (value) => (HEIGHT / 2) * (1 - (0.9 * value) / widest);
  const bars = values.map((value, index) => {
    const { number } = games[index];
    const [y, height] = [Math.min(level(value), level(0)), Math.abs(level(value) - level(0)) || 1];
    const box = { x: MARGIN + (index + 0.1) * step, y, width: 0.8 * step, height };
    const bar = svg("rect", { ...box, class: value < 0 && "behind" });
    return svg(
      "a",
      { href: `?game=${number}` },
      svg("title", {}, `Game ${number}: ${figure(value)}`),
      bar,
    );
  });
  let sum = 0;
  const points = values.map((value, index) => {
    sum += value;
    return `${MARGIN + (index + 0.5) * step},${level(sum / (index + 1))}`;
  });
  const labels = [widest, 0, -widest].map((it) =>
    svg("text", { x: MARGIN - 5, y: level(it) }, figure(it, 0)),
  );
  const attributes = {
    class: "plot",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "group",
    "aria-label": words(name),
  };
  const drawing = svg(
    "svg",
    attributes,
    bars,
    svg("polyline", { points: points.join(" ") }),
    labels,
  );
  return section(`Difference in ${words(name)}: ${figure(sum / games.length)} a game`, drawing);
}

/** @type {(game: Played, file: string) => HTMLTableRowElement} */
function line(game, file) {
  const { number, report, ours } = game;
  const goals = report.events.goals.map(({ cycle, side, scorer }) => {
    const link = new URLSearchParams({ cycle: String(Math.max(cycle - 30, 0)) });
    if (scorer !== null) link.set("player", shirtOf(side, scorer));
    const isOurs = (side === "left" ? 0 : 1) === ours;
    const attributes = {
      href: `?game=${number}#${link}`,
      class: isOurs ? "goal" : "goal against",
      title: `A goal for ${report.teams[isOurs ? ours : 1 - ours]}`,
    };
    return html("a", attributes, String(cycle));
  });
  const teams = `${report.teams[ours]} – ${report.teams[1 - ours]}`;
  return row([
    html("a", { href: `?game=${number}` }, file),
    teams,
    pairOf(game, "goals").join("–"),
    goals,
  ]);
}

/** @param {SeriesStart} start */
export function openSeries({ title, games }) {
  const first = games.find(({ report }) => report)?.report?.teams[0];
  /** @type {Played[]} */
  const played = [];
  const rows = games.map(({ file, report, fault }, index) => {
    if (!report) return row([file, "", "", html("span", { class: "against" }, fault)]);
    played.push({
      number: index + 1,
      report,
      ours: Math.max(report.teams.indexOf(first ?? ""), 0),
    });
    return line(played[played.length - 1], file);
  });
  const signs = played
    .map((game) => pairOf(game, "goals"))
    .map(([ours, theirs]) => Math.sign(ours - theirs));
  const [won, drawn, lost] = [1, 0, -1].map((sign) => signs.filter((it) => it === sign).length);
  const standing = html(
    "span",
    { class: "sentence" },
    first && `${first} won ${won}, drew ${drawn} and lost ${lost}`,
  );
  const plots = played.length > 0 ? PLOTTED.map((name) => plot(played, name)) : [];
  fill(
    document.body,
    html("header", {}, html("h1", {}, title), standing),
    html("main", { class: "series" }, table(["Game", "Teams", "Score", "Goals, by cycle"], rows)),
    html(
      "aside",
      {},
      html("div", {}, hint("A bar is a game, and the line the mean so far."), plots),
    ),
  );
  document.title = title;
}
