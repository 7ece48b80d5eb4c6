/** Why a game could not be checked at all. Its message is in the reader's language. */
export class GameError extends Error {
  override name = "GameError";
}
