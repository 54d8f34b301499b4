// The twenty-two players by name, and the buttons that choose one.

import { button, html, set } from "./dom.js";

export const TEAM_SIZE = 11;

/** In the order of a frame's players. */
export const SHIRTS = ["l", "r"].flatMap((side) =>
  Array.from({ length: TEAM_SIZE }, (_, index) => `${side}${index + 1}`),
);

/** @type {(side: Side, unum: number) => Shirt} */
export const shirtOf = (side, unum) => `${side[0]}${unum}`;

/** @type {(shirt: Shirt) => Side} */
export const sideOf = (shirt) => (shirt.startsWith("l") ? "left" : "right");

/** @type {(shirt: Shirt) => string} */
export const numberOf = (shirt) => shirt.slice(1);

/** @type {(shirt: Shirt) => HTMLElement} */
export const badge = (shirt) => html("span", { class: `badge ${sideOf(shirt)}` }, numberOf(shirt));

/** @type {(shirt: Shirt | null, by: number) => Shirt} */
export const neighbour = (shirt, by) =>
  SHIRTS.at(shirt ? (SHIRTS.indexOf(shirt) + by) % SHIRTS.length : Math.min(by, 0)) ?? "l1";

export class ShirtPicker {
  /**
   * @param {Pair<string>} teams
   * @param {(shirt: Shirt) => void} pick
   */
  constructor(teams, pick) {
    this.buttons = SHIRTS.map((shirt, index) => {
      const name = `${teams[Math.floor(index / TEAM_SIZE)]} ${numberOf(shirt)}`;
      const attributes = { class: sideOf(shirt), "data-shirt": shirt, "aria-label": name };
      return button(numberOf(shirt), () => pick(shirt), attributes);
    });
    const halves = [this.buttons.slice(0, TEAM_SIZE), this.buttons.slice(TEAM_SIZE)];
    const groups = halves.map((buttons) => html("div", {}, buttons));
    this.element = html("div", { class: "shirts", role: "group", "aria-label": "Player" }, groups);
  }

  /** @param {Shirt | null} chosen */
  show(chosen) {
    for (const [index, element] of this.buttons.entries()) {
      set(element, { "aria-pressed": String(SHIRTS[index] === chosen) });
    }
  }
}
