// The whole match on the pitch: heat maps and pass networks, over the time in which the ball is in play.

import { clamp, svg } from "./dom.js";
import { circle, HALF_LENGTH, HALF_WIDTH, line } from "./pitch.js";
import { numberOf, sideOf } from "./shirts.js";

const [COLUMNS, ROWS] = [52, 34];
/** The share of the visited cells that is drawn at full heat, so that a goalie does not outshine all. */
const HOTTEST = 0.02;

/**
 * @param {import("./footage.js").Footage} footage
 * @param {(frame: import("./footage.js").Frame) => Place[]} placesIn
 */
export function heatMap(footage, placesIn) {
  const counts = new Uint32Array(COLUMNS * ROWS);
  const [width, height] = [(2 * HALF_LENGTH) / COLUMNS, (2 * HALF_WIDTH) / ROWS];
  for (const frame of footage.inPlay()) {
    for (const { x, y } of placesIn(frame)) {
      const column = clamp(Math.floor((x + HALF_LENGTH) / width), 0, COLUMNS - 1);
      counts[clamp(Math.floor((y + HALF_WIDTH) / height), 0, ROWS - 1) * COLUMNS + column] += 1;
    }
  }
  const visited = counts.filter((count) => count > 0).sort();
  const full = visited[Math.floor(visited.length * (1 - HOTTEST))];
  const cells = [...counts].map((count, cell) => {
    const heat = Math.min(count / full, 1);
    const x = (cell % COLUMNS) * width - HALF_LENGTH;
    const y = Math.floor(cell / COLUMNS) * height - HALF_WIDTH;
    const fill = `hsl(${60 - 60 * heat} 100% 58% / ${0.95 * Math.sqrt(heat)})`;
    return count > 0 && svg("rect", { x, y, width, height, fill });
  });
  const blur = svg("filter", { id: "blur" }, svg("feGaussianBlur", { stdDeviation: 1.2 }));
  return svg("g", { class: "heat" }, blur, svg("g", { filter: "url(#blur)" }, cells));
}

/**
 * Each player at its mean place, joined by the passes that were completed.
 * @param {import("./footage.js").Footage} footage
 * @param {Side} side
 */
export function passNetwork(footage, side) {
  /** @type {Map<Shirt, Place & { frames: number }>} */
  const means = new Map();
  for (const { players } of footage.inPlay()) {
    for (const { shirt, x, y } of players.filter((it) => sideOf(it.shirt) === side)) {
      const mean = means.get(shirt) ?? { x: 0, y: 0, frames: 0 };
      mean.frames += 1;
      mean.x += (x - mean.x) / mean.frames;
      mean.y += (y - mean.y) / mean.frames;
      means.set(shirt, mean);
    }
  }
  /** @type {(from: Shirt, to: Shirt) => number} */
  const count = (from, to) => footage.data.passes.filter(([a, b]) => a === from && b === to).length;
  const pairs = [...means].flatMap(([a, from], index) =>
    [...means].slice(0, index).map(([b, to]) => {
      const [there, back] = [count(a, b), count(b, a)];
      const [first, second] = [a, b].map(numberOf);
      const text = `${first} to ${second}: ${there}, ${second} to ${first}: ${back}`;
      return { from, to, passes: there + back, text };
    }),
  );
  const most = Math.max(...pairs.map((pair) => pair.passes));
  const links = pairs
    .filter((pair) => pair.passes > 0)
    .map(({ from, to, passes, text }) => {
      const share = passes / most;
      const look = { "stroke-width": 0.15 + 1.3 * share, opacity: 0.35 + 0.6 * share };
      const element = line(from, to, { ...look, "data-passes": passes });
      element.append(svg("title", {}, text));
      return element;
    });
  const nodes = [...means].flatMap(([shirt, at]) => [
    circle(at, 1.8),
    svg("text", { x: at.x, y: at.y }, numberOf(shirt)),
  ]);
  return svg("g", { class: `passes ${side}` }, links, nodes);
}
