// Cards are drawn, not taken from a font, so that they look the same everywhere.

const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };

// For each number, the rows of pips in the two outer columns, and in the middle one.
const PIPS = {
  2: [[], [34, 106]],
  3: [[], [34, 70, 106]],
  4: [[34, 106], []],
  5: [[34, 106], [70]],
  6: [[34, 70, 106], []],
  7: [[34, 70, 106], [52]],
  8: [[34, 70, 106], [52, 88]],
  9: [[34, 58, 82, 106], [70]],
  10: [[34, 58, 82, 106], [46, 94]],
};

function shape(id, x, y, size, more = {}) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#${id}`, ...box, ...more });
}

function suitIcon(suit) {
  return svg("svg", { class: `suit ${suit}`, "aria-hidden": true }, svg("use", { href: `#suit-${suit}` }));
}

function corner(suit, rank, x, size) {
  const squeezed = rank.length > 1 ? { textLength: size * 0.9, lengthAdjust: "spacingAndGlyphs" } : {};
  return [
    svg("text", { x, y: size + 1, "font-size": size, ...squeezed }, rank),
    shape(`suit-${suit}`, x, size * 1.5, size * 0.68),
  ];
}

function middle(suit, rank) {
  if (rank === "A") return shape(`suit-${suit}`, 50, 70, 46);
  if (!PIPS[rank]) {
    return [
      svg("rect", { class: "court", x: 29, y: 24, width: 42, height: 92, rx: 5 }),
      shape(`court-${rank}`, 50, 54, 34, { class: "gold" }),
      shape(`suit-${suit}`, 50, 90, 24),
    ];
  }
  const [outer, inner] = PIPS[rank];
  const places = [...outer.flatMap((y) => [[37, y], [63, y]]), ...inner.map((y) => [50, y])];
  return places.map(([x, y]) =>
    shape(`suit-${suit}`, x, y, 18, y > 70 ? { transform: `rotate(180 ${x} ${y})` } : {}),
  );
}

const cardName = (card) => `${RANK_NAMES[card.slice(1)] ?? card.slice(1)} of ${game.suits[card[0]]}`;

// A card has a full face and a bold one. The style shows the one that suits its size.
function face(card) {
  const [suit, rank] = [card[0], card.slice(1)];
  const named = { role: "img", "aria-label": cardName(card), "data-card": card };
  const court = rank !== "A" && !PIPS[rank];
  return svg(
    "svg",
    { class: `card face ${suit}`, viewBox: "0 0 100 140", ...named },
    svg(
      "g",
      { class: "full" },
      corner(suit, rank, 15, 25),
      svg("g", { transform: "rotate(180 50 70)" }, corner(suit, rank, 15, 25)),
      middle(suit, rank),
    ),
    svg(
      "g",
      { class: "bold" },
      corner(suit, rank, 24, 42),
      court ? shape(`court-${rank}`, 68, 108, 46, { class: "gold" }) : shape(`suit-${suit}`, 68, 108, 46),
    ),
  );
}

const back = () => html("span", { class: "card back" });
