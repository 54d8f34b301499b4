// Opens the page that the server was started for.

import { faultOf, get } from "./api.js";
import { fill, html } from "./dom.js";
import { openEditor } from "./editor.js";
import { openPlay } from "./play.js";
import { openPlayEditor } from "./play_editor.js";
import { openSeries } from "./series.js";
import { openView } from "./view.js";

try {
  /** @type {ViewStart | PlayStart | EditStart | SeriesStart} */
  const start = await get("start");
  if (start.page === "view") await openView(start);
  else if (start.page === "play") openPlay(start);
  else if (start.page === "series") openSeries(start);
  else if (start.page === "edit-play") openPlayEditor(start);
  else openEditor(start);
} catch (error) {
  fill(document.body, html("p", { class: "notice bad", role: "alert" }, faultOf(error).message));
  throw error;
}
