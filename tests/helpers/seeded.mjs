/** Repeatable numbers from 0 to 1 (the Park-Miller generator). */
export function seeded(seed) {
  let state = seed * 48_271;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
