// The error for bad input. It stands apart from the wasm, for scripts that have none of their own.

export function scenarioError(message: string): Error {
  return Object.assign(new Error(message), { name: "ScenarioError" });
}

export const isRefusal = (error: unknown): error is Error => error instanceof Error && error.name === "ScenarioError";
