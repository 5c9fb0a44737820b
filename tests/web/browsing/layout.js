// Everything that is wrong with the page as it is laid out now. `needed` must be in view.
(needed) => {
  const faults = [];
  const name = (node) => (node.textContent.trim() || node.id || node.className).slice(0, 30);
  const isFolded = (element) => element.closest("details:not([open]) > :not(summary)");
  const isUnseen = (element) => element.closest(".unseen") || getComputedStyle(element).clipPath !== "none";
  const isHidden = (element) => element.closest(".sprite, [hidden]") || isUnseen(element) || isFolded(element);

  // The part of a box that no scrolling ancestor cuts off.
  function clipped(box, element) {
    let { left, top, right, bottom } = box;
    for (let up = element.parentElement; up && up !== document.body; up = up.parentElement) {
      if (up instanceof SVGElement || getComputedStyle(up).overflowY === "visible") continue;
      const edge = up.getBoundingClientRect();
      [left, top] = [Math.max(left, edge.left), Math.max(top, edge.top)];
      [right, bottom] = [Math.min(right, edge.right), Math.min(bottom, edge.bottom)];
    }
    return { left, top, right, bottom };
  }

  const controls = [...document.querySelectorAll(
    "button, .button, summary, select, textarea, input:not([type=hidden]), [data-slot]",
  )].filter((one) => !isHidden(one) && one.getBoundingClientRect().width);
  const pieces = [...controls, ...document.querySelectorAll(".direction")].map((element) => (
    { element, node: element, box: clipped(element.getBoundingClientRect(), element) }
  ));
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, element = node.parentElement, range = document.createRange();
    if (!node.data.trim() || isHidden(element) || element.closest("svg, select, textarea")) continue;
    range.selectNodeContents(node);
    const slack = parseFloat(getComputedStyle(element).fontSize) * 0.16; // above and below the letters
    for (const { left, top, right, bottom } of range.getClientRects()) {
      const letters = { left, right, top: top + slack, bottom: bottom - slack };
      pieces.push({ element, node, box: clipped(letters, { parentElement: element }) });
      const button = element.closest("button, .player, .banner, .panel");
      const edge = button && button.getBoundingClientRect();
      if (edge && !element.closest(".badge") && (right > edge.right + 1 || left < edge.left - 1)) {
        faults.push(`"${name(node)}" sticks out`);
      }
    }
    for (const word of element.closest("bdi") ? node.data.matchAll(/(?<!\S)\p{L}{2,10}(?!\S)/gu) : []) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
      if (lines.size > 1) faults.push(`"${word[0]}" is broken`);
    }
  }

  // The Save bar is opaque, and the page scrolls beneath it.
  const fixed = pieces.filter((piece) => !piece.element.closest(".save"));
  fixed.forEach((one, index) => fixed.slice(index + 1).forEach((other) => {
    const across = Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left);
    const down = Math.min(one.box.bottom, other.box.bottom) - Math.max(one.box.top, other.box.top);
    const nested = one.node.contains(other.node) || other.node.contains(one.node);
    if (across > 1.5 && down > 1.5 && !nested) faults.push(`"${name(one.node)}" overlaps "${name(other.node)}"`);
  }));

  for (const element of needed ? document.querySelectorAll(needed) : []) {
    const box = element.getBoundingClientRect(), seen = clipped(box, element);
    const isCut = seen.top > box.top + 2 || seen.bottom < box.bottom - 2;
    const isOff = box.top < -1 || box.left < -1 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1;
    if (isCut || isOff || !box.width) faults.push(`"${name(element)}" is out of view`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");

  for (const control of controls) {
    control.scrollIntoView({ block: "center", inline: "center" });
    const box = control.getBoundingClientRect();
    const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (!control.contains(hit)) faults.push(`"${name(control)}" is covered`);
  }
  for (const element of document.querySelectorAll("html, .side, .scrolls, .redo")) element.scrollTo(0, 0);
  return [...new Set(faults)];
}
