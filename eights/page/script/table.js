// Draws a scene on the table.

function handOf(place, faceUp, played, drawn) {
  const down = Array(Math.max(0, place.count - played.length)).fill(null);
  const hand = faceUp ? place.hand : [...down, ...played];
  const slots = hand.map((card) => span("slot", card ? face(card) : back()));
  // Of two equal cards, only as many are marked as were played or drawn.
  const mark = (kind, card) =>
    slots.findLast((slot, n) => hand[n] === card && !slot.matches(`.${kind}`))?.classList.add(kind);
  for (const card of played) mark("played", card);
  for (const card of faceUp ? drawn : []) mark("drawn", card);
  return slots;
}

function badgeOf({ places, ending, on_turn, owed }, seat, drawn, skipped) {
  if (seat === ending?.winner) return span("badge good", words.winner);
  if (places[seat].resigned) return span("badge", words.resigned);
  if (seat === on_turn && owed) return span("badge", withNumber(words.owes, owed));
  if (drawn.length) return span("badge fresh", withNumber(words.drew, drawn.length));
  if (skipped.includes(seat)) return span("badge", words.skipped);
  return places[seat].last_card && span("badge", words.last_card);
}

function seatOf(scene, seat, marks) {
  const place = scene.places[seat];
  const faceUp = place.hand && !marks.isHidden?.(seat);
  const { played = [], drawn = [] } = seat === marks.mover ? marks : {};
  const gain = scene.ending?.points?.[seat];
  const points = [withNumber(words.points, place.score), gain > 0 && ` (+${gain})`];
  // The line shows as many of these as fit, so the most urgent comes first.
  const facts = [
    badgeOf(scene, seat, drawn, marks.skipped ?? []),
    !(scene.ending && faceUp) && html("span", {}, words.cards[place.count]),
    place.score !== null && html("span", {}, points),
    place.bot && html("i", {}, place.bot),
  ];
  const about = { role: "group", "aria-label": place.name, "aria-current": seat === scene.on_turn };
  const note = html("small", {}, place.bot ? words.bot : marks.noteOn?.(place));
  const kind = place.resigned ? "seat resigned" : "seat";
  return html("div", { class: kind, "data-seat": seat, ...about }, [
    html("p", { class: place.bot ? "name bot" : "name" }, named(place.name), note),
    html("div", { class: faceUp ? "fan" : "fan down" }, handOf(place, faceUp, played, drawn)),
    html("p", { class: "count" }, facts),
  ]);
}

function centreOf(scene) {
  const stack = (id, cards, text) =>
    html("figure", { id }, html("div", { class: "stack" }, cards), html("figcaption", {}, text));
  const suit = scene.declared && scene.suit;
  const token = suit && span("declared light", suitIcon(suit));
  const kind = scene.clockwise ? "icon order" : "icon order mirrored";
  const arrow = svg("svg", { class: kind, role: "img" }, [
    svg("title", {}, scene.clockwise ? words.clockwise : words.anticlockwise),
    svg("use", { href: "#icon-order" }),
  ]);
  const pile = scene.pile.map(face);
  for (const covered of pile.slice(0, -1)) covered.setAttribute("aria-hidden", true);
  const stock = Array.from({ length: Math.min(3, scene.stock) }, back);
  return html("div", { id: "centre" }, [
    stack("stock", stock, withNumber(words.stockpile, scene.stock)),
    scene.places.length > 2 && arrow,
    stack("pile", [html("div", {}, pile), token], words.suits[suit] ?? words.pile),
  ]);
}

// `marks` may say what the seat `mover` has `played` and `drawn`, who was `skipped`, whose hand
// `isHidden`, and what `noteOn` a person stands beside their name.
function drawTable(scene, nearSeat, marks) {
  const players = scene.places.length;
  const [near, ...others] = scene.places.map((_, n) =>
    seatOf(scene, (nearSeat + n) % players, marks),
  );
  const beside = Math.round((players - 1) / 4); // on the left, and as many on the right
  const [left, right] = [others.splice(0, beside), others.splice(others.length - beside)];
  const side = (id, seats) => seats.length > 0 && html("div", { id, class: "side" }, seats);
  byId("table").dataset.players = players;
  const far = [side("left", left), side("top", others), side("right", right)];
  replace(byId("table"), centreOf(scene), side("near", [near]), html("div", { id: "others" }, far));
}

// The name of its subject is set off, wherever in the sentence it stands.
function sentenceOf({ who, whole, alert }) {
  const at = who ? whole.indexOf(who) : -1;
  const pieces = at < 0 ? whole : [whole.slice(0, at), named(who), whole.slice(at + who.length)];
  return [span(alert && "alert", pieces), " "];
}
