// The chart of the coach's chances, and the decisions of the turn on show.

const coaching = game.coach;
const decisions = coaching.decisions ?? [];
const mistakes = decisions.filter((decision) => decision.mark); // doubtful choices too
const coached = game.frames.filter((frame) => frame.scene.round === coaching.round);

// The chart ends at the first of these chances that leaves room for all of it.
const highest = Math.max(
  coaching.won ? 1 : coaching.deal,
  ...decisions.flatMap(({ chances }) => Object.values(chances)),
);
const ceiling = [0.2, 0.4, 0.6, 0.8].find((chance) => chance > highest) ?? 1;
const scaled = (chance) => (100 * chance) / ceiling;

const decisionsIn = (turn) => decisions.filter((decision) => decision.turn === turn);

// A turn opens at its first mistake, and each of its other decisions has a link of its own.
const firstOf = (made) => made.find((decision) => decision.mark) ?? made[0];

function linkTo(decision) {
  const made = decisionsIn(decision.turn);
  const choice = decision === firstOf(made) ? "" : `-choice-${made.indexOf(decision) + 1}`;
  return `turn-${decision.turn}${choice}`;
}

// From the left edge, in percent. The decisions of one turn share the way to the next.
const across = (place) => (100 * place) / Math.max(1, coached.length - 1);

function placeOf(decision) {
  const sameTurn = decisionsIn(decision.turn);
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
    [each.mark ? each.best : each.played, each.played].map((move) =>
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
  const { played, chances, mistake, mark, told } = decision;
  // Only mistakes are stops for the Tab key: the arrows reach every other turn.
  const kind = mark
    ? { class: mistake ? "dot mistake" : "dot mistake doubtful", "aria-label": told }
    : { class: "dot", tabindex: -1, "aria-hidden": true };
  const link = html("a", { href: `#${linkTo(decision)}`, title: told, ...kind }, mark);
  return placed(link, placeOf(decision), chances[played]);
}

function drawChart(goTo) {
  const ticks = [0, ceiling / 2, ceiling].map((y) =>
    placed(html("span", { class: "tick" }, `${Math.round(100 * y)}%`), 0, y),
  );
  const cursor = html("span", { id: "cursor" });
  const plot = html("div", { id: "plot" }, curve(), cursor, decisions.map(dot), ticks);
  plot.addEventListener("click", (event) => {
    if (event.target.closest("a")) return;
    const { left, width } = plot.getBoundingClientRect();
    goTo(coached[Math.max(0, Math.round(((event.clientX - left) / width) * (coached.length - 1)))]);
  });
  const ends = [coaching.labels.start, coaching.labels.end].map((text) => html("span", {}, text));
  return html("div", { id: "chart" }, plot, html("p", { class: "axis" }, ends));
}

function drawCoach(goTo) {
  const note = (text) => html("p", { class: "note" }, text);
  if (coaching.note) return byId("coach").append(note(coaching.note));
  byId("coach-title").append(html("span", {}, " ", coaching.labels.heading));
  if (!decisions.length) return byId("coach").append(note(coaching.summary));
  const group = { tabindex: 0, role: "group", "aria-label": coaching.labels.decisions };
  const box = html("div", { id: "decisions", ...group });
  byId("coach").append(html("div", { id: "coaching" }, drawChart(goTo), box), note(coaching.remark));
  byId("mistake-key").hidden = !mistakes.length;
}

function judged({ played, best, chances, labels, mistake, mark, verdict, told }) {
  const rows = Object.entries(chances)
    .sort((a, b) => b[1] - a[1])
    .map(([move, chance]) => {
      const [name, percent] = labels[move];
      const bar = html("span", { class: "bar" });
      bar.style.width = `${scaled(chance)}%`;
      const tag = move === played ? "played" : move === best && mark && "best";
      const cells = [bar, percent, coaching.labels[tag]].map((cell) => html("td", {}, cell));
      return html("tr", { class: tag || "" }, html("th", { scope: "row" }, name), cells);
    });
  const parts = [html("h3", {}, verdict), html("p", {}, mark && told), html("table", {}, rows)];
  return html("div", { class: mistake ? "mistaken" : "" }, parts);
}

function choicesBeside(chosen) {
  const made = decisionsIn(chosen.turn);
  const links = made.map((each) => {
    const name = `${each.labels[each.played][0]} ${each.mark}`;
    return html("a", { href: `#${linkTo(each)}`, "aria-current": each === chosen }, name);
  });
  return made.length > 1 && html("p", { id: "choices" }, links);
}

function overview() {
  const link = (target, text) => html("a", { href: `#${target}` }, text);
  const lessons = mistakes.map((each) => each.shown && html("li", {}, link(linkTo(each), each.told)));
  const elsewhere = coaching.labels.round && link(coached[0].link, coaching.labels.round);
  return [html("h3", {}, coaching.summary), html("ul", {}, lessons), html("p", {}, elsewhere)];
}

function markCoach(frame, decision) {
  if (!decisions.length) return;
  const place = coached.indexOf(frame);
  byId("cursor").hidden = place < 0;
  byId("cursor").style.left = `${across(place)}%`;
  const box = byId("decisions");
  const focused = box.contains(document.activeElement);
  replace(box, decision ? [choicesBeside(decision), judged(decision)] : overview());
  if (focused) box.focus({ preventScroll: true }); // the link that had the focus is gone
}
