/** A bug that one replacement plants, with the invariants that may be the first to find it. */
export const bug = (name: string, invariants: string | string[], file: string, from: string, to: string) => ({
  name,
  invariants: [invariants].flat(),
  replacements: [{ file, from, to }],
})
