// Each textbook loop as code to take home. docs/listings.md describes the files.

export { type Constants, type Game, type Listing, listingOf, type PlainLanguage, TEXTBOOK_LOOPS } from "./listing";
export { starterOf } from "./starter";
