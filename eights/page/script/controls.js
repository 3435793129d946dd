// Which frame is on show, and all the ways to change that.

const frames = game.frames;
const lastFrame = frames.length - 1;
const SECONDS_A_TURN = 1.4;

// The choices of hands to show, without those that would show the same.
const known = game.names
  .map((_, seat) => seat)
  .filter((seat) => typeof frames[0].hands[seat] === "string");
const ownLabel =
  game.own.length > 1
    ? "People’s"
    : game.roles[game.own[0]] === "you"
      ? "Yours"
      : game.names[game.own[0]];
const showings = [
  known.length === game.names.length && { label: "All", seats: known, all: true },
  game.own.length > 0 &&
    game.own.length < game.names.length && { label: ownLabel, seats: game.own },
  { label: "None", seats: [] },
].filter(Boolean);

let at = 0;
let showing = (!game.reveal && showings.find(({ seats }) => seats === game.own)) || showings[0];
let playing = null;

const startOf = (round) => frames.findIndex((frame) => frame.round === round);

function titleOf(frame) {
  if (!frame.end) return `Turn ${frame.turn} of ${frames[lastFrame].turn}`;
  return frame === frames[lastFrame] ? "The end" : "Round’s end";
}

function draw() {
  const frame = frames[at];
  // What belongs to no seat, such as the order of the deck, goes with all hands.
  const isShown = (seat) => showing.all || showing.seats.includes(seat);
  // A round's end turns every hand up, unless the reader chose to see none.
  const turnedUp = frame.end && (showing.seats.length > 0 || showings.length === 1);
  drawTable(frame, (seat) => turnedUp || isShown(seat));
  markTranscript(at);
  listEvents(frame, isShown);
  markCoach(frame);
  byId("slider").value = at;
  byId("slider").setAttribute("aria-valuetext", titleOf(frame));
  byId("rounds").value = frame.round;
  byId("link").textContent = titleOf(frame);
  byId("link").href = `#${frame.link}`;
  // Not `disabled`, which would drop the keyboard's focus.
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", at === lastFrame);
  for (const each of showings) each.button.setAttribute("aria-pressed", each === showing);
}

function writeAddress() {
  history.replaceState(null, "", `#${frames[at].link}`);
}

// Browsers limit how often the address may change, so a held key or a drag writes it at its end.
function go(index, { held = false } = {}) {
  setPlaying(false);
  const from = at;
  at = Math.max(0, Math.min(lastFrame, index));
  if (at !== from) draw();
  if (!held) writeAddress();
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

function nextMistake() {
  const next = mistakes.find(({ turn }) => turn > frames[at].turn) ?? mistakes[0];
  if (next) go(frames.findIndex((frame) => frame.turn === next.turn));
}

// "#turn-12" is the page's own form. "#turn=12" and "#12" are what people type.
function addressed() {
  const link = location.hash.slice(1).replace(/^(turn\W?)?0*(?=\d+$)/i, "turn-");
  const index = frames.findIndex((frame) => frame.link === link);
  return index < 0 ? startOf(game.opening) : index;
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
  addEventListener("hashchange", () => go(addressed()));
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
  const rounds = [...new Set(frames.map((frame) => frame.round))];
  replace(
    byId("rounds"),
    rounds.map((round) => html("option", { value: round }, `Round ${round}`)),
  );
  byId("rounds").hidden = rounds.length < 2;
  byId("slider").max = lastFrame;
  frames.forEach(
    (frame, index) => (transcriptTurns[index].dataset.turn = frame.end ? "" : frame.turn),
  );
  drawCoach((frame) => go(frames.indexOf(frame)));
  listen();
  at = addressed();
  draw();
}

begin();
