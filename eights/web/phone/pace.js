// Takes in what the host sends, and shows its steps one at a time.

const PACE = 800; // for which a step stays before somebody else's follows
const SENTENCES_SHOWN = 3;

let room = { free: [], notices: [] };
let game = null; // on show: its `step`, and those that are `coming`
let next = null; // a rematch, which waits until the person has seen this game's end
let resting = null;

function receive(message) {
  const { you, free, notices, steps, tally } = message;
  const before = room;
  room = { free, notices };
  Object.assign(suitNames, message.suits);
  Object.assign(faces, message.faces);
  let newest = next ?? game;
  if (message.game && (message.game !== newest?.id || you !== newest.you)) {
    const fingerprint = keep(message.game, message.fingerprint);
    newest = {
      id: message.game,
      you,
      fingerprint,
      rules: message.rules,
      coming: [],
      told: [],
      seq: 0,
    };
  }
  newest.coming.push(...steps.filter((step) => step.seq > newest.seq));
  newest.seq = newest.coming.at(-1)?.seq ?? newest.seq;
  newest.tally = tally;

  const heard = before.notices.at(-1)?.[0] ?? 0;
  const news = notices.filter(([at]) => at > heard).map(([, text]) => text);
  if (game && news.length) notify(...news);
  const latest = newest.coming.at(-1) ?? newest.step;
  document.title = latest.scene.offer ? "▶ Your turn · Crazy Eights" : "Crazy Eights";

  const asksWho = !you && (isOpen("seats") || game?.you || (!game && free.length > 0));
  if (newest === game) {
    if (String(free) !== String(before.free)) drawStep();
    carryOn();
  } else if (you && you === game?.you && !game.asked && hasEnded(game)) {
    next = newest;
    drawTurn();
  } else begin(newest);
  if (asksWho) offerSeats();
}

const hasEnded = ({ coming, step }) => (coming.at(-1) ?? step).scene.ending?.final;

// A rematch is shown from its deal. Whoever joins a game sees it as it stands.
function begin(other) {
  const fromTheDeal = other.you === game?.you && other.coming[0].kind === "deal";
  [game, next] = [other, null];
  sheet.close();
  while (!fromTheDeal && game.coming.length > 1) takeStep();
  stepOn();
}

function takeStep() {
  const step = (game.step = game.coming.shift());
  const earlier = step.kind === "deal" ? [] : game.told;
  const shown = Math.max(SENTENCES_SHOWN, step.sentences.length);
  game.told = [...earlier, ...step.sentences].slice(-shown);
  if (step.kind !== "call" && step.kind !== "remark") chosen = null;
  remark = "";
}

function stepOn() {
  const wasYours = document.body.classList.contains("your-turn");
  takeStep();
  drawStep();
  fly(game.step);
  if (offerNow() && !wasYours && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = null;
    carryOn();
  }, PACE);
}

// The person's own move appears at once. A round's end stays until they have read it.
function carryOn() {
  const [step] = game.coming;
  const { ending, you } = game.step.scene;
  const isOwn = you !== null && step?.seat === you;
  const waits = ending ? game.you !== null : resting && !isOwn;
  if (step && !waits && !(ending && resting)) stepOn();
  else drawTurn();
}

// A played card comes from its seat, and drawn ones from the stockpile.
function fly({ seat, played, drawn }) {
  if (seat === null || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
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
