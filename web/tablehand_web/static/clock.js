// A Pi has no clock, so each request takes this phone's time along. Only a paired phone is believed.
function note() {
  document.cookie = `tablehand-clock=${Math.floor(Date.now() / 1000)}; path=/; samesite=lax`;
}
note();
setInterval(note, 5000);
