// Opens the page that the server was started for.

import { faultOf, get } from "./api.js";
import { fill, html } from "./dom.js";
import { openEditor } from "./editor.js";
import { openPlay } from "./play.js";
import { openView } from "./view.js";

try {
  /** @type {ViewStart | PlayStart | EditStart} */
  const start = await get("start");
  if (start.page === "view") await openView(start);
  else if (start.page === "play") openPlay(start);
  else openEditor(start);
} catch (error) {
  fill(document.body, html("p", { class: "notice bad", role: "alert" }, faultOf(error).message));
  throw error;
}
