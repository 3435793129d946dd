// What a tap does. One that can do nothing says why.

const DOUBLE_TAP = 450; // milliseconds within which a second tap is not meant for the next move
const AFTER_A_DRAW = 1000; // likewise for Pass, which takes the place of Draw

let lifted = null; // the id of the card that is chosen, and not yet played
let remark = ""; // on the last tap, in place of the prompt
let answers = Promise.resolve(); // those that are on their way to the host
let onStep = null;

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const offerNow = () => (game.coming.length || isCutOff() ? null : game.step.scene.offer);
const cardIn = (id) => byId(id)?.firstChild.dataset.card;

async function once(act) {
  const panel = byId("turn");
  if (panel.getAttribute("aria-busy") === "true") return blink(byId("actions"));
  panel.setAttribute("aria-busy", true);
  await Promise.all([act(), pause(DOUBLE_TAP)]);
  panel.setAttribute("aria-busy", false);
}

const blink = (node) => node.animate({ opacity: [0.3, 1] }, 250);
const send = (what, move) => ask("answer", { game: game.id, seq: game.step.seq, do: what, move });

// An answer names the last event that the person has seen, so it waits for the step of the answer
// before it. That way a call and a move are both taken, however quickly they follow each other.
function sendInOrder(what, move) {
  return (answers = answers.then(async () => {
    if (what === "call" && offerNow()?.called) return blink(byId("call"));
    const shown = new Promise((done) => (onStep = done));
    if (await send(what, move)) await Promise.race([shown, pause(SILENCE)]);
  }));
}

function lift(id) {
  [lifted, remark] = [id, id ? faces[cardIn(id)].does || words.tap_again : ""];
  drawTurn();
}

function refuse(why) {
  [lifted, remark] = [null, why];
  drawTurn();
  blink(byId("prompt"));
  // Off turn it gives way again to who is playing, or who has won.
  if (!offerNow()) after("refusal", 3000, () => offerNow() || lift(null));
}

// Why a card, "draw" or "pass" is no move now. Nothing if it is one.
function refusalOf(move) {
  const offer = offerNow();
  if (isCutOff()) return words.waiting_for_host;
  if (!offer) return game.step.scene.ending ? words.round_is_over : words.not_your_turn;
  if (offer.suits.length) return !offer.suits.includes(move) && words.suit_first;
  return offer.refusals[move];
}

function guardPass() {
  document.body.classList.add("just-drew");
  after("pass", AFTER_A_DRAW, () => document.body.classList.remove("just-drew"));
}

function makeMove(move) {
  if (refusalOf(move)) refuse(refusalOf(move));
  else if (move === "pass" && document.body.matches(".just-drew")) blink(byId("actions"));
  else once(() => sendInOrder("move", move));
}

const tapCard = (id) => (id === lifted || refusalOf(cardIn(id)) ? makeMove(cardIn(id)) : lift(id));

// Makes a button's action wait for the person's turn.
const onTurn = (act) => () => (offerNow() ? act() : refuse(refusalOf()));
const call = onTurn(() => sendInOrder("call"));
const undo = onTurn(() => once(() => sendInOrder("undo")));
const play = onTurn(() => (lifted ? tapCard(lifted) : refuse(words.tap_a_card_first)));
const hint = onTurn(() => once(askForHint));

async function askForHint() {
  notify(words.thinking);
  const given = await answers.then(() => send("hint"));
  if (!given) return;
  byId("notice").hidden = true;
  showHint(given.lines);
  if (offerNow()?.cards.includes(given.move)) lift(`card-${given.move}`);
}

// An end counts as seen once the person has gone on from it by a tap.
function goOn(act) {
  noteEndAsSeen();
  once(act);
}

function rematch() {
  if (next) return begin(next);
  game.asked = true;
  return wish("deal", "", game.id);
}

byId("board").addEventListener("click", ({ target }) => {
  if (game && !target.closest("button")) lift(null);
});
addEventListener("keydown", ({ key }) => key === "Escape" && game && !sheet.open && lift(null));
