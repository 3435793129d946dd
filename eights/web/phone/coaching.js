// The coach's sheet.

async function showCoach() {
  const title = words.coach_title;
  openSheet("coach", title, paragraph(words.coach_at_work));
  const coaching = await ask(`coach?game=${game.id}`);
  if (!isOpen("coach")) return;
  if (!coaching) return sheet.close();
  const { outcome, remark, decisions } = coaching;
  const mistakes = decisions.filter((each) => each.mistake);
  const found = mistakes.length ? counted(mistakes.length, "mistake") : "No clear mistake";
  openSheet("coach", title, [
    paragraph(html("b", {}, outcome), " ", remark),
    decisions.length > 0 && [
      html("h3", {}, `${found} in ${counted(decisions.length, "choice")}`),
      mistakes.map(({ turn, told, reason }) => paragraph(`Turn ${turn}: ${told} `, reason)),
      html("table", {}, [
        html("caption", {}, words.coach_chances),
        decisions.map(rowOf),
      ]),
    ],
  ]);
}

function rowOf({ turn, played, chances, labels, mistake }) {
  const [move, percent] = labels[played];
  const bar = html("span", { class: "bar" });
  bar.style.width = `${100 * chances[played]}%`;
  const cells = [`Turn ${turn}`, mistake ? `${move} ?` : move, bar, percent];
  return html("tr", { class: mistake ? "grave" : "" }, eachIn("td", cells));
}
