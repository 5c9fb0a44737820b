// Plays the table's own audio on this screen. A browser allows that only after a touch.
import { recall, remember } from "./remembered.js";
import { setHint, words } from "./trouble.js";

const button = document.getElementById("speaker");
const audio = new Audio();
let refused = false;

export const speakerIsOn = () => button.getAttribute("aria-checked") === "true";

export function speak(number = `again-${Date.now()}`) {
  if (!speakerIsOn()) return;
  audio.src = `/api/audio?line=${number}`; // which also cuts off the line before
  audio.play().catch((error) => error.name === "NotAllowedError" && needTouch(true));
}

function needTouch(now) {
  refused = now;
  setHint(refused ? words.touch : "");
}

document.addEventListener("click", (event) => {
  const isSwitched = event.target === button;
  if (!isSwitched && !refused) return;
  if (isSwitched) button.setAttribute("aria-checked", String(!speakerIsOn()));
  remember("sound-here", speakerIsOn());
  needTouch(false);
  audio.pause();
  speak();
});
// A remote has keys, and no touch.
document.addEventListener("keyup", () => refused && document.body.click());

button.hidden = false;
button.setAttribute("aria-checked", String(recall("sound-here") === "true"));
speak();
