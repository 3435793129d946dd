// The link to the host: what it sends, what it is asked, and what this browser keeps.

const SILENCE = 10_000; // the host's pulse comes more often than this
const RETRY = 1000;

let stream = null;
let watchdog = null;

function reconnectIn(milliseconds, cutOff) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    byId("cut-off").hidden = false;
    connect();
  }, milliseconds);
  byId("cut-off").hidden = !cutOff;
}

function connect() {
  stream?.close();
  stream = new EventSource("events");
  reconnectIn(SILENCE, !byId("cut-off").hidden);
  stream.addEventListener("pulse", () => reconnectIn(SILENCE, false));
  stream.addEventListener("message", ({ data }) => {
    reconnectIn(SILENCE, false);
    receive(JSON.parse(data));
  });
  stream.addEventListener("error", lose);
}

function lose() {
  stream.close();
  reconnectIn(RETRY, true);
}

// A phone drops its stream when the screen locks, and raises no error.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("pageshow", connect);
addEventListener("online", connect);
addEventListener("offline", lose);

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
    notify((await response.text()) || "The host is busy. Try again.");
  } catch {
    notify("The host did not answer. Try again.");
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

let noticeTimer = null;

function notify(...lines) {
  replace(byId("notice"), lines.join(" "));
  byId("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), 5000);
}
