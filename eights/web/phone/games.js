// The room's games, and the ends that a person has missed.

let endOnShow = null;

const nameOfEnd = (id, round) => `end ${id} ${round}`; // round 0 is the game's end
const roundEndedBy = ({ ending, round }) => ending && (ending.final ? 0 : round);
const noteEndAsSeen = () => remember(nameOfEnd(game.id, roundEndedBy(game.step.scene)), "seen");

sheet.addEventListener("close", () => {
  if (!endOnShow || sheet.open) return;
  if (!document.hidden) remember(endOnShow, "seen");
  endOnShow = null;
  showMissedEnd();
});

// The last game's, and the last round's of a match that goes on.
function ownEnds() {
  const playing = room.running && (next ?? game);
  const { round, ending } = playing?.you ? latestOf(playing) : {};
  const ends = room.last_end ? [[room.last_end, 0]] : [];
  return round > 1 && !ending ? [...ends, [playing.id, round - 1]] : ends;
}

// Those that are on show, or still to come.
function stepsOf(id) {
  if (id === game?.id) return [game.step, ...game.coming];
  return id === next?.id ? next.coming : [];
}

function showMissedEnd() {
  const isOnItsWay = (id, round) => stepsOf(id).some(({ scene }) => roundEndedBy(scene) === round);
  const missed = ownEnds().find((end) => !recall(nameOfEnd(...end)) && !isOnItsWay(...end));
  if (!missed || sheet.open || document.hidden) return;
  endOnShow = nameOfEnd(...missed);
  showEnd(missed[0]);
}

async function showEnd(id) {
  const title = withNumber(words.game_number, id);
  const end = await fetchForSheet("end", title, `end?game=${id}`);
  if (!end) return (endOnShow = null);
  Object.assign(faces, end.faces);
  const { places, ending, you } = end.scene;
  const rows = places.map(({ name, hand, score, resigned }) => [
    html("b", {}, named(name)),
    score !== null && [" · ", withNumber(words.points, score)],
    resigned && [" · ", words.resigned],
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

function gameRow({ id, people, over, result }) {
  const names = people.map((name, place) => [place > 0 && ", ", named(name)]);
  const title = [withNumber(words.game_number, id), " · ", named(result)];
  const about = span("column", html("span", {}, title), span("note", names));
  if (over) return button(about, () => showEnd(id), { class: "game" });
  const mayTakeUp = !room.running && room.aside.some((each) => each.id === id && each.mine);
  return html("div", { class: "row news game" }, about, mayTakeUp && takeUpButton(id));
}

async function showGames(query = "") {
  const page = await fetchForSheet("games", words.games, `games${query}`);
  if (!page) return;
  const { games, tally, more } = page;
  const older = more && button(words.older_games, () => showGames(`?before=${games.at(-1).id}`));
  const heading = paragraph(games.length ? tally : words.no_games);
  openSheet("games", words.games, [heading, games.map(gameRow), older]);
}
