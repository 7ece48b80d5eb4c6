import "../helpers/use-firefox.mjs";
import "../browser/first-screen.test.mjs";
import "../browser/playground.test.mjs";
import "../browser/site.test.mjs";
import "../browser/story.test.mjs";
import "../browser/your-loop.test.mjs";
