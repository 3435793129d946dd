// Lays each hand out in its fan. A fan's size depends on the screen alone, never on its cards.

// In widths of a card.
const CORNER = 0.5; // with the rank and the suit, which stays in view
const [HEIGHT, LIFT] = [1.4, 0.2];
const SPREAD = { own: 1.08, open: 0.7, down: 0.3 }; // from card to card, where there is room

// In pixels, for the person's own hand.
const [FINGER, LARGEST, MARGIN] = [32, 84, 4];
const IN_ONE_ROW = 10; // cards, however narrow the screen

function layOut(fan) {
  const slots = [...fan.children];
  const kind = fan.matches(".down") ? "down" : fan.closest("#near") ? "own" : "open";
  const [width, height] = [fan.offsetWidth - 2 * MARGIN, fan.clientHeight];
  const sizeIn = (rows) => {
    const across = kind === "down" ? 1 : 1 + CORNER * (Math.ceil(slots.length / rows) - 1);
    return Math.min(LARGEST, width / across, height / (LIFT + HEIGHT + rows - 1));
  };
  let rows = 1;
  const perRow = Math.max(IN_ONE_ROW, Math.floor(width / FINGER));
  if (kind === "own") rows = Math.ceil(slots.length / perRow) || 1;
  else while (sizeIn(rows + 1) > sizeIn(rows)) rows++;
  const size = Math.max(sizeIn(rows), kind === "own" ? FINGER : 0);
  const spare = height - size * (LIFT + HEIGHT + rows - 1);
  const longest = Math.ceil(slots.length / rows);
  const step = Math.min(size * SPREAD[kind], (width - size) / Math.max(1, longest - 1));
  fan.style.setProperty("--card", `${size}px`);
  fan.classList.toggle("scrolls", spare < -1);
  fan.classList.toggle("roomy", size > 70 && rows === 1);
  for (let row = 0; row < rows; row++) {
    const inRow = slots.splice(0, Math.ceil(slots.length / (rows - row)));
    const left = MARGIN + (width - size - step * (inRow.length - 1)) / 2;
    inRow.forEach(({ style }, place) => {
      style.left = `${left + step * place}px`;
      style.top = `${Math.max(0, spare / 2) + size * (LIFT + row)}px`;
    });
  }
}

const layOutFans = () => document.querySelectorAll("#table .fan").forEach(layOut);
addEventListener("resize", layOutFans);
