import { startLesson } from "../shell/lesson";

await startLesson();
