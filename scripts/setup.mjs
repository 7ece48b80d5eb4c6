// Installs what a build lacks into a cache outside the checkout. A second run does nothing.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { find, outputOf, run, TaskError } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
// The compiler and the wasm standard library must be the same version.
const CONDA_RUST = "1.96.0";
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "looplab");
const CONDA = join(CACHE, "toolchain");
const CARGO = join(CACHE, "cargo");

export function setUp() {
  const folders = [join(CARGO, "bin"), join(CONDA, "bin"), resolve("node_modules/.bin")];
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
  installPackages();
  installRust();
  if (!find("wasm-pack")) cargoInstall("wasm-pack");
  // The CLI must match the crate exactly.
  const wanted = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(readFileSync("Cargo.lock", "utf8"))?.[1];
  if (outputOf("wasm-bindgen", "--version") !== `wasm-bindgen ${wanted}`) cargoInstall(`wasm-bindgen-cli@${wanted}`);
}

/** Browsers need root to install, so this only says what is missing. */
export function requireBrowsers() {
  const lacking = [
    !findChromium() && "Chromium or Chrome (or set CHROMIUM to its path)",
    !find("chromedriver") && "chromedriver",
  ].filter(Boolean);
  if (lacking.length > 0) {
    throw new TaskError(
      `The tests need ${lacking.join(" and ")}. On Debian: sudo apt-get install chromium chromium-driver`,
    );
  }
}

export function findChromium() {
  const onMac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  return process.env.CHROMIUM ?? find("chromium", "chromium-browser", "google-chrome") ?? [onMac].find(existsSync);
}

export const findFirefox = () => find("firefox", "firefox-esr");

/** Whether the Firefox tests can run, once its driver is installed. */
export function prepareFirefox() {
  if (!findFirefox()) return false;
  if (!find("geckodriver")) cargoInstall("geckodriver");
  return true;
}

function installPackages() {
  /** @param {string} path */
  const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});
  const wanted = Object.entries(read("package.json").devDependencies);
  if (wanted.some(([name, version]) => read(`node_modules/${name}/package.json`).version !== version)) {
    run("npm", "ci", "--ignore-scripts", "--include=dev", "--no-dry-run");
  }
}

function installRust() {
  if (existsSync(outputOf("rustc", "--print", "target-libdir", "--target", TARGET))) return;
  if (find("micromamba")) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`, "wasm-pack", "geckodriver"];
    run("micromamba", "create", "--yes", "--quiet", "--prefix", CONDA, "--channel", "conda-forge", ...packages);
  } else if (find("rustup")) {
    run("rustup", "target", "add", TARGET);
  } else {
    throw new TaskError(
      `looplab needs Rust 1.88 or later with the ${TARGET} target. Install rustup or micromamba, then run this again.`,
    );
  }
}

/** @param {string} crate */
function cargoInstall(crate) {
  console.error(`Installing ${crate} into ${CARGO}. This takes a few minutes, once.`);
  // Unoptimised, these tools compile several times faster and still run fast enough.
  run("cargo", "install", crate, "--locked", "--root", CARGO, "--config", "profile.release.opt-level=0");
}
