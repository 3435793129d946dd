// The chart of the coach's chances, and the decisions of the turn on show.

const coaching = game.coach;
const decisions = coaching.decisions ?? [];
const mistakes = decisions.filter((decision) => decision.mistake);
const coached = game.frames.filter((frame) => frame.round === coaching.round);

// The chart ends at the first of these chances that leaves room for all of it.
const highest = Math.max(
  coaching.won ? 1 : coaching.deal,
  ...decisions.flatMap(({ chances }) => Object.values(chances)),
);
const ceiling = [0.2, 0.4, 0.6, 0.8].find((chance) => chance > highest) ?? 1;
const scaled = (chance) => (100 * chance) / ceiling;

function moveName(move) {
  if (game.suits[move]) return `declare ${game.suits[move]}`;
  return game.suits[move[0]] ? cardName(move) : move;
}

function moveLabel(move) {
  if (!game.suits[move[0]]) return move;
  const label = game.suits[move] ?? move.slice(1);
  return html(
    "span",
    { class: "move", role: "img", "aria-label": moveName(move) },
    label,
    suitIcon(move[0]),
  );
}

// From the left edge, in percent. The decisions of one turn share the way to the next.
const across = (place) => (100 * place) / Math.max(1, coached.length - 1);

function placeOf(decision) {
  const sameTurn = decisions.filter((each) => each.turn === decision.turn);
  return across(decision.turn - coached[0].turn + sameTurn.indexOf(decision) / sameTurn.length);
}

function placed(node, left, chance) {
  node.style.left = `${left}%`;
  node.style.top = `${100 - scaled(chance)}%`;
  return node;
}

function curve() {
  const point = (left, chance) => `${left},${100 - scaled(chance)}`;
  const fall = (each) =>
    [each.mistake ? each.best : each.played, each.played].map((move) =>
      point(placeOf(each), each.chances[move]),
    );
  const points = [
    point(0, coaching.deal),
    ...decisions.flatMap(fall),
    point(100, coaching.won ? 1 : 0),
  ].join(" ");
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    [0, 25, 50, 75, 100].map((y) => svg("line", { class: "grid", x1: 0, x2: 100, y1: y, y2: y })),
    svg("polygon", { class: "area", points: `0,100 ${points} 100,100` }),
    svg("polyline", { class: "line", points }),
    mistakes.map((each) => svg("polyline", { class: "fall", points: fall(each).join(" ") })),
  );
}

function dot(decision) {
  const { turn, played, best, chances, percents, mistake } = decision;
  const choice = `${moveName(played)}, ${percents[played]}`;
  const label = mistake
    ? `Mistake in turn ${turn}: ${choice}. Best: ${moveName(best)}, ${percents[best]}.`
    : `Turn ${turn}: ${choice}.`;
  // Only mistakes are stops for the Tab key: the arrows reach every other turn.
  const kind = mistake
    ? { class: "dot mistake", "aria-label": label }
    : { class: "dot", tabindex: -1, "aria-hidden": true };
  return placed(
    html("a", { href: `#turn-${turn}`, title: label, ...kind }, mistake && "?"),
    placeOf(decision),
    chances[played],
  );
}

function drawChart(goTo) {
  const plot = html(
    "div",
    { id: "plot" },
    curve(),
    html("span", { id: "cursor" }),
    decisions.map(dot),
  );
  plot.append(
    ...[0, ceiling / 2, ceiling].map((y) =>
      placed(html("span", { class: "tick" }, `${Math.round(100 * y)}%`), 0, y),
    ),
  );
  plot.addEventListener("click", (event) => {
    if (event.target.closest("a")) return;
    const { left, width } = plot.getBoundingClientRect();
    goTo(coached[Math.max(0, Math.round(((event.clientX - left) / width) * (coached.length - 1)))]);
  });
  const ends = [`Turn ${coached[0].turn}`, coaching.won ? "Won" : "Not won"];
  return html(
    "div",
    { id: "chart" },
    plot,
    html(
      "p",
      { class: "axis" },
      ends.map((text) => html("span", {}, text)),
    ),
  );
}

function drawCoach(goTo) {
  const note = (...text) => html("p", { class: "note" }, text);
  if (coaching.note) return byId("coach").append(note(coaching.note));
  const round = game.frames[0].scores ? ` round ${coaching.round}` : "";
  byId("coach-title").append(
    html("span", {}, " ", nameOf(coaching.seat), `’s chance of winning${round}`),
  );
  if (!decisions.length) return byId("coach").append(note("There was no choice to judge."));
  byId("coach").append(
    html(
      "div",
      { id: "coaching" },
      drawChart(goTo),
      html("div", { id: "decisions", tabindex: 0, role: "group", "aria-label": "Decisions" }),
    ),
  );
  byId("coach").append(note(coaching.remark));
  byId("mistake-key").hidden = !mistakes.length;
}

function verdict({ played, best, chances, percents, mistake, reason }, place, ofTurn) {
  const rows = Object.entries(chances)
    .sort((a, b) => b[1] - a[1])
    .map(([move, chance]) => {
      const bar = html("span", { class: "bar" });
      bar.style.width = `${scaled(chance)}%`;
      const tag = move === played ? "played" : move === best && mistake && "best";
      const cells = [bar, percents[move], tag].map((cell) => html("td", {}, cell));
      return html("tr", { class: tag || "" }, html("th", { scope: "row" }, moveLabel(move)), cells);
    });
  const heading = mistake ? "A mistake" : played === best ? "The best move" : "No clear mistake";
  return html(
    "div",
    { class: mistake ? "decision mistaken" : "decision" },
    html("h3", {}, ofTurn.length > 1 && `${place + 1} of ${ofTurn.length} · `, heading),
    reason && html("p", {}, reason),
    html("table", {}, rows),
  );
}

function overview() {
  const links = mistakes.map(({ turn, played, best, percents }) =>
    html(
      "li",
      {},
      html("a", { href: `#turn-${turn}` }, `Turn ${turn}`),
      ": ",
      moveLabel(played),
      ` (${percents[played]}). Best: `,
      moveLabel(best),
      ` (${percents[best]}).`,
    ),
  );
  const found = mistakes.length ? counted(mistakes.length, "mistake") : "No mistake";
  const elsewhere = html(
    "p",
    {},
    html("a", { href: `#${coached[0].link}` }, `Go to round ${coaching.round}`),
  );
  return [
    html("h3", {}, `${found} in ${counted(decisions.length, "decision")}`),
    html("ul", {}, links),
    game.frames[0].scores && elsewhere,
  ];
}

function markCoach(frame) {
  if (!decisions.length) return;
  const place = coached.indexOf(frame);
  byId("cursor").hidden = place < 0;
  byId("cursor").style.left = `${across(place)}%`;
  const box = byId("decisions");
  const focused = box.contains(document.activeElement);
  const made = frame.end ? [] : decisions.filter((decision) => decision.turn === frame.turn);
  replace(box, made.length ? made.map(verdict) : overview());
  box.scrollTop = box.querySelector(".mistaken")?.offsetTop ?? 0;
  if (focused) box.focus({ preventScroll: true }); // the link that had the focus is gone
}
