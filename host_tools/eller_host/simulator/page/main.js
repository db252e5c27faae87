import { placeControls, watchControls } from "./controls.js";
import { listen } from "./link.js";
import { fitPanel, showPicture } from "./panel.js";
import { showPaper } from "./receipt.js";
import { showText, watchTerminal } from "./terminal.js";
import { element, facts } from "./types.js";

document.title = `${facts.name} - eller sim`;
element("name").textContent = facts.name;
element("summary").textContent = facts.summary;
element("panel").hidden = !facts.size;
element("receipt").hidden = !facts.paperBytes;
element("board").hidden = !facts.size && !facts.buttons.length;
element("hardware").hidden = !facts.size && !facts.paperBytes;
document.body.classList.toggle("bare", !facts.size && !facts.paperBytes);
watchControls();
watchTerminal();
addEventListener("resize", fitPanel);

let shownQuarters = -1;
await listen((news, picture) => {
  const quarters = news.rotation / 90;
  if (quarters !== shownQuarters) {
    shownQuarters = quarters;
    placeControls(quarters);
    fitPanel();
  }
  if (picture.length) showPicture(picture, quarters, news.brightness);
  if (news.text) showText(news.text);
  if (news.paper) showPaper(atob(news.paper));
});
element("stopped").hidden = false;
document.body.classList.add("stopped");
for (const control of document.querySelectorAll("button, input")) control.setAttribute("disabled", "");
