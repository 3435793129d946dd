// Keeps a person's attention: a sound and a buzz on their turn, and a screen that stays awake.

let audio = null;
let wakeLock = null;
let sounds = !document.cookie.includes("sounds=false");

function switchSounds() {
  sounds = !sounds;
  document.cookie = `sounds=${sounds}; max-age=${365 * 24 * 3600}; samesite=strict`;
  chime();
}

function chime() {
  if (!sounds || !audio) return;
  [660, 880].forEach((frequency, place) => {
    const start = audio.currentTime + 0.12 * place;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
  navigator.vibrate?.(80);
}

// Browsers allow sound only after a tap. A wake lock needs https or localhost, and ends when the
// tab is hidden, so each tap renews both.
addEventListener("click", async () => {
  (audio ??= new AudioContext()).resume();
  if (wakeLock?.released ?? true) wakeLock = await navigator.wakeLock?.request().catch(() => null);
});
