// The results browser. A record is split into chunks by date, and only those needed are loaded, newest first.
(() => {
  "use strict";
  const PAGE_ROWS = 50;
  const { columns, competitionNames } = JSON.parse(document.getElementById("results-data").textContent);
  const form = document.getElementById("filters");
  const fields = form.elements;
  const body = document.querySelector("#results tbody");
  const count = document.getElementById("count");
  const more = document.getElementById("more");

  const loading = new Map();
  const waiting = new Map();
  window.receiveResults = (name, content) => waiting.get(name)(content);

  function load(name) {
    if (!loading.has(name)) {
      loading.set(name, new Promise((resolve, reject) => {
        waiting.set(name, resolve);
        const script = Object.assign(document.createElement("script"), { src: `data/${name}.js` });
        script.onerror = () => {
          loading.delete(name);
          count.textContent = "Some results could not be loaded. Reload the page to try again.";
          reject(new Error(`Cannot load ${script.src}`));
        };
        document.head.append(script);
      }));
    }
    return loading.get(name);
  }

  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const clubs = new Set([...document.getElementById("clubs").options].map((option) => fold(option.value)));

  // Up to `limit` rows that pass the filters, and how many do in all (null if that needs more chunks).
  async function search({ record, competition, season, club }, limit) {
    const inScope = (c, s) => (!competition || c === competition) && (!season || s === season);
    const typed = fold(club);
    // A club's whole name means that club alone, so "Inter" leaves out "Internacional".
    const isClub = (name) => (clubs.has(typed) ? fold(name) === typed : fold(name).includes(typed));
    const index = await load(`${record}/index`);
    const sizes = index.map((groups) => groups.reduce((sum, [c, s, n]) => sum + (inScope(c, s) ? n : 0), 0));
    const chunks = [...sizes.keys()].filter((chunk) => sizes[chunk]);
    const rows = [];
    while (chunks.length && rows.length <= limit) {
      for (const values of [...(await load(`${record}/${chunks.pop()}`))].reverse()) {
        const row = Object.fromEntries(columns.map((column, i) => [column, values[i]]));
        if (inScope(row.competition, row.season) && (!typed || isClub(row.home_team) || isClub(row.away_team))) {
          rows.push(row);
        }
      }
    }
    const total = typed ? (chunks.length ? null : rows.length) : sizes.reduce((sum, n) => sum + n, 0);
    return { rows: rows.slice(0, limit), total };
  }

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function tableRow(row) {
    const percent = (p) => `${(100 * p).toFixed(1)}%`;
    const time = (stamp) => stamp.slice(0, 16).replace("T", " ");
    const marked = (pick, isHit) => [`${pick} `, element("span", isHit ? "badge hit" : "badge", isHit ? "hit" : "miss")];
    const cells = [
      [`${row.home_team} v ${row.away_team}`, element("small", "", `${row.match_date} · ${competitionNames[row.competition]}`)],
      [`${row.home_goals}–${row.away_goals}`],
      marked(row.pick_outcome[0].toUpperCase() + row.pick_outcome.slice(1), row.is_outcome_hit),
      row.pick_home_goals === null ? ["-"] : marked(`${row.pick_home_goals}–${row.pick_away_goals}`, row.is_exact_hit),
      [row.prob_home === null ? "-" : [row.prob_home, row.prob_draw, row.prob_away].map(percent).join(" · ")],
      [row.brier === null ? "-" : row.brier.toFixed(4)],
      [
        row.recorded_at ? time(row.recorded_at) : "Not in the ledger",
        row.made_at ? element("small", "", `made ${time(row.made_at)}`) : "",
      ],
    ];
    return element("tr", "", ...cells.map((content) => element("td", "", ...content)));
  }

  function offer(select, everything, choices, wanted) {
    select.replaceChildren(new Option(everything, ""), ...choices.map(([value, text]) => new Option(text, value)));
    select.value = choices.some(([value]) => value === wanted) ? wanted : "";
  }

  const chosen = () => Object.fromEntries(new FormData(form));
  let latestRequest = 0;

  async function show(wanted, limit = PAGE_ROWS) {
    const request = ++latestRequest;
    body.setAttribute("aria-busy", "true");
    const groups = (await load(`${fields.record.value}/index`)).flat();
    if (request !== latestRequest) return;
    const distinct = (i) => [...new Set(groups.map((group) => group[i]))];
    const competitions = distinct(0).map((code) => [code, competitionNames[code]]);
    offer(fields.competition, "All competitions", competitions.sort((a, b) => a[1].localeCompare(b[1], "en")), wanted.competition);
    offer(fields.season, "All seasons", distinct(1).sort().reverse().map((season) => [season, season]), wanted.season);

    const filters = chosen();
    const { rows, total } = await search(filters, limit);
    if (request !== latestRequest) return;
    body.replaceChildren(...rows.map(tableRow));
    const ofTotal = total === null ? "" : ` of ${total.toLocaleString("en")}`;
    count.textContent = rows.length ? `Showing ${rows.length.toLocaleString("en")}${ofTotal}` : "No forecast fits these filters.";
    more.hidden = rows.length === total;
    history.replaceState(null, "", `#${new URLSearchParams(Object.entries(filters).filter(([, value]) => value))}`);
    body.setAttribute("aria-busy", "false");
  }

  function csvCell(value) {
    if (typeof value !== "string") return value ?? "";
    // A spreadsheet would run text that starts like a formula.
    const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
    return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }

  async function download() {
    const filters = chosen();
    const { forecaster, basis } = fields.record.selectedOptions[0].dataset;
    const { rows } = await search(filters, Infinity);
    const lines = [["forecaster", "basis", ...columns], ...rows.map((row) => [forecaster, basis, ...Object.values(row)])];
    const file = new Blob(lines.map((line) => `${line.map(csvCell).join(",")}\n`), { type: "text/csv" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${filters.record}.csv` }).click();
  }

  function showLinked() {
    const linked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if ([...fields.record.options].some((option) => option.value === linked.record)) fields.record.value = linked.record;
    fields.club.value = linked.club ?? "";
    show(linked);
  }

  form.addEventListener("input", () => show(chosen()));
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => show(chosen(), body.rows.length + 4 * PAGE_ROWS));
  document.getElementById("download").addEventListener("click", download);
  addEventListener("hashchange", showLinked);
  showLinked();
})();
