import { startLesson } from "../lesson";

await startLesson();
