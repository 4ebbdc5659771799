/** The page's filters. The whole report is readable without them. */
export const SCRIPT: string = `
const form = document.getElementById("filters");
const severities = ["low", "medium", "high", "critical"];
const plugins = [...document.querySelectorAll("#grid tbody tr")].map((row) => {
  const section = document.getElementById(row.dataset.plugin);
  const text = (row.textContent + section.textContent).toLowerCase();
  return { row, section, text, findings: [...section.querySelectorAll(".finding")] };
});

function applyFilters() {
  const { search, grade, severity, kind } = Object.fromEntries(new FormData(form));
  const least = severities.indexOf(severity);
  for (const { row, section, text, findings } of plugins) {
    for (const finding of findings) {
      finding.hidden = severities.indexOf(finding.dataset.severity) < least;
    }
    const matches = text.includes(search.trim().toLowerCase()) &&
      (!grade || row.dataset.grade === grade) &&
      (!kind || row.dataset.kinds.split(" ").includes(kind)) &&
      (!severity || findings.some((finding) => !finding.hidden));
    row.hidden = section.hidden = !matches;
  }
  const shown = plugins.filter(({ row }) => !row.hidden).length;
  form.elements.shown.value = shown + " of " + plugins.length + " shown";
}

form.hidden = false;
form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
for (const { row, section } of plugins) {
  row.querySelector("a").addEventListener("click", () => section.open = true);
}
applyFilters();
`;
