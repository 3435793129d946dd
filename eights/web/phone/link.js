// The connection to the host: what it sends, what it is asked, and what this browser keeps.

const SILENCE = 10_000; // the host's pulse comes more often than this
const RETRY = 1000;

// A browser opens only six connections to a host, and a stream holds one of them. So the tab that
// connected last keeps the only stream, and passes what it hears on to the other tabs.
const tabs = new BroadcastChannel(location.pathname);
let keeper = 0; // when that tab connected, with a random fraction to break a tie
let stream = null;
let watchdog = null;

function connect() {
  stream?.close();
  stream = new EventSource("events");
  keeper = Math.max(keeper, Date.now()) + Math.random();
  for (const type of ["message", "pulse", "error"]) stream.addEventListener(type, passOn);
  passOn({ type: "connect" });
}

function passOn({ type, data }) {
  const ends = type !== "connect" && type !== "message" && type !== "pulse";
  if (ends) stream.close();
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
  const cutOff = byId("cut-off");
  if (type !== "connect") cutOff.hidden = type !== "error" && type !== "offline";
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    if (patience === SILENCE) cutOff.hidden = false;
    connect();
  }, patience);
  if (type === "message") receive(JSON.parse(data));
}

// A phone drops its stream when the screen locks, and raises no error.
document.addEventListener("visibilitychange", () => document.hidden || connect());
for (const type of ["pageshow", "online"]) addEventListener(type, connect);
for (const type of ["pagehide", "offline"])
  addEventListener(type, (event) => stream.readyState !== stream.CLOSED && passOn(event));

// The host's reply, or null once the person has been told why there is none.
async function ask(path, body) {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    referrerPolicy: "strict-origin", // with none at all, some browsers also withhold the Origin
    signal: AbortSignal.timeout?.(3 * SILENCE),
  };
  try {
    const response = await fetch(path, body && post);
    if (response.ok) return await response.json();
    notify((await response.text()) || words.host_is_busy);
  } catch {
    notify(words.no_answer);
  }
  return null;
}

// The first value that this browser was given for a key. A host cannot change it afterwards.
const kept = {};
function keep(name, value) {
  const key = `${location.pathname}${name}`;
  try {
    localStorage.setItem(key, (kept[key] ??= localStorage.getItem(key) ?? value));
  } catch {
    kept[key] ??= value; // the browser stores nothing, so it lasts as long as the page
  }
  return kept[key];
}
