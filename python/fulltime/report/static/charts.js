// Draws each element with a data-chart attribute, as a Vega-Lite chart in the page's colours.
(() => {
  "use strict";
  const data = JSON.parse(document.getElementById("chart-data").textContent);
  const darkMode = matchMedia("(prefers-color-scheme: dark)");
  const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  const number = (field, more) => ({ field, type: "quantitative", ...more });
  const guide = (encoding) => ({
    data: { values: [{}] },
    mark: { type: "rule", color: colour("muted"), strokeDash: [4, 4] },
    encoding,
  });

  const charts = {
    curve: () => ({
      height: 240,
      data: { values: data.curve },
      layer: [
        guide({ y: { datum: 0, type: "quantitative" } }),
        {
          mark: { type: "line", strokeWidth: 2, point: { opacity: 0, size: 150 } },
          encoding: {
            x: { field: "date", type: "temporal", title: null, scale: { type: "utc" }, axis: { grid: false, tickCount: 6 } },
            y: number("gap", { title: "Summed gap" }),
            tooltip: [
              { field: "day", title: "Up to" },
              number("n", { title: "Matches", format: "," }),
              number("gap", { title: "Summed gap", format: "+.2f" }),
            ],
          },
          transform: [{ calculate: "utcFormat(datum.date, '%Y-%m-%d')", as: "day" }],
        },
      ],
    }),

    calibration: (element) => {
      const share = (title) => ({ title, scale: { domain: [0, 1] }, axis: { format: "%", values: [0, 0.25, 0.5, 0.75, 1] } });
      const x = number("mean_prob", share("Forecast"));
      const at = (datum) => ({ datum, type: "quantitative" });
      return {
        height: 250,
        data: { values: data.calibration.filter((bin) => bin.outcome === element.dataset.outcome) },
        layer: [
          guide({ x: at(0), y: at(0), x2: { datum: 1 }, y2: { datum: 1 } }),
          { mark: "rule", encoding: { x, y: number("ci_low", share("Observed")), y2: { field: "ci_high" } } },
          {
            mark: { type: "point", size: 55, opacity: 1 },
            encoding: {
              x,
              y: number("observed_rate"),
              fill: { condition: { test: "datum.is_small", value: colour("panel") }, value: colour("accent") },
              tooltip: [
                number("n", { title: "Forecasts", format: "," }),
                number("mean_prob", { title: "Forecast", format: ".1%" }),
                number("observed_rate", { title: "Observed", format: ".1%" }),
              ],
            },
          },
          {
            transform: [
              { calculate: "(datum.bin + 0.5) / 10", as: "middle" },
              { calculate: "datum.n < 1000 ? datum.n : format(datum.n, '.2~s')", as: "count" },
            ],
            mark: { type: "text", fontSize: 9, color: colour("muted") },
            encoding: { x: number("middle"), y: { value: -12 }, text: { field: "count" } },
          },
        ],
      };
    },

    competitions: (element) => {
      const format = data.is_gap ? "+.3f" : ".0%";
      const title = data.is_gap ? "Brier gap" : "Outcome accuracy";
      const y = { field: "name", type: "nominal", title: null, axis: { labelLimit: element.clientWidth * 0.45 } };
      return {
        height: 26 * data.competitions.length,
        data: { values: data.competitions },
        layer: [
          ...(data.is_gap ? [guide({ x: { datum: 0, type: "quantitative" } })] : []),
          {
            mark: { type: "rule", strokeWidth: 2 },
            encoding: { y, x: number("low", { title, axis: { format, tickCount: 5 } }), x2: { field: "high" } },
          },
          {
            mark: { type: "circle", size: 70, opacity: 1 },
            encoding: {
              y,
              x: number("value"),
              tooltip: [
                { field: "name", title: "Competition" },
                number("n", { title: "Matches", format: "," }),
                number("value", { title, format }),
              ],
            },
          },
        ],
      };
    },
  };

  const theme = () => ({
    background: null,
    font: "system-ui, sans-serif",
    view: { stroke: null },
    mark: { color: colour("accent") },
    rule: { color: colour("accent") },
    axis: {
      domain: false,
      ticks: false,
      gridColor: colour("line"),
      labelColor: colour("muted"),
      labelFlush: false,
      labelFontSize: 11,
      labelSeparation: 6,
      labelPadding: 6,
      titleColor: colour("muted"),
      titleFontWeight: "normal",
    },
  });

  const draw = () => {
    for (const element of document.querySelectorAll("[data-chart]")) {
      const spec = charts[element.dataset.chart](element);
      vegaEmbed(
        element,
        { width: "container", autosize: { type: "fit-x", contains: "padding" }, config: theme(), ...spec },
        { actions: false, renderer: "svg", tooltip: { theme: darkMode.matches ? "dark" : "light" } },
      );
    }
  };
  darkMode.addEventListener("change", draw);
  draw();
})();
