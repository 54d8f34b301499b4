// What the marks on the pitch and the timeline mean.

import { button, html, row, svg, table } from "./dom.js";
import { circle, line } from "./pitch.js";

const [MIDDLE, LEFT, RIGHT] = [0, -3, 3].map((x) => ({ x, y: 0 }));

/** @type {(layer: string, ...parts: SVGElement[]) => SVGElement} */
const sample = (layer, ...parts) =>
  svg("svg", { class: "pitch", viewBox: "-4 -2 8 4" }, svg("g", { class: layer }, parts));

/** @type {(layer: string, kind: string) => SVGElement} */
const stroke = (layer, kind) => sample(layer, line(LEFT, RIGHT, { class: kind }));

/** @type {(kind: string) => HTMLElement} */
const mark = (kind) =>
  html(
    "div",
    { class: "timeline" },
    html("div", { class: "marks" }, html("i", { class: `mark left ${kind}`, "--at": 0.5 })),
  );

export function legendButton() {
  /** @type {(marks: string) => SVGElement} */
  const player = (marks) => sample(`actor left ${marks}`, circle(MIDDLE, 1.25, { class: "body" }));
  /** @type {[Node, string][]} */
  const entries = [
    [player(""), "A player. Its dot shows where it faces, and its bar its stamina"],
    [player("kicking"), "It kicks"],
    [player("tackling"), "It lies on the ground after a tackle"],
    [stroke("overlays", "trail left"), "Its way in the last 25 steps"],
    [stroke("overlays", "offside-line left"), "The line beyond which that team is offside"],
    [
      sample("mind", svg("g", { class: "ghost right" }, circle(MIDDLE, 1.55))),
      "Where the chosen player believed somebody to be, fainter with age",
    ],
    [stroke("mind", "offside"), "The offside line as it believed it"],
    [
      sample("mind", svg("path", { class: "home", d: "M-.8 0h1.6m-.8 -.8v1.6" })),
      "Its place in the formation",
    ],
    [stroke("mind", "shift"), "How the fitted model moved its place"],
    [
      sample("mind", circle(MIDDLE, 0.6, { class: "kick pass" })),
      "A pass that it weighed, larger if likelier and dark if hopeless",
    ],
    [stroke("mind", "kick pass played"), "Its best pass, solid if it chose to pass"],
    [stroke("mind", "kick shot"), "Its best shot"],
    [stroke("mind", "kick dribble"), "Its best dribble"],
    [stroke("mind", "chain played"), "The kicks that it foresaw after that"],
    [mark("goal"), "A goal"],
    [mark("shot"), "A shot"],
    [mark("foul"), "A foul, or an offside"],
  ];
  const dialog = html("dialog", { class: "legend", "aria-label": "Legend" });
  const rows = entries.map((cells) => row(cells));
  dialog.append(
    table(["", ""], rows),
    button("Close", () => dialog.close()),
  );
  return html(
    "div",
    {},
    button("Legend", () => dialog.showModal()),
    dialog,
  );
}
