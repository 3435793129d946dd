// Takes in what the host sends, and shows its steps one at a time.

// Milliseconds for which a step stays, before somebody else's follows.
const PACE = { usual: 800, behind: 350, alert: 2000, ending: 5000, final: 6000 };
const BEHIND = 6; // steps

let game = null; // on show: its `step`, and those that are `coming`
let next = null; // the next game, which waits until the person has seen this game's end
let resting = false;
let outline = ""; // of what was drawn last

function followGame(message) {
  const newest = takeIn(message);
  document.title = (latestOf(newest).offer ? `▶ ${words.your_turn} · ` : "") + words.title;
  const atTheEnd = game && latestOf(game).ending?.final;
  if (atTheEnd && newest.id !== game.id && !game.asked) next = newest;
  else if (newest !== game) begin(newest);
  carryOn();
}

const outlineNow = () =>
  JSON.stringify([game.tally, Boolean(offerNow()), isCutOff(), room, next && newsOf(next)]);
const latestOf = ({ coming, step }) => (coming.at(-1) ?? step).scene;

// Adds the message to the game that it is about, as this browser's seat sees that game.
function takeIn({ you, game: id, fingerprint, rules, has_call, steps, earlier, tally, ...more }) {
  Object.assign(faces, more.faces, ...(rules ?? []).map(({ cards }) => cards));
  let newest = next ?? game;
  if (id && (id !== newest?.id || you !== newest.you)) {
    const fixed = { id, you, rules, has_call, fingerprint: keep(id, fingerprint) };
    newest = { ...fixed, coming: [], told: {}, seq: 0 };
  }
  for (const recap of earlier) note(newest, recap);
  newest.coming.push(...steps.filter((step) => step.seq > newest.seq));
  newest.seq = newest.coming.at(-1)?.seq ?? newest.seq;
  newest.tally = tally;
  return newest;
}

// `told` holds the sentences of each round, by turn.
const note = ({ told }, { round, turn, sentences }) => ((told[round] ??= {})[turn] = sentences);
const turnsTold = () => Object.values(game.told[game.step.scene.round]);

// A rematch is shown from its deal. Whoever joins a game sees it as it stands.
function begin(other) {
  const fromTheDeal = other.you === game?.you && other.coming[0].kind === "deal";
  [game, next] = [other, null];
  closeUnlessJoining();
  skipTo(game.coming.at(fromTheDeal && !isLeftOut() ? 0 : -1));
  if (room.awaited.includes(game.you)) wish("join", "", game.id);
}

const isAway = ({ places, you }) => places[you]?.resigned || places[you]?.stand_in;
const isOwnMove = ({ kind, seat, scene }) => kind === "move" && seat === scene.you;
const playsBoth = () => next && game.you && game.you === next.you;

// Play goes on without this phone if its person is away or moves elsewhere. It then skips what has
// piled up behind an end, or the others would wait while it shows all that.
const isLeftOut = () => isAway(latestOf(game)) || game.coming.some(isOwnMove);

const nextRound = () => skipTo(game.coming.at(isLeftOut() ? -1 : 0));

function skipTo(step) {
  while (game.coming[0] !== step) takeStep();
  stepOn();
}

function takeStep() {
  const step = (game.step = game.coming.shift());
  const { kind, scene, sentences } = step;
  note(game, step.recap);
  if (kind === "deal" || kind === "takeback" || scene.ending || isOwnMove(step)) game.alert = null;
  game.alert = sentences.findLast((each) => each.alert && each.seat === scene.you) ?? game.alert;
  if (kind !== "call" && kind !== "remark" && kind !== "resignation") lifted = null;
  remark = "";
}

function stepOn() {
  const wasYours = document.body.classList.contains("your-turn");
  takeStep();
  drawStep();
  onStep?.();
  fly(game.step);
  if (hasWon(game.step.scene)) throwConfetti();
  if (offerNow() && !wasYours) chime();
  const { sentences, scene, seat, drawn } = game.step;
  if (seat === scene.you && drawn.length) guardPass();
  replace(byId("spoken"), paragraph(sentences.map(({ whole }) => `${whole} `)));
  let pace = game.coming.length > BEHIND ? "behind" : "usual";
  if (sentences.some(({ alert }) => alert)) pace = "alert";
  if (scene.ending) pace = scene.ending.final ? "final" : "ending";
  resting = true;
  after("step", PACE[pace], () => {
    resting = false;
    carryOn();
  });
}

// The person's own move appears at once. A round's end stays until they have read it.
function carryOn() {
  if (next && (!playsBoth() || isAway(latestOf(next)))) return leaveUnasked();
  const [step] = game.coming;
  const { ending, you } = game.step.scene;
  const isOwn = you !== null && step?.seat === you;
  const waits = (ending && you !== null) || (resting && !isOwn);
  const newerEnd = ending && isLeftOut() && game.coming.findLast(({ scene }) => scene.ending);
  if (newerEnd) skipTo(newerEnd);
  else if (step && !waits) stepOn();
}

// Only a person who plays in both games is waited for. The others see the end, and are taken along.
function leaveUnasked() {
  if (game.coming.length) return skipTo(game.coming.at(-1));
  if (resting) return;
  if (!document.hidden) noteEndAsSeen();
  begin(next);
}

const likesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

function throwConfetti() {
  if (!likesMotion()) return;
  for (const suit of "SHCD".repeat(10)) {
    const piece = byId("board").appendChild(span("confetti", suitIcon(suit)));
    piece.style.left = `${100 * Math.random()}%`;
    const fall = { top: ["-10%", "100%"], rotate: ["0turn", `${4 * Math.random() - 2}turn`] };
    const timing = { duration: 1800 + 1200 * Math.random(), delay: 1200 * Math.random() };
    piece.animate(fall, timing).onfinish = () => piece.remove();
  }
}

// A played card comes from its seat, and drawn ones from the stockpile.
function fly({ seat, played, drawn }) {
  if (seat === null || !likesMotion()) return;
  const hand = document.querySelector(`[data-seat="${seat}"] .fan`);
  const from = (origin, card) => {
    const [start, end] = [origin, card].map((node) => node.getBoundingClientRect());
    const across = start.x + start.width / 2 - end.x - end.width / 2;
    const translate = [`${across}px ${start.y - end.y}px`, "0 0"];
    card.animate({ translate }, { duration: 300, easing: "ease-out" });
  };
  if (played) from(hand, document.querySelector("#pile .card:last-child"));
  const last = drawn.length ? [...hand.querySelectorAll(".back")].slice(-drawn.length) : [];
  for (const card of [...last, ...hand.querySelectorAll(".drawn .card")]) from(byId("stock"), card);
}
