// Keeps the maker's pictures and its list of cards up to date, and plays a kind's sentence.
import { keepDraft } from "./maker-draft.js";

const form = document.getElementById("maker");
const audio = new Audio();
let asked = 0;

function showChoices(kind) {
  const effect = kind.querySelector("select").selectedOptions[0];
  const picture = kind.querySelector(".pictures :checked");
  const chosen = picture && picture.value && picture.nextElementSibling.firstChild.getAttribute("href");
  kind.querySelector(".chosen use").setAttribute("href", chosen || `#${effect.dataset.picture}`);
  const amount = kind.querySelector(".amount");
  amount.hidden = !("amount" in effect.dataset);
  // A hidden field with a wrong value would stop Save, and could not say why.
  if (amount.hidden) amount.querySelector("input").value = 1;
}

async function showOutline() {
  const mine = ++asked;
  const body = new URLSearchParams(new FormData(form));
  body.delete("once");
  body.delete("shown");
  // Out of reach of the table, the last outline stays.
  const answer = await fetch("/maker/outline", { method: "POST", body }).catch(() => null);
  const html = answer && answer.ok && (await answer.text());
  if (html && mine === asked) document.getElementById("outline").innerHTML = html;
}

function hear(kind) {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (name === "one" || name === "several" || name.endsWith(`-${kind.dataset.number}`)) query.set(name, value);
  }
  const notice = kind.querySelector(".unheard");
  notice.hidden = true;
  audio.src = `/maker/hear?${query}`;
  // A second press interrupts the first, which is no fault.
  audio.play().catch((error) => (notice.hidden = error.name === "AbortError"));
}

function bringToLife() {
  for (const kind of form.querySelectorAll(".kind")) {
    const button = kind.querySelector(".hear");
    button.hidden = false;
    button.addEventListener("click", () => hear(kind));
    kind.addEventListener("change", () => showChoices(kind));
    showChoices(kind);
  }
}

bringToLife();
form.addEventListener("change", showOutline);
keepDraft(form, bringToLife);
