// The room's games, and the ends that a person has missed.

let endOnShow = null;

const nameOfEnd = (id, round) => `end ${id} ${round}`; // round 0 is the game's end
const roundEndedBy = ({ ending, round }) => ending && (ending.final ? 0 : round);
const noteEndAsSeen = () => remember(nameOfEnd(game.id, roundEndedBy(game.step.scene)), "seen");

// An end counts as seen once the person has gone on from it by a tap.
addEventListener(
  "click",
  ({ target }) => target.closest("#next-round, #rematch") && noteEndAsSeen(),
  true,
);
sheet.addEventListener("close", () => {
  if (!endOnShow || sheet.open) return;
  if (!document.hidden) remember(endOnShow, "seen");
  endOnShow = null;
  showMissedEnd();
});

function showMissedEnd() {
  const isOnItsWay = (id, round) =>
    game?.id === id &&
    [game.step, ...game.coming].some(({ scene }) => roundEndedBy(scene) === round);
  const missed = room.ends.find((end) => !recall(nameOfEnd(...end)) && !isOnItsWay(...end));
  if (!missed || sheet.open || document.hidden) return;
  endOnShow = nameOfEnd(...missed);
  showEnd(missed[0]);
}

// The sheet opens at once, and is filled when the host has answered, unless another has come since.
async function fetchForSheet(kind, title, path) {
  openSheet(kind, title, paragraph("…"));
  const reply = await ask(path);
  if (!reply && isOpen(kind)) sheet.close();
  return isOpen(kind) && reply;
}

async function showEnd(id) {
  const title = say(words.game_number, { number: id });
  const end = await fetchForSheet("end", title, `end?game=${id}`);
  if (!end) return (endOnShow = null);
  Object.assign(faces, end.faces);
  const { places, ending, you } = end.scene;
  const rows = places.map(({ name, hand, score }) => [
    html("b", {}, named(name)),
    score !== null && [" · ", say(words.points, { number: score })],
    paragraph(hand.map(face)),
  ]);
  const past = { id, fingerprint: keep(id, end.fingerprint) };
  openSheet("end", title, [
    html("h3", {}, named(ending.title)),
    list(rows),
    ending.final && you !== null && button(words.coach, () => showCoach(past)),
    ending.final && room.me && button(words.save, () => showRecord(past)),
  ]);
}

async function showGames(before) {
  const page = await fetchForSheet(
    "games",
    words.games,
    before ? `games?before=${before}` : "games",
  );
  if (!page) return;
  const rows = page.games.map(({ id, people, over, result }) => {
    const names = people.map((name, place) => [place > 0 && ", ", named(name)]);
    const about = [
      say(words.game_number, { number: id }),
      " · ",
      named(result),
      html("small", {}, names),
    ];
    if (over) return button(about, () => showEnd(id), { class: "game" });
    const mayTakeUp = !room.running && room.aside.some((each) => each.id === id && each.mine);
    return html("div", { class: "game" }, paragraph(about), mayTakeUp && takeUpButton(id));
  });
  const older = page.more && button(words.older_games, () => showGames(page.games.at(-1).id));
  openSheet("games", words.games, [
    paragraph(rows.length ? page.tally : words.no_games),
    rows,
    older,
  ]);
}
