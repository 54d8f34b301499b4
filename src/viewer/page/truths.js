// Every τ value and every feature of a decision.

import { figure, html, meter, row, section, table } from "./dom.js";

/**
 * @param {Explanation} mind
 * @param {string} filter
 */
export function truths({ propositions, features }, filter) {
  /** @type {(...texts: (string | null)[]) => boolean} */
  const matches = (...texts) =>
    texts.some((text) => text?.toLowerCase().includes(filter.trim().toLowerCase()));
  const taus = propositions
    .filter(({ name, feature, formula }) => matches(name, feature, formula))
    .map(({ name, truth, feature, formula }) => {
      const source = feature ? `${feature} = ${figure(features[feature])}` : formula;
      const label = [name, source && html("small", {}, source)];
      return row([label, meter(truth), figure(truth)], { class: truth === 0 && "faint" });
    });
  const values = Object.entries(features)
    .filter(([name]) => matches(name))
    .map(([name, value]) => row([name, figure(value, 3)], { class: value === null && "faint" }));
  return [
    section("Propositions", taus.length > 0 && table(["Name", "", "τ"], taus)),
    section("Features, in the team's own frame", values.length > 0 && table(["Name", ""], values)),
  ];
}
