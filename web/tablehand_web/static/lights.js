// Plays what the colour lights show, on the Lights page.
let stream, timer, number;

function play(films, at) {
  let seconds = 0;
  for (const shape of Object.keys(films)) {
    const frames = films[shape];
    const [colours, length] = frames[Math.min(at, frames.length - 1)];
    const pixels = document.querySelectorAll(`#${shape} circle`);
    pixels.forEach((pixel, place) => pixel.setAttribute("fill", colours[place] || "#000"));
    seconds = Math.max(seconds, length);
  }
  if (seconds) timer = setTimeout(() => play(films, at + 1), 1000 * seconds);
}

function follow() {
  if (stream) stream.close();
  if (document.hidden) return;
  stream = new EventSource("/api/events?lights");
  stream.onmessage = (event) => {
    const news = JSON.parse(event.data);
    const isStill = number === undefined || number === news.number;
    clearTimeout(timer);
    number = news.number;
    play(news.films, isStill || matchMedia("(prefers-reduced-motion)").matches ? Infinity : 0);
  };
}

document.addEventListener("visibilitychange", follow);
follow();
