
const SINGLE_MESSAGES = "single messages";
const LANE_HEIGHT = 28;
let charts = [];

const colour = (name) => getComputedStyle(document.body).getPropertyValue(name);

function clock(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
}

function readTimeline(place) {
  const timeline = JSON.parse(place.dataset.timeline);
  const faults = timeline.faults.map(([from, until, recovered, kind]) => ({ from, until, recovered, ...timeline.kinds[kind] }));
  return { ...timeline, faults, outages: faults.filter((fault) => fault.outage) };
}

// Names only what was going on at that very moment.
function stateAt(timeline, seconds) {
  const named = (faults) => [...new Set(faults.map((fault) => `${fault.action} of ${fault.target}`))].join(", ");
  const during = named(timeline.outages.filter(({ from, until }) => from <= seconds && seconds <= until));
  const after = named(timeline.outages.filter(({ until, recovered }) => until < seconds && seconds <= recovered));
  const paused = timeline.pauses.some(([from, until]) => from <= seconds && seconds <= until);
  const states = [during && `during ${during}`, after && `recovering from ${after}`, paused && "the harness is placing no orders"];
  return `${clock(seconds)}, ${states.filter(Boolean).join("; ") || "no outage"}`;
}

function paint(chart, spans, name, alpha, top = chart.bbox.top, height = chart.bbox.height) {
  const { ctx, scales } = chart;
  ctx.save();
  ctx.globalAlpha = alpha;
  ctx.fillStyle = colour(name);
  // One path, so that spans which overlap are no darker.
  ctx.beginPath();
  for (const [from, until] of spans.filter(([from, until]) => until >= scales.x.min && from <= scales.x.max)) {
    const left = chart.valToPos(Math.max(from, scales.x.min), "x", true);
    const right = chart.valToPos(Math.min(until, scales.x.max), "x", true);
    ctx.rect(left, top, Math.max(right - left, 2 * devicePixelRatio), height);
  }
  ctx.fill();
  ctx.restore();
}

function paintLanes(chart, lanes) {
  const { ctx, bbox } = chart;
  [...lanes].forEach(([target, faults], index) => {
    const top = bbox.top + index * LANE_HEIGHT * devicePixelRatio;
    const bar = [top + 15 * devicePixelRatio, 10 * devicePixelRatio];
    const outages = faults.filter((fault) => fault.outage);
    paint(chart, [[-Infinity, Infinity]], "--rule", 0.5, ...bar);
    paint(chart, outages.map(({ until, recovered }) => [until, recovered]), "--bad", 0.3, ...bar);
    paint(chart, faults.map(({ from, until }) => [from, until]), outages.length ? "--bad" : "--quiet", 1, ...bar);
    ctx.save();
    Object.assign(ctx, { font: `${12 * devicePixelRatio}px system-ui`, fillStyle: colour("--ink"), textAlign: "left", textBaseline: "top" });
    ctx.fillText(target, bbox.left, top + 2 * devicePixelRatio);
    ctx.restore();
  });
}

function zoomAll(min, max) {
  charts.forEach((chart) => chart.setScale("x", { min, max }));
}

function drawChart(place, timeline, { names, columns, height, showsValues, background }) {
  const strokes = ["--accent", "--good", "--doubt", "--ink", "--bad"].map(colour);
  const axis = { stroke: colour("--quiet"), grid: { stroke: colour("--rule"), width: 1 }, ticks: { show: false } };
  const zoomToSelection = (chart) => {
    const { left, width } = chart.select;
    if (width > 0) {
      zoomAll(chart.posToVal(left, "x"), chart.posToVal(left + width, "x"));
      chart.setSelect({ width: 0, height: 0 }, false);
    }
  };
  return new uPlot({
    width: place.clientWidth,
    height,
    padding: [8, 24, 0, 0],
    cursor: {
      y: false,
      drag: { setScale: false },
      bind: { dblclick: () => () => zoomAll(timeline.from, timeline.until) },
      sync: { key: "soak", filters: { pub: (type) => type === "mousemove" } },
    },
    scales: { x: { time: false, min: timeline.from, max: timeline.until, range: (self, min, max) => [min, max] }, y: { range: (self, least, most) => [0, (most || 1) * 1.05] } },
    axes: [
      { ...axis, size: 28, grid: { show: false }, space: 70, incrs: [1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 14400, 43200], values: (self, ticks) => ticks.map(clock) },
      { ...axis, size: 46, ...(showsValues ? {} : { grid: { show: false }, values: () => [] }) },
    ],
    series: [
      // The cursor's own moment, as the nearest point may lie before or after a fault.
      { label: "time", value: (self) => (self.cursor.left >= 0 ? stateAt(timeline, self.posToVal(self.cursor.left, "x")) : "") },
      ...names.map((label, index) => ({ label, class: showsValues ? null : "unlabelled", stroke: strokes[index % strokes.length], width: 1.5, points: { size: 4 } })),
    ],
    hooks: {
      drawClear: [(self) => { paint(self, timeline.pauses, "--quiet", 0.25); background(self); }],
      setSelect: [zoomToSelection],
      setCursor: [(self) => self.setLegend({ idx: self.cursor.idx }, false)],
    },
  }, columns, place);
}

function drawCharts() {
  const place = document.getElementById("timeline");
  if (!place) return;
  const timeline = readTimeline(place);
  const lanes = new Map();
  for (const fault of [...timeline.outages, ...timeline.faults.filter((each) => !each.outage)]) {
    const lane = fault.outage ? fault.target : SINGLE_MESSAGES;
    (lanes.get(lane) ?? lanes.set(lane, []).get(lane)).push(fault);
  }
  charts.forEach((chart) => chart.destroy());
  charts = [
    drawChart(place, timeline, {
      names: [""],
      columns: [[timeline.from, timeline.until], [null, null]],
      height: lanes.size * LANE_HEIGHT + 40,
      showsValues: false,
      background: (chart) => paintLanes(chart, lanes),
    }),
    ...[...document.querySelectorAll(".chart")].map((each) => drawChart(each, timeline, {
      ...JSON.parse(each.dataset.chart),
      height: 140,
      showsValues: true,
      background: (chart) => paint(chart, timeline.outages.map(({ from, until }) => [from, until]), "--bad", 0.12),
    })),
  ];
  zoomAll(timeline.from, timeline.until);
}

addEventListener("resize", drawCharts);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
drawCharts();
// The charts have moved whatever lies below them.
openTarget();
