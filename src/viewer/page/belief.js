// What a player believed and weighed, drawn over the truth.

import { figure, svg } from "./dom.js";
import { circle, HALF_WIDTH, line, polar } from "./pitch.js";
import { numberOf, sideOf } from "./shirts.js";

/** A belief of this age, in cycles, is drawn faintest. */
const STALE = 20;
/** The ball's velocity is drawn as its way in so many cycles. */
const BALL_CYCLES = 3;
/** Of the other kinds of kick, which crowd round the ball, only the best is drawn. */
const DOTTED = ["pass", "shot"];

/**
 * @param {Place} believed
 * @param {Place | null | undefined} truth
 * @param {number} age
 * @param {Shirt} shirt
 */
function ghost(believed, truth, age, shirt) {
  const label = svg("text", { x: believed.x, y: believed.y }, numberOf(shirt));
  return svg(
    "g",
    { class: `ghost ${sideOf(shirt)}`, opacity: 1 - 0.65 * Math.min(age / STALE, 1) },
    svg("title", {}, `Believed place of ${shirt}, ${age} cycles old`),
    truth && line(believed, truth),
    circle(believed, 1.55),
    label,
  );
}

/**
 * @param {Explanation} mind
 * @param {import("./footage.js").Frame} frame
 */
export function drawBelief({ belief, player }, frame) {
  /** @type {(shirt: Shirt) => Place | undefined} */
  const truthOf = (shirt) => frame.players.find((it) => it.shirt === shirt);
  const { self, ball, home, offside_x: x } = belief;
  const others = belief.players.map((it) => ghost(it, truthOf(it.player), it.age, it.player));
  const ahead = { x: ball.x + ball.vx * BALL_CYCLES, y: ball.y + ball.vy * BALL_CYCLES };
  return [
    line({ x, y: -HALF_WIDTH }, { x, y: HALF_WIDTH }, { class: "offside" }),
    svg("path", { class: "home", d: `M${home.x - 0.8} ${home.y}h1.6m-.8 -.8v1.6` }),
    ...others,
    ghost(self, truthOf(player), 0, player),
    svg("g", { class: "ghost of-ball" }, line(ball, ahead), circle(ball, 0.9)),
  ];
}

/** @param {Explanation} mind */
export function drawKicks({ kicks, belief, goal_tree, placing }) {
  const shown = kicks.filter((kick) => kick.best || DOTTED.includes(kick.kind));
  const spots = shown.map((kick) => {
    const spot = circle(kick, 0.22 + 0.4 * kick.success, { class: `kick ${kick.kind}` });
    if (kick.worth === null) spot.classList.add("hopeless");
    else spot.append(svg("title", {}, `${kick.kind}: success ${figure(kick.success)}`));
    return spot;
  });
  const played = goal_tree[0]?.name.replace("shoot", "shot");
  const best = kicks.filter((kick) => kick.best);
  const lines = best.map(({ kind, x, y }) =>
    line(belief.ball, { x, y }, { class: `kick ${kind} ${kind === played ? "played" : ""}` }),
  );
  const shift = placing ? [line(placing.wanted, placing.place, { class: "shift" })] : [];
  const chains = kicks.flatMap((kick) => drawChain(kick, belief.ball, kick.kind === played));
  return [...spots, ...lines, ...chains, ...shift];
}

/**
 * The kicks that the search expects after one. A rival of the played chain is drawn faintly.
 * @param {Explanation["kicks"][number]} kick
 * @param {Place} ball
 * @param {boolean} isOfPlayedKind
 */
function drawChain(kick, ball, isOfPlayedKind) {
  if (!kick.then.length) return [];
  const places = [ball, kick, ...kick.then];
  const points = places.map(({ x, y }) => `${x},${y}`).join(" ");
  const steps = [kick, ...kick.then].map((it) => `${it.kind} (${figure(it.success)})`);
  const look = kick.best && isOfPlayedKind ? "chain played" : "chain";
  return [svg("polyline", { class: look, points }, svg("title", {}, steps.join(", then ")))];
}

/**
 * The steering maps as outlines round the origin, on one scale.
 * @param {Steering} steering
 * @param {number} radius
 */
export function drawSteering({ directions, interest, danger, heading }, radius) {
  const most = Math.max(...interest, ...danger, Number.EPSILON);
  const outlines = Object.entries({ interest, danger }).map(([name, values]) => {
    const corners = values.map((value, slot) =>
      polar((radius * Math.max(value, 0)) / most, directions[slot]),
    );
    const points = corners.map(({ x, y }) => `${x},${y}`).join(" ");
    return svg("polygon", { class: `map ${name}`, points }, svg("title", {}, name));
  });
  const origin = { x: 0, y: 0 };
  const way = heading !== null && line(origin, polar(radius, heading), { class: "heading" });
  return [circle(origin, radius, { class: "rim" }), ...outlines, way];
}
