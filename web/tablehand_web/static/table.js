// The table renders the board, and this swaps it in.
// All scripts keep to what Chromium 69 understands: no "?." and no "??".
import { keepAwake } from "./awake.js";
import "./clock.js";
import { connect } from "./connection.js";
import { orientMap } from "./map.js";
import { takePresses } from "./presses.js";
import "./remote.js";
import { settle } from "./settling.js";
import { speak, speakerIsOn } from "./speaker.js";
import { setStale } from "./trouble.js";

const board = document.getElementById("board");
let shown = { revision: Number(board.dataset.revision), spoken: Number(board.dataset.spoken) };
let answeredAt = -Infinity;

function show(next) {
  // The answer to a press can overtake the stream. Later, a lower revision is a table with new data.
  if (next.revision < shown.revision && performance.now() - answeredAt < 2000) return;
  // The words around the board come only with the page.
  if (next.language.replace("_", "-") !== document.documentElement.lang) return location.reload();
  if (next.html !== shown.html) swapIn(next.html);
  if (next.spoken !== shown.spoken || next.revision !== shown.revision) {
    document.getElementById("announcement").textContent = next.said;
    speak(`${next.revision}-${next.spoken}`);
  }
  board.dataset.revision = document.getElementById("revision").value = next.revision;
  shown = next;
}

function swapIn(html) {
  const focused = board.contains(document.activeElement) && document.activeElement;
  const opened = [...board.querySelectorAll("details[open][id]")].map((one) => one.id);
  const before = buttons();
  const scrolled = new Map(lists().map((list) => [list.getAttribute("aria-label"), list.scrollTop]));
  board.innerHTML = html;
  for (const list of lists()) list.scrollTop = scrolled.get(list.getAttribute("aria-label")) || 0;
  for (const drawer of board.querySelectorAll("details")) drawer.open = opened.includes(drawer.id);
  orientMap();
  if (focused) refocus(focused.id);
  if (buttons() !== before) settle(); // a finger may be on its way to the old ones
}

function lists() {
  return [...board.querySelectorAll(".side, .scrolls, .redo")];
}

function buttons() {
  return [...board.querySelectorAll("button.control")].map((one) => one.textContent).join();
}

function refocus(id) {
  const likeliest = board.querySelector("[id^=slot-]") || board.querySelector("button.main");
  (document.getElementById(id) || likeliest || board).focus({ preventScroll: true });
}

// On a phone a drawer opens below the screen's edge.
board.addEventListener("click", (event) => {
  const drawer = event.target.closest("summary") && event.target.closest("details");
  if (drawer) requestAnimationFrame(() => drawer.scrollIntoView({ block: "nearest" }));
});

const framed = window.top !== window;
if (framed) document.body.classList.add("watching");
takePresses(board, (answer) => {
  answeredAt = performance.now();
  show(answer);
});
connect({
  watching: document.body.classList.contains("watching"),
  onBoard: show,
  keepOpen: speakerIsOn,
  onStale: setStale,
});
keepAwake();
window.tableIsLive = true;
