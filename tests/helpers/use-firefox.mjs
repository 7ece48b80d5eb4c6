// Import this first, and the browser tests that are imported after it run in Firefox.
// Firefox takes seconds to start, so the files of tests/browser-firefox each give one process many tests.
import { beforeEach } from "node:test";

process.env.LOOPLAB_BROWSER = "firefox";
beforeEach((t) => t.diagnostic("in Firefox"));
