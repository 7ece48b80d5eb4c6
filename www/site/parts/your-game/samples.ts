// One small game, sound and with each fault. They differ only in the few lines at the top of the script.
import type { Say } from "../../../core/words";

interface Sample {
  id: string;
  title(t: Say): string;
  /** In place of the sound game's. */
  loop?: string;
  cloudStep?: string;
}

const timedLoop = (step: string) => `let last;
function frame(now) {
  const dt = ${step};
  last = now;
  update(dt);
  draw();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);`;

const ELAPSED = "(now - (last ?? now)) / 1000";
const CLAMPED = `Math.min(${ELAPSED}, 0.1)`;

export const SAMPLES: Sample[] = [
  {
    id: "by-frame",
    title: (t) => t("Moves by frame"),
    loop: timedLoop("1 / 60"),
  },
  {
    id: "cloud",
    title: (t) => t("Only the cloud moves by frame"),
    cloudStep: "2",
  },
  {
    id: "fixed-step",
    title: (t) => t("No interpolation"),
    loop: `const STEP = 1 / 50;
let last;
let lag = 0;
function frame(now) {
  lag += ${CLAMPED};
  last = now;
  for (; lag >= STEP; lag -= STEP) update(STEP);
  draw();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);`,
  },
  { id: "no-clamp", title: (t) => t("No clamp"), loop: timedLoop(ELAPSED) },
  {
    id: "second-loop",
    title: (t) => t("Starts a second loop"),
    loop: `function start() {
${timedLoop(CLAMPED).replace(/^/gm, "  ")}
}
start();
addEventListener("focus", start);`,
  },
  { id: "sound", title: (t) => t("Nothing wrong") },
];

export const sampleText = ({ loop, cloudStep = "120 * dt" }: Sample, t: Say): string => `<!doctype html>
<meta name="viewport" content="width=device-width">
<body style="margin: 0; height: 100vh; display: grid; background: #1d2150">
<canvas width="1024" height="720" style="margin: auto; max-width: 100vw; touch-action: none"></canvas>
<script>
${loop ?? timedLoop(CLAMPED)}

function update(dt) {
  cloud = wrap(cloud - ${cloudStep});
  boat = wrap(boat + steering() * 300 * dt);
  for (const star of stars) {
    star.y += 110 * dt;
    const isCaught = star.y > 530 && Math.abs(star.x - boat) < 70;
    if (isCaught) score++;
    if (isCaught || star.y > 600) Object.assign(star, { x: 80 + ((star.x + 370) % 860), y: -20 });
  }
}

function draw() {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(cloudSprite, cloud - 110, 130);
  for (const star of stars) pen.drawImage(starSprite, star.x - 24, star.y - 24);
  pen.drawImage(boatSprite, boat - 70, 480);
  pen.fillText("★ " + score, 28, 56);
}

const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
Object.assign(pen, { font: "bold 34px sans-serif", fillStyle: "#fff" });
const stars = [{ x: 420, y: 40 }, { x: 760, y: -170 }, { x: 180, y: -380 }];
let [boat, cloud, score] = [120, 1100, 0];
const wrap = (x) => ((x + 1354) % 1244) - 110;

const held = {};
let touch = 0;
const steering = () => touch || (held.ArrowRight ? 1 : 0) - (held.ArrowLeft ? 1 : 0);
onkeydown = onkeyup = (event) => void (held[event.code] = event.type === "keydown");
onpointerdown = (event) => void (touch = event.clientX < innerWidth / 2 ? -1 : 1);
onpointerup = () => void (touch = 0);

function sprite(width, height, shapes) {
  const image = Object.assign(document.createElement("canvas"), { width, height });
  const brush = image.getContext("2d");
  for (const [colour, path] of shapes) {
    brush.fillStyle = colour;
    brush.fill(new Path2D(path));
  }
  return image;
}
const cloudSprite = sprite(220, 100, [["#e6e2fa", "M35 98a32 32 0 0 1 4-63a48 48 0 0 1 88 4a36 36 0 0 1 58 10a25 25 0 0 1 4 49z"]]);
const starSprite = sprite(48, 48, [["#ffd95e", "M24 1l7 15 16 2-12 12 3 16-14-8-14 8 3-16L1 18l16-2z"]]);
const boatSprite = sprite(140, 140, [
  ["#fff4e0", "M74 0l52 96H74zM66 22v74H22z"],
  ["#f2664b", "M0 104h140l-26 34H26z"],
]);
const scenery = sprite(1024, 720, [
  ["#262b66", "M0 0h1024v720H0z"],
  ["#34357c", "M0 270h1024v450H0z"],
  ["#544391", "M0 410h1024v310H0z"],
  ["#fbeec1", "M880 50a46 46 0 1 0 50 62a40 40 0 0 1-50-62z"],
  ["#2b2760", "M0 600V500l130-80 150 110 120-60 170 90 190-130 150 100 114-40v110z"],
  ["#17558a", "M0 590h1024v130H0z"],
  ["#3d7fb5", "M90 640h120v5H90zM420 628h90v5h-90zM760 644h150v5H760z"],
]);
const sign = scenery.getContext("2d");
Object.assign(sign, { font: "28px sans-serif", fillStyle: "#fff", textAlign: "center" });
sign.fillText(${JSON.stringify(t("Catch the stars. Steer with ← and →, or hold either side."))}, 512, 696);
canvas.style.background = "url(" + scenery.toDataURL() + ") 0 / cover";
</script>
`;
