import "../helpers/use-firefox.mjs";
import "../browser/course.test.mjs";
import "../browser/direction.test.mjs";
import "../browser/game.test.mjs";
