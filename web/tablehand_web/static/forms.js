// The table answers a repeated form only once. This spares a slow link the repeat.
import "./clock.js";
import "./settling.js";

const PATIENCE = 10000;
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (performance.now() - sentAt < PATIENCE) event.preventDefault();
  else sentAt = performance.now();
});
window.addEventListener("pageshow", () => (sentAt = -Infinity));

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.limit) return;
  const isTooLarge = [...target.files].some((file) => file.size > Number(target.dataset.limit));
  target.setCustomValidity(isTooLarge ? target.dataset.tooLarge : "");
  if (isTooLarge) target.reportValidity();
});

document.addEventListener("input", ({ target }) => {
  if (target.type !== "range") return;
  document.getElementById(`${target.name}-value`).textContent = target.value;
});
