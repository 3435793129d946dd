// Draws one frame on the table.

// How many players sit on the left, at the top and on the right, by their number in all.
const SIDES = {
  2: [0, 1, 0],
  3: [1, 0, 1],
  4: [1, 1, 1],
  5: [1, 2, 1],
  6: [1, 3, 1],
  7: [2, 2, 2],
};

const nearSeat = game.own[0] ?? 0;

// A hand is the names of its cards, or their number if the page does not know them.
const cardsOf = (hand) =>
  typeof hand === "number" ? Array(hand).fill(null) : (hand.match(/\S+/g) ?? []);

// Each seat keeps room for its largest hand, so that nothing jumps from turn to turn.
const largest = game.names.map((_, seat) =>
  game.frames.reduce((most, frame) => Math.max(most, cardsOf(frame.hands[seat]).length), 1),
);

function handOf(frame, seat, faceUp) {
  const onTurn = seat === frame.seat;
  const cards = cardsOf(frame.hands[seat]).map((card) => (faceUp ? card : null));
  if (onTurn && frame.played && !cards.includes(frame.played))
    cards[cards.length - 1] = frame.played;
  return cards.map((card) => {
    const slot = html("span", { class: "slot" }, card ? face(card) : back());
    slot.classList.toggle("played", card === frame.played);
    slot.classList.toggle("drawn", Boolean(faceUp && card && frame.drawn?.includes(card)));
    return slot;
  });
}

function badgeOf(frame, seat, count) {
  const mark = (kind, text) => html("span", { class: `badge ${kind}` }, text);
  if (seat === frame.winner) return mark("good", "winner");
  if (seat === frame.seat && frame.owed) return mark("warning", `owes ${frame.owed}`);
  if (seat === frame.seat && frame.drawn) return mark("fresh", `drew ${frame.drawn.length}`);
  if (frame.skipped?.includes(seat)) return mark("warning", "skipped");
  return count === 1 && !frame.end && mark("warning", "last card");
}

function fanOf(slots, classes, badge, label) {
  const fan = html("div", { class: "fan" }, slots, badge);
  fan.style.setProperty("--cards", slots.length);
  return html("div", { class: classes }, fan, html("p", { class: "count" }, label));
}

function seatOf(frame, seat, faceUp) {
  const hand = handOf(frame, seat, faceUp);
  const room = Array.from({ length: largest[seat] }, () => html("span", { class: "slot" }));
  const score = frame.scores ? ` · ${frame.scores[seat]} pts` : "";
  const count = counted(hand.length, "card") + score;
  const held = fanOf(hand, faceUp ? "hand" : "hand down", badgeOf(frame, seat, hand.length), count);
  return html(
    "div",
    { class: "seat", role: "group", "data-seat": seat, "aria-current": seat === frame.seat },
    html(
      "p",
      { class: "name", title: game.names[seat] },
      nameOf(seat),
      " ",
      html("small", {}, game.roles[seat]),
    ),
    html("div", { class: "fans" }, fanOf(room, "room"), held),
  );
}

function centreOf(frame) {
  const stack = (id, cards, ...label) =>
    html("figure", { id }, html("div", { class: "stack" }, cards), html("figcaption", {}, label));
  const suit = frame.declared;
  const token = suit && html("span", { class: "declared" }, suitIcon(suit));
  const order = frame.reversed ? "anticlockwise" : "clockwise";
  const arrow = svg(
    "svg",
    { class: `icon order ${order}`, role: "img", "aria-label": `Play goes ${order}` },
    svg("title", {}, `Play goes ${order}`),
    svg("use", { href: "#icon-order" }),
  );
  const pile = frame.pile.map(face);
  for (const covered of pile.slice(0, -1)) covered.setAttribute("aria-hidden", true);
  return html(
    "div",
    { id: "centre" },
    stack(
      "stock",
      Array.from({ length: Math.min(3, frame.stock) }, back),
      `Stockpile ${frame.stock}`,
    ),
    game.names.length > 2 && arrow,
    stack("pile", [html("div", {}, pile), token], game.suits[suit] ?? "Pile"),
  );
}

function drawTable(frame, isShown) {
  const players = game.names.length;
  const [near, ...others] = game.names
    .map((_, place) => (nearSeat + place) % players)
    .map((seat) => seatOf(frame, seat, isShown(seat)));
  const [left, top, right] = SIDES[players].map((count) => others.splice(0, count));
  const side = (id, seats) => seats.length > 0 && html("div", { id, class: "side" }, seats);
  byId("table").dataset.players = players;
  replace(
    byId("table"),
    centreOf(frame),
    side("near", [near]),
    side("left", left),
    side("top", top),
    side("right", right),
  );
  replace(
    byId("caption"),
    frame.caption?.map(([seat, text]) => [seat !== null && [nameOf(seat), " "], `${text} `]),
  );
}
