// One small game in each engine: a player that ArrowRight moves, and a cloud. Each is sound, and has each fault in turn.

/**
 * The game itself. An engine calls `update(elapsed)` with the seconds that really passed, and then draws `player` and `cloud`.
 * `start()` starts its loop.
 */
const rules = (body, more = "") => `
const keys = {};
addEventListener("keydown", (event) => (keys[event.code] = true));
addEventListener("keyup", (event) => (keys[event.code] = false));
let [player, cloud] = [40, 560];
const speed = () => (keys.ArrowRight ? 110 : 0);
${body}
${more}`;

const CLAMPED = "const dt = Math.min(elapsed, 0.1);";
const SOUND = `function update(elapsed) { ${CLAMPED} player += speed() * dt; cloud -= 35 * dt; }`;

const FAULTS = {
  sound: { fails: [], code: rules(SOUND) },
  "by-frame": {
    fails: ["speed"],
    at144: 2.4,
    code: rules("function update() { player += speed() / 60; cloud -= 0.6; }"),
  },
  "cloud-by-frame": {
    fails: ["speed"],
    at144: 2.4,
    code: rules(`function update(elapsed) { ${CLAMPED} player += speed() * dt; cloud -= 0.6; }`),
  },
  "fixed-step": {
    fails: ["smooth"],
    code: rules(`let lag = 0;
function update(elapsed) { for (lag += Math.min(elapsed, 0.1); lag >= 0.02; lag -= 0.02) { player += speed() * 0.02; cloud -= 0.7; } }`),
  },
  unclamped: {
    fails: ["hitch", "hidden-tab"],
    code: rules("function update(dt) { player += speed() * dt; cloud -= 35 * dt; }"),
  },
  "second-loop": {
    fails: ["hidden-tab", "lost-focus"],
    code: rules(SOUND, `addEventListener("focus", () => start());`),
  },
};

/** Each engine's own ways to a frame and to its time. Where that time is clamped already, the game reads the clock. */
const ENGINES = {
  canvas: (code) => `<canvas width="640" height="200"></canvas><script>${code}
const pen = document.querySelector("canvas").getContext("2d");
function start() {
  let last;
  requestAnimationFrame(function frame(now) {
    update((now - (last ?? now)) / 1000);
    last = now;
    pen.clearRect(0, 0, 640, 200);
    pen.beginPath();
    pen.ellipse(cloud, 40, 30, 10, 0, 0, 7);
    pen.fill();
    pen.fillRect(player, 150, 20, 20);
    requestAnimationFrame(frame);
  });
}
start();</script>`,

  dom: (
    code,
  ) => `<style>#game { position: relative; width: 640px; height: 200px; overflow: hidden; background: lightblue }
#game div { position: absolute; width: 40px; height: 20px; background: white }</style>
<div id="game"><div class="cloud" style="top: 30px"></div><div id="hero" style="top: 150px"></div></div><script>${code}
function start() {
  let last;
  requestAnimationFrame(function frame(now) {
    update((now - (last ?? now)) / 1000);
    last = now;
    document.querySelector(".cloud").style.transform = "translateX(" + cloud + "px)";
    hero.style.left = player + "px";
    requestAnimationFrame(frame);
  });
}
start();</script>`,

  phaser: (code) => `<script src="phaser.min.js"></script><script>${code}
let start;
new Phaser.Game({ width: 640, height: 200, banner: false, scene: { create() {
  this.make.graphics().fillStyle(0xffffff).fillRect(0, 0, 30, 20).generateTexture("box", 30, 20);
  const [sky, hero] = [this.add.image(cloud, 40, "box"), this.add.image(player, 160, "box")];
  start = () => {
    let last;
    this.events.on("update", (now) => {
      update((now - (last ?? now)) / 1000);
      [last, sky.x, hero.x] = [now, cloud, player];
    });
  };
  start();
} } });</script>`,

  pixi: (code) => `<body><script src="pixi.min.js"></script><script type="module">${code}
const app = new PIXI.Application();
await app.init({ width: 640, height: 200 });
document.body.append(app.canvas);
const [sky, hero] = [40, 160].map((y) => app.stage.addChild(new PIXI.Sprite({ texture: PIXI.Texture.WHITE, y, width: 30, height: 20 })));
function start() {
  app.ticker.add(({ elapsedMS }) => {
    update(elapsedMS / 1000);
    [sky.x, hero.x] = [cloud, player];
  });
}
start();</script>`,

  three: (code) => `<body><script type="module">import * as THREE from "./three.module.js";${code}
const renderer = new THREE.WebGLRenderer();
renderer.setSize(640, 200);
document.body.append(renderer.domElement);
const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera(40, 3.2)];
camera.position.set(3.2, 0, 3);
const [sky, hero] = [0.6, -0.6].map((y) => {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(0.3, 0.2, 0.2), new THREE.MeshNormalMaterial());
  mesh.position.y = y;
  return scene.add(mesh) && mesh;
});
function start() {
  let last;
  requestAnimationFrame(function frame(now) {
    update((now - (last ?? now)) / 1000);
    [last, sky.position.x, hero.position.x] = [now, cloud / 100, player / 100];
    renderer.render(scene, camera);
    requestAnimationFrame(frame);
  });
}
start();</script>`,

  p5: (code) => `<script src="p5.min.js"></script><script>${code}
let loops = 1;
const start = () => loops++;
function setup() { createCanvas(640, 200); frameRate(1000); }
function draw() {
  for (let loop = 0; loop < loops; loop++) update(deltaTime / 1000);
  background(220);
  ellipse(cloud, 40, 60, 20);
  rect(player, 150, 20, 20);
}</script>`,
};

/** What a game's folder needs beside its page, from `node_modules`. */
const LIBRARIES = {
  phaser: ["phaser/dist/phaser.min.js"],
  pixi: ["pixi.js/dist/pixi.min.js"],
  three: ["three/build/three.module.js", "three/build/three.core.js"],
  p5: ["p5/lib/p5.min.js"],
};

/** Phaser times its tweens in whole milliseconds, and moves them 240 times a second at most. */
const tweened = {
  name: "phaser with a tween",
  untold: ["hitch"],
  fails: [],
  libraries: LIBRARIES.phaser,
  html: `<body><script src="phaser.min.js"></script><script>let hero, keys;
new Phaser.Game({ width: 640, height: 200, scene: {
  create() {
    [hero, keys] = [this.add.rectangle(20, 150, 20, 20, 0xffffff), this.input.keyboard.createCursorKeys()];
    this.tweens.add({ targets: this.add.rectangle(600, 40, 60, 20, 0xffffff), x: 0, duration: 9000 });
  },
  update: (_, ms) => (hero.x += keys.right.isDown ? ms / 10 : 0),
} });</script>`,
};

const planted = Object.entries(ENGINES).flatMap(([engine, page]) =>
  Object.entries(FAULTS).map(([fault, { code, ...truth }]) => ({
    name: `${engine} ${fault}`,
    html: page(code),
    libraries: LIBRARIES[engine],
    ...truth,
  })),
);

export const engineGames = [...planted, tweened];
