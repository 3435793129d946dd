// Which frame is on show, and all the ways to change that.

const frames = game.frames;
const lastFrame = frames.length - 1;
const SECONDS_A_TURN = 1.4;

// The choices of hands to show, without those that would show the same.
const known = [...names.keys()].filter((seat) => frames[0].scene.places[seat].hand);
const ownLabel = game.own.length > 1 ? words.peoples_hands : names[game.own[0]];
const handViews = [
  known.length === names.length && { label: words.all_hands, seats: known, all: true },
  game.own.length > 0 && game.own.length < names.length && { label: ownLabel, seats: game.own },
  { label: words.no_hands, seats: [] },
].filter(Boolean);

let at = 0;
let decision = null; // the one that the coach explains
let handView = (!game.reveal && handViews.find(({ seats }) => seats === game.own)) || handViews[0];
let playing = null;

const startOf = (round) => frames.findIndex((frame) => frame.scene.round === round);

function titleOf(frame) {
  if (frame.scene.ending) return frame === frames[lastFrame] ? words.end : words.end_of_round;
  return say(words.turn_of, { number: frame.turn, total: frames[lastFrame].turn }).join("");
}

function drawCaption({ scene, sentences = [], waiting, taken_back = false }) {
  byId("board").classList.toggle("taken-back", taken_back);
  replace(
    byId("caption"),
    taken_back && [html("b", {}, words.taken_back), " "],
    sentences.map(sentenceOf),
    waiting && say(words.to_move, { name: named(names[scene.on_turn]) }),
  );
}

function draw() {
  const frame = frames[at];
  // What belongs to no seat, such as the order of the deck, goes with all hands.
  const isShown = (seat) => handView.all || handView.seats.includes(seat);
  // A round's end turns every hand up, unless the reader chose to see none.
  const turnedUp = frame.scene.ending && (handView.seats.length > 0 || handViews.length === 1);
  const marks = { ...frame, mover: frame.scene.on_turn, isShown: (n) => turnedUp || isShown(n) };
  drawTable(frame.scene, game.own[0] ?? 0, marks);
  layOutFans();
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
  for (const each of handViews) each.button.setAttribute("aria-pressed", each === handView);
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
  replace(byId("bad-link"), complaint);
  byId("bad-link").hidden = !complaint;
  draw();
}

function setPlaying(on) {
  clearInterval(playing);
  playing = on ? setInterval(playOn, 1000 * SECONDS_A_TURN) : null;
  byId("play").title = on ? words.pause : words.play;
  document.querySelector("#play use").setAttribute("href", on ? "#icon-pause" : "#icon-play");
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
  handView = chosen;
  draw();
}

const frameOf = (link) => frames.findIndex((frame) => frame.link === link);

function nextMistake() {
  const isLater = (each) =>
    decision ? decisions.indexOf(each) > decisions.indexOf(decision) : each.turn > frames[at].turn;
  const next = mistakes.find(isLater) ?? mistakes[0];
  if (!next) return;
  go(frameOf(`turn-${next.turn}`), { chosen: next });
  byId("decisions").scrollIntoView({ block: "nearest" });
}

// #turn-12 is the page's own form. #turn=12 and #12 are what people type.
function followAddress() {
  const link = location.hash.slice(1).replace(/^(turn\W?)?0*(?=\d+$)/i, "turn-");
  const chosen = decisions.find((each) => linkTo(each) === link);
  const index = frameOf(chosen ? `turn-${chosen.turn}` : link);
  if (index >= 0) return go(index, { chosen });
  const complaint = say(words.no_such_turn, { number: frames[lastFrame].turn });
  setPlaying(false);
  moveTo(startOf(game.opening), null, link && complaint);
}

const KEYS = {
  ArrowLeft: (held) => go(at - 1, { held }),
  ArrowRight: (held) => go(at + 1, { held }),
  Home: (held) => go(0, { held }),
  End: (held) => go(lastFrame, { held }),
  p: (held) => held || playOrPause(),
  h: (held) => held || show(handViews[(handViews.indexOf(handView) + 1) % handViews.length]),
  m: (held) => held || nextMistake(),
};

function listen() {
  const { Home: first, ArrowLeft: previous, p: play, ArrowRight: next, End: last } = KEYS;
  for (const [id, act] of Object.entries({ first, previous, play, next, last }))
    byId(id).addEventListener("click", () => act(false));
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
  for (const each of handViews) each.button = button(named(each.label), () => show(each));
  byId("hands").append(...handViews.map((each) => each.button));
  byId("hands").hidden = handViews.length < 2;
  if (game.own.length === 1) replace(byId("you"), say(words.you_are, { name: named(ownLabel) }));
  const rounds = frames[lastFrame].scene.round;
  for (let number = 1; number <= rounds; number++)
    byId("rounds").append(html("option", { value: number }, say(words.round, { number })));
  byId("rounds").hidden = rounds < 2;
  byId("slider").max = lastFrame;
  // If the link's width changed, so would the slider's, under the finger that drags it.
  byId("link").style.width = `${Math.max(...frames.map((frame) => titleOf(frame).length))}ch`;
  frames.forEach((frame, index) => {
    transcriptTurns[index].dataset.turn = frame.scene.ending ? "" : frame.turn;
    transcriptTurns[index].classList.toggle("taken-back", Boolean(frame.taken_back));
  });
  drawCoach((frame) => go(frames.indexOf(frame)));
  listen();
  followAddress();
}

begin();
