// The steps of the story, and the code that each shows.
import { readStory } from "../../scripts/lessons.mjs";

export const steps = readStory();
export const listingOf = (id) => steps.find((step) => step.id === id).blocks.find((block) => block.is === "code").lines;
export const sourceOf = (id) =>
  listingOf(id)
    .map(({ text }) => text)
    .join("\n");
