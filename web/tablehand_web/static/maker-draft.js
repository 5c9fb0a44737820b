// Keeps an unsaved game on this phone, and sends the form without leaving the page.
// So neither Back, a reload nor a lost network loses what was typed.
import { request } from "./connection.js";
import { recall, remember } from "./remembered.js";
import { isSettling, settleUntil } from "./settling.js";

const query = new URLSearchParams(location.search);
const KEY = `draft ${query.get("game") || ""} ${query.get("copy") || ""}`;

export function keepDraft(form, onNewFields) {
  let pressed = null;
  const fields = () => new URLSearchParams(new FormData(form));
  const keep = () => remember(KEY, fields());

  // Gives whether the table answered.
  async function send(body) {
    try {
      const response = await request("/maker/edit", { method: "POST", body, headers: { Accept: "text/html" } });
      if (response.redirected) {
        remember(KEY, "");
        location.assign(response.url);
        return true;
      }
      if (response.status === 401) location.assign("/join");
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      form.innerHTML = page.getElementById("maker").innerHTML;
      onNewFields();
      keep();
      const wanted = form.querySelector("[autofocus]");
      if (wanted) wanted.focus();
      return true;
    } catch (error) {
      const notice = document.getElementById("unsent");
      notice.hidden = false;
      notice.focus();
      return false;
    }
  }

  form.addEventListener("input", keep);
  form.addEventListener("click", ({ target }) => (pressed = target.closest("button")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (isSettling() || !pressed) return;
    keep();
    const body = fields();
    body.set(pressed.name, pressed.value);
    settleUntil(send(body));
  });

  const notice = document.getElementById("draft-is-back");
  notice.querySelector("button").addEventListener("click", () => {
    remember(KEY, "");
    location.reload();
  });
  if (recall(KEY)) settleUntil(send(new URLSearchParams(recall(KEY))).then((isBack) => (notice.hidden = !isBack)));
  // A page that the browser brings back from its memory may show a game that has been saved since.
  window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
