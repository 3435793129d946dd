// Which frame is on show, and all the ways to change that.

const frames = game.frames;
const lastFrame = frames.length - 1;
const SECONDS_A_TURN = 1.4;

// The choices of hands to show, without those that would show the same.
const known = [...names.keys()].filter((seat) => frames[0].scene.places[seat].hand);
const ownLabel = game.own.length > 1 ? "People’s" : names[game.own[0]];
const showings = [
  known.length === names.length && { label: "All", seats: known, all: true },
  game.own.length > 0 && game.own.length < names.length && { label: ownLabel, seats: game.own },
  { label: "None", seats: [] },
].filter(Boolean);

let at = 0;
let decision = null; // the one that the coach explains
let showing = (!game.reveal && showings.find(({ seats }) => seats === game.own)) || showings[0];
let playing = null;

const startOf = (round) => frames.findIndex((frame) => frame.scene.round === round);

function titleOf(frame) {
  if (!frame.scene.ending) return `Turn ${frame.turn} of ${frames[lastFrame].turn}`;
  return frame === frames[lastFrame] ? "The end" : "Round’s end";
}

function drawCaption({ scene, sentences = [], waiting, taken_back = false }) {
  byId("board").classList.toggle("taken-back", taken_back);
  replace(
    byId("caption"),
    taken_back && html("b", {}, "Taken back later: "),
    sentences.map(sentenceOf),
    waiting && sentenceOf({ who: names[scene.on_turn], text: "is to move" }),
  );
}

function draw() {
  const frame = frames[at];
  // What belongs to no seat, such as the order of the deck, goes with all hands.
  const isShown = (seat) => showing.all || showing.seats.includes(seat);
  // A round's end turns every hand up, unless the reader chose to see none.
  const turnedUp = frame.scene.ending && (showing.seats.length > 0 || showings.length === 1);
  const marks = { ...frame, mover: frame.scene.on_turn, isShown: (n) => turnedUp || isShown(n) };
  drawTable(frame.scene, game.own[0] ?? 0, marks);
  drawCaption(frame);
  markTranscript(at);
  listEvents(frame, isShown);
  markCoach(frame, decision);
  byId("slider").value = at;
  byId("slider").setAttribute("aria-valuetext", titleOf(frame));
  byId("rounds").value = frame.scene.round;
  byId("link").textContent = titleOf(frame);
  byId("link").href = `#${frame.link}`;
  // Not `disabled`, which would drop the keyboard's focus.
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", at === lastFrame);
  for (const each of showings) each.button.setAttribute("aria-pressed", each === showing);
  fitTable();
}

function writeAddress() {
  history.replaceState(null, "", `#${decision ? linkTo(decision) : frames[at].link}`);
}

// Browsers limit how often the address may change, so a held key or a drag writes it at its end.
function go(index, { held = false, chosen = null } = {}) {
  setPlaying(false);
  moveTo(index, chosen);
  if (!held) writeAddress();
}

function moveTo(index, chosen, complaint = "") {
  at = Math.max(0, Math.min(lastFrame, index));
  decision = frames[at].scene.ending ? null : (chosen ?? firstOf(decisionsIn(frames[at].turn)));
  byId("astray").textContent = complaint;
  byId("astray").hidden = !complaint;
  draw();
}

function setPlaying(on) {
  clearInterval(playing);
  playing = on ? setInterval(playOn, 1000 * SECONDS_A_TURN) : null;
  byId("play").setAttribute("aria-label", on ? "Pause" : "Play");
  byId("play")
    .querySelector("use")
    .setAttribute("href", on ? "#icon-pause" : "#icon-play");
}

function playOn() {
  go(at + 1);
  setPlaying(at < lastFrame);
}

function playOrPause() {
  if (at === lastFrame) go(0);
  setPlaying(!playing);
}

function show(chosen) {
  showing = chosen;
  draw();
}

const frameOf = (link) => frames.findIndex((frame) => frame.link === link);

function nextMistake() {
  const isLater = (each) =>
    decision ? decisions.indexOf(each) > decisions.indexOf(decision) : each.turn > frames[at].turn;
  const next = mistakes.find(isLater) ?? mistakes[0];
  if (next) go(frameOf(`turn-${next.turn}`), { chosen: next });
}

// "#turn-12" is the page's own form. "#turn=12" and "#12" are what people type.
function followAddress() {
  const link = location.hash.slice(1).replace(/^(turn\W?)?0*(?=\d+$)/i, "turn-");
  const chosen = decisions.find((each) => linkTo(each) === link);
  const index = frameOf(chosen ? `turn-${chosen.turn}` : link);
  if (index >= 0) return go(index, { chosen });
  const complaint = `The link names no turn of this game, whose last is ${frames[lastFrame].turn}.`;
  setPlaying(false);
  moveTo(startOf(game.opening), null, link && complaint);
}

const KEYS = {
  ArrowLeft: (held) => go(at - 1, { held }),
  ArrowRight: (held) => go(at + 1, { held }),
  Home: (held) => go(0, { held }),
  End: (held) => go(lastFrame, { held }),
  p: (held) => held || playOrPause(),
  h: (held) => held || show(showings[(showings.indexOf(showing) + 1) % showings.length]),
  m: (held) => held || nextMistake(),
};

function listen() {
  const buttons = {
    first: KEYS.Home,
    previous: KEYS.ArrowLeft,
    play: KEYS.p,
    next: KEYS.ArrowRight,
    last: KEYS.End,
  };
  for (const [id, act] of Object.entries(buttons))
    byId(id).addEventListener("click", () => act(false));
  for (const each of showings) each.button.addEventListener("click", () => show(each));
  byId("slider").addEventListener("input", ({ target }) =>
    go(Number(target.value), { held: true }),
  );
  byId("slider").addEventListener("change", writeAddress);
  byId("rounds").addEventListener("change", ({ target }) => go(startOf(Number(target.value))));
  byId("transcript").addEventListener("click", ({ target }) => {
    const turn = target.closest("pre");
    if (turn && getSelection().isCollapsed) go(transcriptTurns.indexOf(turn));
  });
  addEventListener("hashchange", followAddress);
  addEventListener("keyup", ({ key }) => key in KEYS && writeAddress());
  addEventListener("keydown", (event) => {
    const act = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act(event.repeat);
  });
}

function begin() {
  for (const node of document.querySelectorAll(".scripted")) node.hidden = false;
  document.body.classList.add("live");
  for (const each of showings) each.button = html("button", {}, html("bdi", {}, each.label));
  byId("hands").append(
    html(
      "div",
      {},
      showings.map(({ button }) => button),
    ),
  );
  byId("hands").hidden = showings.length < 2;
  const rounds = [...new Set(frames.map((frame) => frame.scene.round))];
  replace(
    byId("rounds"),
    rounds.map((round) => html("option", { value: round }, `Round ${round}`)),
  );
  byId("rounds").hidden = rounds.length < 2;
  byId("slider").max = lastFrame;
  // If the link's width changed, so would the slider's, under the finger that drags it.
  byId("link").style.width = `${Math.max(11, 8 + 2 * String(frames[lastFrame].turn).length)}ch`;
  frames.forEach((frame, index) => {
    transcriptTurns[index].dataset.turn = frame.scene.ending ? "" : frame.turn;
    transcriptTurns[index].classList.toggle("taken-back", Boolean(frame.taken_back));
  });
  drawCoach((frame) => go(frames.indexOf(frame)));
  listen();
  followAddress();
}

begin();
