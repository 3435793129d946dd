// The connection to the host: what it sends, what it is asked, and what this browser keeps.

const SILENCE = 10_000; // the host's pulse comes more often than this
const RETRY = 1000;

// Each timer has a name, and setting it again cancels what it was waiting for.
const timers = {};

function after(name, milliseconds, act) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(act, milliseconds);
}

// A browser opens only six connections to a host, and a stream holds one of them. So the tab that
// connected last keeps the only stream, and passes what it hears on to the other tabs.
const tabs = new BroadcastChannel(location.pathname);
let keeper = 0; // when that tab connected, with a random fraction to break a tie
let stream = null;

function connect() {
  stream?.close();
  stream = new EventSource("events");
  keeper = Math.max(keeper, Date.now()) + Math.random();
  for (const type of ["message", "pulse", "quit", "error"]) stream.addEventListener(type, passOn);
  passOn({ type: "connect" });
}

function passOn({ type, data }) {
  const ends = type !== "connect" && type !== "message" && type !== "pulse";
  if (ends) stream.close();
  if (type === "pulse") fetch("here", posting({})).catch(() => {});
  tabs.postMessage({ from: keeper, type, data });
  hear(type, data, ends ? RETRY : SILENCE);
}

tabs.addEventListener("message", ({ data: { from, type, data } }) => {
  if (type === "connect") keeper = Math.max(keeper, from);
  if (from !== keeper) return;
  stream?.close();
  hear(type, data, type === "pagehide" ? RETRY : SILENCE);
});

function hear(type, data, patience) {
  if (type === "message") replace(byId("cut-off"), words.cut_off);
  if (type === "quit") replace(byId("cut-off"), words.host_has_quit);
  if (type === "error") checkLink();
  after("watchdog", patience, () => {
    if (patience === SILENCE) setCutOff(true);
    connect();
  });
  if (type !== "connect") setCutOff(["quit", "error", "offline"].includes(type));
  if (type === "message") receive(JSON.parse(data));
  if (isCutOff()) document.title = words.title; // without the host it is nobody's turn
  // The table is drawn anew only if its outline changes, since a replaced button loses its tap.
  if (room?.table && outline !== outlineNow()) drawStep();
}

const isCutOff = () => document.body.classList.contains("cut-off");
const setCutOff = (isSo) => document.body.classList.toggle("cut-off", isSo);

// A stream does not say why it failed, so an ordinary request finds out. 403 is for a link whose
// address the host does not serve.
async function checkLink() {
  const response = await fetch("here", posting({})).catch(() => null);
  if ([403, 404].includes(response?.status)) replace(byId("cut-off"), words.link_replaced);
}

// A phone drops its stream when the screen locks, and raises no error.
document.addEventListener("visibilitychange", () => document.hidden || connect());
for (const type of ["pageshow", "online"]) addEventListener(type, connect);
for (const type of ["pagehide", "offline"])
  addEventListener(type, (event) => stream.readyState !== stream.CLOSED && passOn(event));

const posting = (body) => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
  referrerPolicy: "strict-origin", // with none at all, some browsers also withhold the Origin
  signal: AbortSignal.timeout?.(3 * SILENCE),
});

// The host's reply, or null once the person has been told why there is none.
async function ask(path, body) {
  try {
    const response = await fetch(path, body && posting(body));
    if (response.ok) return await response.json();
    notify((await response.text()) || words.host_is_busy);
  } catch {
    notify(words.no_answer);
  }
  return null;
}

let memory = {};
try {
  localStorage.probe = "";
  memory = localStorage;
} catch {
  // This browser stores nothing, so what it remembers lasts as long as the page.
}

const recall = (name) => memory[location.pathname + name];
const remember = (name, value) => (memory[location.pathname + name] = value);
// The first value that this browser was given for a name. A host cannot change it afterwards.
const keep = (name, value) => remember(name, recall(name) ?? value);
