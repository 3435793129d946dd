// Draws a scene on the table.

// How many players sit on the left, at the top and on the right, by their number in all.
const SIDES = {
  2: [0, 1, 0],
  3: [1, 0, 1],
  4: [1, 1, 1],
  5: [1, 2, 1],
  6: [1, 3, 1],
  7: [2, 2, 2],
};

// The sizes of the cards that are tried, from the largest down.
const FITS = [1.4, 1.25, 1.1, 1, 0.9, 0.8, 0.72, 0.64, 0.56, 0.48, 0.4];

function handOf(place, faceUp, { played = [], drawn = [] }) {
  const down = Array(Math.max(0, place.count - played.length)).fill(null);
  return (faceUp ? place.hand : [...down, ...played]).map((card) => {
    const slot = html("span", { class: "slot" }, card ? face(card) : back());
    slot.classList.toggle("played", played.includes(card));
    slot.classList.toggle("drawn", faceUp && drawn.includes(card));
    return slot;
  });
}

function badgeOf(scene, seat, { mover, drawn = [], skipped = [] }) {
  const mark = (kind, text, number) =>
    html("span", { class: `badge ${kind}` }, say(text, { number }));
  const place = scene.places[seat];
  if (seat === scene.ending?.winner) return mark("good", words.winner);
  if (place.resigned) return mark("warning", words.resigned);
  if (seat === scene.on_turn && scene.owed) return mark("warning", words.owes, scene.owed);
  if (seat === mover && drawn.length) return mark("fresh", words.drew, drawn.length);
  if (skipped.includes(seat)) return mark("warning", words.skipped);
  return place.last_card && mark("warning", words.last_card);
}

function seatOf(scene, seat, marks) {
  const place = scene.places[seat];
  const faceUp = Boolean(place.hand) && (marks.isShown?.(seat) ?? true);
  const hand = handOf(place, faceUp, seat === marks.mover ? marks : {});
  const badge = badgeOf(scene, seat, marks);
  const fan = html("div", { class: faceUp ? "fan" : "fan down" }, hand, badge);
  fan.style.setProperty("--cards", hand.length);
  const gain = scene.ending?.points?.[seat];
  const points = [say(words.points, { number: place.score }), gain > 0 && ` (+${gain})`];
  const bot = place.bot && [html("i", {}, place.bot), " · "];
  const score = place.score !== null && [" · ", html("span", {}, points)];
  const about = { role: "group", "aria-label": place.name, "aria-current": seat === scene.on_turn };
  const note = place.bot ? words.bot : marks.noteOn?.(place);
  return html(
    "div",
    { class: place.resigned ? "seat resigned" : "seat", "data-seat": seat, ...about },
    html("p", { class: "name" }, named(place.name), " ", html("small", {}, note)),
    fan,
    html("p", { class: "count" }, bot, html("span", {}, words.cards[place.count]), score),
  );
}

function centreOf(scene) {
  const stack = (id, cards, text) =>
    html("figure", { id }, html("div", { class: "stack" }, cards), html("figcaption", {}, text));
  const suit = scene.declared && scene.suit;
  const token = suit && html("span", { class: "declared" }, suitIcon(suit));
  const arrow = svg(
    "svg",
    { class: scene.clockwise ? "icon order" : "icon order mirrored", role: "img" },
    svg("title", {}, scene.clockwise ? words.clockwise : words.anticlockwise),
    svg("use", { href: "#icon-order" }),
  );
  const pile = scene.pile.map(face);
  for (const covered of pile.slice(0, -1)) covered.setAttribute("aria-hidden", true);
  const stock = Array.from({ length: Math.min(3, scene.stock) }, back);
  return html(
    "div",
    { id: "centre" },
    stack("stock", stock, say(words.stockpile, { number: scene.stock })),
    scene.places.length > 2 && arrow,
    stack("pile", [html("div", {}, pile), token], words.suits[suit] ?? words.pile),
  );
}

// `marks` may say what the seat `mover` has `played` and `drawn`, who was `skipped`, whose hand
// `isShown`, and what `noteOn` a person stands beside their name.
function drawTable(scene, nearSeat, marks) {
  const players = scene.places.length;
  const [near, ...others] = scene.places.map((_, n) =>
    seatOf(scene, (nearSeat + n) % players, marks),
  );
  const [left, top, right] = SIDES[players].map((count) => others.splice(0, count));
  const side = (id, seats) => seats.length > 0 && html("div", { id, class: "side" }, seats);
  const held = scene.places.filter((_, seat) => seat !== nearSeat).map((place) => place.count);
  byId("table").style.setProperty("--most-cards", Math.max(...held));
  byId("table").dataset.players = players;
  replace(
    byId("table"),
    centreOf(scene),
    side("near", [near]),
    html("div", { id: "others" }, side("left", left), side("top", top), side("right", right)),
  );
}

const sentenceOf = ({ who, text }) => [html("span", {}, who && [named(who), " "], `${text}.`), " "];

// The largest cards with which the table does not push the screen's edge down.
function fitTable() {
  const screen = byId("screen");
  const room = parseFloat(getComputedStyle(screen).minHeight);
  for (const fit of FITS) {
    byId("table").style.setProperty("--fit", fit);
    if (screen.offsetHeight <= room + 1) break;
  }
}

addEventListener("resize", fitTable);
