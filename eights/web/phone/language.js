// Choosing a language. The host words everything, so each tab of this browser loads afresh.

const languageChanges = new BroadcastChannel(`${location.pathname}language`);
languageChanges.onmessage = () => location.reload();

function languagePicker() {
  const { lang } = document.documentElement;
  const options = words.languages.map(([name, value]) => html("option", { value }, name));
  const select = html("select", { class: "language", "aria-label": words.language }, options);
  select.value = lang;
  select.onchange = async () => {
    if (!(await ask("language", { code: select.value }))) return (select.value = lang);
    languageChanges.postMessage(select.value);
    location.reload();
  };
  return select;
}

byId("who-plays").after(languagePicker());
