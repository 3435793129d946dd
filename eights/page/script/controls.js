// Which frame is on show, and all the ways to change that.

const SECONDS_A_TURN = 1.4;
const lastFrame = frames.length - 1;
const { places } = frames[0].scene;

// The choices of hands to show, without those that would show the same.
const ownLabel = game.own.length > 1 ? words.peoples_hands : places[game.own[0]]?.name;
const handViews = [
  places.every(({ hand }) => hand) && { label: words.all_hands, all: true },
  game.own.length > 0 && game.own.length < places.length && { label: ownLabel, seats: game.own },
  { label: words.no_hands, none: true },
].filter(Boolean);

let at = 0;
let decision = null; // the one that the coach explains
let handView = (!game.reveal && handViews.find(({ seats }) => seats)) || handViews[0];
let playing = null;

const startOf = (round) => frames.findIndex((frame) => frame.scene.round === round);
const frameOf = (link) => frames.findIndex((frame) => frame.link === link);
const writeAddress = () => history.replaceState(null, "", `#${(decision ?? frames[at]).link}`);

function titleOf(frame) {
  if (frame.scene.ending) return frame === frames[lastFrame] ? words.end : words.end_of_round;
  return say(words.turn_of, { number: frame.turn, total: frames[lastFrame].turn }).join("");
}

function draw() {
  const frame = frames[at];
  const { scene, sentences = [], waiting, taken_back = false } = frame;
  // What belongs to no seat, such as the order of the deck, goes with all hands.
  const isShown = (seat) => handView.all || handView.seats?.includes(seat);
  // A round's end turns every hand up, unless the reader chose to see none.
  const turnedUp = scene.ending && (!handView.none || handViews.length === 1);
  const isHidden = (seat) => !turnedUp && !isShown(seat);
  drawTable(scene, game.own[0] ?? 0, { ...frame, mover: scene.on_turn, isHidden });
  layOutFans();
  byId("board").classList.toggle("taken-back", taken_back);
  replace(
    byId("caption"),
    taken_back && [html("b", {}, words.taken_back), " "],
    sentences.map(sentenceOf),
    waiting && withName(words.to_move, places[scene.on_turn].name),
  );
  markTranscript(at);
  listEvents(frame, isShown);
  markCoach(frame, decision);
  byId("slider").value = at;
  byId("slider").setAttribute("aria-valuetext", titleOf(frame));
  byId("rounds").value = scene.round;
  byId("link").textContent = titleOf(frame);
  byId("link").href = `#${frame.link}`;
  // Not `disabled`, which would drop the keyboard's focus.
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", at === lastFrame);
  for (const each of handViews) each.button.setAttribute("aria-pressed", each === handView);
}

// Browsers limit how often the address may change, so a held key or a drag writes it at its end.
function go(index, { keepAddress = false, chosen = null } = {}) {
  at = Math.max(0, Math.min(lastFrame, index));
  decision = frames[at].scene.ending ? null : (chosen ?? firstOf(decisionsIn(frames[at].turn)));
  byId("bad-link").hidden = true;
  setPlaying(false);
  draw();
  if (!keepAddress) writeAddress();
}

function setPlaying(on) {
  clearTimeout(playing);
  playing = on && setTimeout(playOn, 1000 * SECONDS_A_TURN);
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

function nextMistake() {
  const isLater = (each) => (decision ? each.x > decision.x : each.turn > frames[at].turn);
  const next = mistakes.find(isLater) ?? mistakes[0];
  if (!next) return;
  go(frameOf(`turn-${next.turn}`), { chosen: next });
  byId("decisions").scrollIntoView({ block: "nearest" });
}

// #turn-12 is the page's own form. #turn=12 and #12 are what people type.
function followAddress() {
  const link = location.hash.slice(1).replace(/^(turn\W?)?0*(?=\d+$)/i, "turn-");
  const chosen = decisions.find((each) => each.link === link);
  const index = frameOf(chosen ? `turn-${chosen.turn}` : link);
  if (index >= 0) return go(index, { chosen });
  go(startOf(game.opening), { keepAddress: true });
  replace(byId("bad-link"), withNumber(words.no_such_turn, frames[lastFrame].turn));
  byId("bad-link").hidden = !link;
}

const KEYS = {
  ArrowLeft: (held) => go(at - 1, { keepAddress: held }),
  ArrowRight: (held) => go(at + 1, { keepAddress: held }),
  Home: (held) => go(0, { keepAddress: held }),
  End: (held) => go(lastFrame, { keepAddress: held }),
  p: (held) => held || playOrPause(),
  h: (held) => held || show(handViews[(handViews.indexOf(handView) + 1) % handViews.length]),
  m: (held) => held || nextMistake(),
};
const BUTTONS = {
  first: "Home",
  previous: "ArrowLeft",
  play: "p",
  next: "ArrowRight",
  last: "End",
};

for (const [id, key] of Object.entries(BUTTONS)) byId(id).onclick = () => KEYS[key](false);
byId("slider").oninput = ({ target }) => go(Number(target.value), { keepAddress: true });
byId("slider").onchange = writeAddress;
byId("rounds").onchange = ({ target }) => go(startOf(Number(target.value)));
byId("transcript").onclick = ({ target }) => {
  const turn = target.closest("pre");
  if (turn && getSelection().isCollapsed) go(transcriptTurns.indexOf(turn));
};
addEventListener("hashchange", followAddress);
addEventListener("keyup", ({ key }) => key in KEYS && writeAddress());
addEventListener("keydown", (event) => {
  const act = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act(event.repeat);
});

document.body.classList.add("live");
for (const each of handViews) each.button = button(named(each.label), () => show(each));
byId("hands").append(...handViews.map((each) => each.button));
byId("hands").hidden = handViews.length < 2;
if (game.own.length === 1) replace(byId("you"), withName(words.you_are, ownLabel));
for (let round = 1; round <= frames[lastFrame].scene.round; round++)
  byId("rounds").append(html("option", { value: round }, withNumber(words.round, round)));
byId("rounds").hidden = byId("rounds").length < 2;
byId("slider").max = lastFrame;
// If the link's width changed, so would the slider's, under the finger that drags it.
byId("link").style.width = `${Math.max(...frames.map((frame) => titleOf(frame).length))}ch`;
drawCoach();
followAddress();
