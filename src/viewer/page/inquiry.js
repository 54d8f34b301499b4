// Asks for the chosen player's mind, and tells what is to be known about the answers.

import { coalesced, faultOf, get } from "./api.js";
import { button, fill, hint, html } from "./dom.js";
import { MindView } from "./mind.js";
import { sideOf } from "./shirts.js";

/** An answer that takes longer than this is announced. */
const PATIENCE_MS = 300;
const CHOOSE =
  "Choose a player, on the pitch or under it, to see what it believed and why it acted.";
const UNKNOWN =
  "This player's mind is not known. That takes its recording, or a simulated match as " +
  "`reasm match --out` keeps it.";

export class Inquiry {
  /**
   * @param {import("./view.js").View} view
   * @param {ViewStart} start
   */
  constructor(view, { minds, notes }) {
    this.view = view;
    this.known = minds;
    this.mind = new MindView();
    /** @type {Side | null} the side that an edit has been tried on */
    this.triedSide = null;
    this.showsTrial = false;
    this.trialNotice = html("div");
    this.bandNotices = html("div");
    const notices = notes.map((note) => html("p", { class: "notice" }, note));
    const parts = [notices, this.bandNotices, this.trialNotice];
    this.notices = html("div", { class: "notices", role: "status" }, ...parts);
    this.refresh = coalesced(() => this.askMind());
    this.refreshBand = coalesced(() => this.askBand());
  }

  /** @param {Shirt} player */
  isTrial(player) {
    return this.showsTrial && sideOf(player) === this.triedSide;
  }

  async askMind() {
    const { player, footage, playback } = this.view;
    if (!player || !this.known.includes(player)) {
      this.mind.clear(hint(player || this.known.length === 0 ? UNKNOWN : CHOOSE));
      return;
    }
    const { index } = playback;
    const waiting = setTimeout(() => this.mind.clear(hint("Replaying the match…")), PATIENCE_MS);
    try {
      const query = { player, ...footage.clock(index), trial: this.isTrial(player) };
      this.mind.show(await get("mind", query), footage.frame(index));
    } catch (error) {
      this.mind.clear(hint(faultOf(error).message));
    }
    clearTimeout(waiting);
  }

  async askBand() {
    const { player, timeline, footage, playback } = this.view;
    timeline.showBand([]);
    fill(this.bandNotices);
    if (!player || !this.known.includes(player)) return;
    try {
      /** @type {Band} */
      const { winners, diverged, first_divergence: first, trouble } = await get("band", { player });
      timeline.showBand(winners);
      const divergence = first && [
        `This version decides otherwise than the match did for this player, ${diverged} times, from `,
        button(`cycle ${first.cycle}`, () => playback.stopAt(footage.indexOf(first.cycle)), {
          class: "link",
        }),
        ". What shows is this version's reasoning, on what the player knew then.",
      ];
      const texts = [divergence, trouble && `This player's mind ends early: ${trouble}`];
      const notices = texts.map((text) => text && html("p", { class: "notice doubtful" }, text));
      fill(this.bandNotices, notices);
    } catch (error) {
      fill(this.bandNotices, html("p", { class: "notice bad" }, faultOf(error).message));
    }
  }

  /** @type {(side: Side | null, shows: boolean) => void} */
  setTrial(side, shows) {
    [this.triedSide, this.showsTrial] = [side, shows];
    const text = `The ${side} team's minds show ${shows ? "with your edit" : "as in the match"}. `;
    const label = shows ? "Show them as in the match" : "Show them with your edit";
    const swap = button(label, () => this.setTrial(side, !shows), { class: "link" });
    fill(this.trialNotice, html("p", { class: "notice" }, text, swap));
    this.refresh();
  }
}
